import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Schemas } from "../model/changes.js";
import { capital, groupBy, plural, shortId } from "../model/format.js";
import { useLoaded } from "../model/loading.js";
import { type Act, Recording } from "../model/recording.js";
import { href, useTitle } from "../model/route.js";
import { Workbench } from "../recording/workbench.js";
import { Badge, Empty, Loading } from "../ui/basics.js";
import { Heading } from "../ui/frame.js";
import { EnvironmentActions } from "./actions.js";
import { api, envPath, isGone } from "./api.js";
import { Connect } from "./connect.js";
import { DraftView } from "./draft.js";
import { ExpiryWarning } from "./expiry.js";
import { RunTable } from "./runs.js";
import { TaskView } from "./task.js";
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
    const act: Act = (request) => api(`${envPath(id)}/act`, "POST", request);
    return value && new Recording({ ...value, base: ["env", id], schemas, services, act });
  }, [value]);

  if (!value || !recording) {
    if (!error) return <Loading />;
    return (
      <Empty title={isGone(error) ? "This environment is gone" : "Could not load this environment"}>
        <p>
          {isGone(error)
            ? "It was deleted, it expired, or it belongs to another server."
            : `${capital(error.message)}. Trying again…`}
        </p>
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
  const byActor = groupBy(
    services,
    ({ service, impersonateUserId: user }) => recording.world(service)!.nameOfId(user) ?? user,
  );
  const facts = [
    ...[...byActor].map(([actor, some]) => `${some.map(({ templateName }) => templateName).join(", ")} as ${actor}`),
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
        <>
          <Heading title={title} facts={facts}>
            {!isGone(error) && <EnvironmentActions id={id} />}
          </Heading>
          {!isGone(error) && <ExpiryWarning id={id} />}
        </>
      }
      noRequests={
        <Empty title="Waiting for the first request">
          <Connect id={id} />
        </Empty>
      }
      after={[
        ...(testId ? [{ name: "task", label: "Task", content: <TaskView id={id} testId={testId} /> }] : []),
        { name: "runs", label: "Runs", content: runs },
        { name: "test", label: "Make a test", content: <DraftView id={id} /> },
      ]}
    />
  );
}
