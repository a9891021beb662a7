import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Schemas } from "../model/changes.js";
import { capital, plural, shortId } from "../model/format.js";
import { useLoaded } from "../model/loading.js";
import { Recording } from "../model/recording.js";
import { href, useTitle } from "../model/route.js";
import { Workbench } from "../recording/workbench.js";
import { Badge, Empty, Loading } from "../ui/basics.js";
import { Heading } from "../ui/frame.js";
import { EnvironmentActions } from "./actions.js";
import { isGone } from "./api.js";
import { Connect } from "./connect.js";
import { DraftView } from "./draft.js";
import { RunTable } from "./runs.js";
import { TestName } from "./test-name.js";
import { watch, type Watched } from "./watch.js";

const POLLING = { everyMs: 750, isFinal: isGone };

export function EnvironmentPage({
  id,
  path,
  schemas,
}: {
  id: string;
  path: readonly string[];
  schemas: Schemas;
}): JSX.Element {
  useTitle(shortId(id));
  const { value, error } = useLoaded<Watched>(id, (last) => watch(id, schemas, last), POLLING);
  const recording = useMemo(() => {
    const services = value?.details.services.map(({ service }) => service) ?? [];
    return value && new Recording({ ...value, base: ["env", id], schemas, services });
  }, [value]);

  if (!value || !recording) {
    if (!error) return <Loading />;
    return (
      <Empty title={isGone(error) ? "This environment is gone" : "Could not load this environment"}>
        <p>{isGone(error) ? "It was deleted, it expired, or it belongs to another server." : capital(error.message)}</p>
        <a class="button" href={href([])}>
          See live environments
        </a>
      </Empty>
    );
  }
  const { services, parentId, testId, faults, strictAuth } = value.details;
  const [state, tone] = !error ? ["Live", "passed live"] : isGone(error) ? ["Ended", ""] : ["Reconnecting…", "gap"];
  const title = (
    <>
      <span class="mono" title={id}>
        {shortId(id)}
      </span>
      <span role="status">
        <Badge tone={tone}>{state}</Badge>
      </span>
    </>
  );
  const facts = [
    ...services.map(
      ({ service, templateName, impersonateUserId: user }) =>
        `${templateName} as ${recording.world(service)!.nameOfId(user) ?? user}`,
    ),
    testId && <TestName id={testId} />,
    parentId && <a class="link" href={href(["env", parentId])}>{`fork of ${shortId(parentId)}`}</a>,
    faults.length > 0 && plural(faults.length, "fault rule"),
    strictAuth && "strict auth",
  ];
  const runs = (
    <div class="page wide">
      <RunTable environmentId={id} />
    </div>
  );
  return (
    <Workbench
      recording={recording}
      path={path}
      heading={
        <Heading title={title} facts={facts}>
          {!isGone(error) && <EnvironmentActions id={id} />}
        </Heading>
      }
      noRequests={
        <Empty title="Waiting for the first request">
          <Connect id={id} />
        </Empty>
      }
      after={[
        { name: "runs", label: "Runs", content: runs },
        { name: "test", label: "Make a test", content: <DraftView id={id} /> },
      ]}
    />
  );
}
