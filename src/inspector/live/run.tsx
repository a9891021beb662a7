import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Result } from "../../protocol/evaluation.js";
import type { Diff } from "../../store/changes.js";
import type { Schemas } from "../model/changes.js";
import { capital, moment, shortId } from "../model/format.js";
import { useLoaded } from "../model/loading.js";
import { Recording } from "../model/recording.js";
import { href, useTitle } from "../model/route.js";
import { GradeView } from "../recording/grade.js";
import { Workbench } from "../recording/workbench.js";
import { Empty, Loading, StatusBadge } from "../ui/basics.js";
import { Heading } from "../ui/frame.js";
import { api, ApiError, isGone } from "./api.js";
import { TestName } from "./test-name.js";
import { readEnvironment, type Watched } from "./watch.js";

const NO_CHANGES: Diff = { inserts: [], updates: [], deletes: [] };

interface Run {
  readonly result: Result;
  /** Absent if the environment no longer holds the run's requests. */
  readonly environment?: Watched;
}

async function readRun(id: string, last: Run | undefined): Promise<Run> {
  const result = await api<Result>(`/results/${encodeURIComponent(id)}`);
  if (last?.result.evaluatedAt === result.evaluatedAt) return last;
  if (result.status === "running") return { result };
  try {
    // This is refused once the environment has gone back to before the run, when its requests are another's.
    await api(`/runs/${encodeURIComponent(id)}/record`);
    return { result, environment: await readEnvironment(result.environmentId) };
  } catch (error) {
    if (error instanceof ApiError && error.status >= 400 && error.status < 500) return { result };
    throw error;
  }
}

function recordingOf({ result, environment }: Run, schemas: Schemas): Recording {
  const diff = result.diff ?? NO_CHANGES;
  const touched = [...diff.inserts, ...diff.updates, ...diff.deletes].map((row) => row.__service__);
  return new Recording({
    base: ["run", result.runId],
    schemas,
    services: environment ? Object.keys(environment.rows) : [...new Set(touched)],
    requests: environment?.requests ?? [],
    rows: environment?.rows ?? {},
    diff,
    unexpected: result.unexpectedChanges,
  });
}

export function RunPage({ id, path, schemas }: { id: string; path: readonly string[]; schemas: Schemas }): JSX.Element {
  useTitle(`Run ${shortId(id)}`);
  const { value, error } = useLoaded<Run>(id, (last) => readRun(id, last), { everyMs: 3000, isFinal: isGone });
  const recording = useMemo(() => value && recordingOf(value, schemas), [value]);
  if (!value || !recording) return error ? <Empty title={capital(error.message)} /> : <Loading />;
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
