import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ResultPage } from "../../protocol/evaluation.js";
import type { SuiteSummary } from "../../protocol/suite.js";
import { fromNow, moment, percent, shortId } from "../model/format.js";
import { useLoaded } from "../model/loading.js";
import { go, href, useTitle } from "../model/route.js";
import { Badge, Choice, Command, Empty, Failure, Loading, StatusBadge } from "../ui/basics.js";
import { Heading } from "../ui/frame.js";
import { api, serverUrl } from "./api.js";
import { TestName } from "./test-name.js";

function FirstRun(): JSX.Element | null {
  const { value } = useLoaded("", () => api<{ testSuites: SuiteSummary[] }>("/testSuites"));
  const slug = value?.testSuites[0]?.slug;
  return slug ? <Command text={`soundstage eval ${slug} --solutions --server ${serverUrl()}`} /> : null;
}

export function RunTable({ environmentId, status }: { environmentId?: string; status?: string }): JSX.Element {
  const [cursors, setCursors] = useState<readonly string[]>([]);
  const before = cursors.at(-1);
  const query = String(
    new URLSearchParams({
      ...(environmentId && { envId: environmentId }),
      ...(status && { status }),
      ...(before && { before }),
    }),
  );
  const { value, error } = useLoaded(query, () => api<ResultPage>(`/results?${query}`), { everyMs: 2000 });
  if (!value) return error ? <Failure error={error} /> : <Loading />;
  if (value.results.length === 0 && status) return <p class="card empty">No run has that outcome.</p>;
  if (value.results.length === 0 && !before) {
    return (
      <div class="card">
        <Empty title="No runs yet">
          <p>A run is one attempt at a task, graded on what it changed.</p>
          {!environmentId && <FirstRun />}
        </Empty>
      </div>
    );
  }
  return (
    <div class="stack">
      {error && <Failure error={error} />}
      <div class="card scroll">
        <table class="list">
          <thead>
            <tr>
              <th>Run</th>
              <th>Verdict</th>
              <th class="figure">Score</th>
              <th>Environment</th>
              <th>Started</th>
            </tr>
          </thead>
          <tbody>
            {value.results.map(({ runId, environmentId: ranIn, testId, status, reward, createdAt }) => (
              <tr key={runId}>
                <td class="long">
                  <a class="row-link strong" href={href(["run", runId])}>
                    {testId ? <TestName id={testId} /> : `Run ${shortId(runId)}`}
                  </a>
                </td>
                <td>{status === "running" ? <Badge>Not graded</Badge> : <StatusBadge status={status} />}</td>
                <td class="figure">{reward === null ? "" : percent(reward)}</td>
                <td class="mono muted">{shortId(ranIn)}</td>
                <td class="muted" title={moment(createdAt)}>
                  {fromNow(createdAt)}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div class="actions">
        {before && (
          <button class="button" onClick={() => setCursors(cursors.slice(0, -1))}>
            Newer
          </button>
        )}
        {value.next && (
          <button class="button" onClick={() => setCursors([...cursors, value.next!])}>
            Older
          </button>
        )}
      </div>
    </div>
  );
}

const OUTCOMES = [
  ["", "All"],
  ["passed", "Passed"],
  ["failed", "Failed"],
  ["error", "Error"],
  ["running", "Not graded"],
] as const;

export function RunList({ status = "" }: { status: string | undefined }): JSX.Element {
  useTitle("Runs");
  return (
    <div class="pane">
      <div class="page wide">
        <Heading title="Runs">
          <Choice<string>
            label="Outcome"
            value={status}
            options={OUTCOMES}
            onChange={(chosen) => go(["runs", chosen], "replace")}
          />
        </Heading>
        <RunTable key={status} status={status} />
      </div>
    </div>
  );
}
