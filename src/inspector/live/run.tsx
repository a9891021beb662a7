import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Result } from "../../protocol/evaluation.js";
import type { Diff } from "../../store/changes.js";
import { applyChanges, changesOf, type RowsByService, type Schemas, undoing } from "../model/changes.js";
import { moment, shortId } from "../model/format.js";
import { useLoaded } from "../model/loading.js";
import { Recording } from "../model/recording.js";
import { href, useTitle } from "../model/route.js";
import { GradeView } from "../recording/grade.js";
import { Workbench } from "../recording/workbench.js";
import { Empty, Failure, Loading, NotFound, StatusBadge } from "../ui/basics.js";
import { Heading } from "../ui/frame.js";
import { api, ApiError, isGone } from "./api.js";
import { TestName } from "./test-name.js";
import { readEnvironment, type Watched } from "./watch.js";

const NO_CHANGES: Diff = { inserts: [], updates: [], deletes: [] };

interface Run {
  readonly result: Result;
  /** As it was when the run was graded. Absent if the environment no longer holds the run's requests. */
  readonly environment?: Pick<Watched, "requests" | "rows">;
  /** Otherwise, the rows of its templates, for their names. */
  readonly start?: RowsByService;
}

/** Leaves out the requests of earlier and later runs, and what the later ones did. */
function within({ span }: Result, { requests, rows }: Watched, schemas: Schemas): Run["environment"] {
  const { after = 0, upTo = Infinity } = span ?? {};
  const later = requests.filter(({ number }) => number > upTo).flatMap(({ changes }) => changesOf(changes, schemas));
  return {
    requests: requests.filter(({ number }) => number > after && number <= upTo),
    rows: applyChanges(rows, undoing(later), schemas),
  };
}

async function readRun(id: string, schemas: Schemas, last: Run | undefined): Promise<Run> {
  const path = `/results/${encodeURIComponent(id)}`;
  const result = await api<Result>(path);
  if (last?.result.evaluatedAt === result.evaluatedAt) return last;
  if (result.status === "running") return { result };
  try {
    // This is refused once the environment has gone back to before the run, when its requests are another's.
    await api(`/runs/${encodeURIComponent(id)}/record`);
    return { result, environment: within(result, await readEnvironment(result.environmentId), schemas) };
  } catch (error) {
    if (!(error instanceof ApiError) || error.mayPass) throw error;
    return { result, start: (await api<{ rows: RowsByService }>(`${path}/starting-rows`)).rows };
  }
}

function recordingOf({ result, environment, start = {} }: Run, schemas: Schemas): Recording {
  const diff = result.diff ?? NO_CHANGES;
  const changes = changesOf(diff, schemas);
  const rows = environment?.rows ?? applyChanges(start, changes, schemas);
  return new Recording({
    base: ["run", result.runId],
    schemas,
    services: [...new Set([...Object.keys(rows), ...changes.map(({ service }) => service)])],
    requests: environment?.requests ?? [],
    rows,
    namesOnly: !environment,
    diff,
    unexpected: result.unexpectedChanges,
  });
}

export function RunPage({ id, path, schemas }: { id: string; path: readonly string[]; schemas: Schemas }): JSX.Element {
  useTitle(`Run ${shortId(id)}`);
  const { value, error } = useLoaded<Run>(id, (last) => readRun(id, schemas, last), { everyMs: 3000, isFinal: isGone });
  const recording = useMemo(() => value && recordingOf(value, schemas), [value]);
  if (!value && isGone(error)) return <NotFound what="run" back={["runs"]} />;
  if (!value || !recording)
    return error ? (
      <div class="page">
        <Failure error={error} />
      </div>
    ) : (
      <Loading />
    );
  const { result, environment } = value;
  const { status, testId, environmentId } = result;
  if (status === "running") {
    return (
      <Empty title="This run has not been graded">
        <a class="button" href={href(["env", environmentId])}>
          Watch its environment
        </a>
      </Empty>
    );
  }
  const title = (
    <>
      {testId ? <TestName id={testId} /> : `Run ${shortId(id)}`}
      <StatusBadge status={status} />
    </>
  );
  const facts = [
    `Graded ${moment(result.evaluatedAt)}`,
    environment && <a class="link" href={href(["env", environmentId])}>{`environment ${shortId(environmentId)}`}</a>,
  ];
  const grade = <GradeView grade={{ ...result, status }} prompt={result.prompt} answer={result.answer} />;
  const gone = (
    <Empty title="The requests are gone">
      <p>
        They went when the environment was deleted or reset. The report that <code>soundstage eval</code> writes keeps
        them.
      </p>
    </Empty>
  );
  return (
    <Workbench
      recording={recording}
      path={path}
      heading={<Heading title={title} facts={facts} />}
      before={[{ name: "grade", label: "Grade", content: grade }]}
      noRequests={environment ? undefined : gone}
    />
  );
}
