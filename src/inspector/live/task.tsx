import type { JSX } from "preact";
import type { ResultPage } from "../../protocol/evaluation.js";
import type { Test } from "../../protocol/suite.js";
import { capital } from "../model/format.js";
import { useKept } from "../model/kept.js";
import { useAction, useLoaded } from "../model/loading.js";
import { go } from "../model/route.js";
import { CopyButton, Failure, Fold, Loading, Notice, Section } from "../ui/basics.js";
import { JsonTree } from "../ui/json.js";
import { api } from "./api.js";

/** The test that an environment was made for, and a way to grade what has been done. */
export function TaskView({ id, testId }: { id: string; testId: string }): JSX.Element {
  const { value: test, error } = useLoaded(testId, () => api<Test>(`/tests/${encodeURIComponent(testId)}`));
  const [answer, setAnswer] = useKept(`answer ${id}`, "");
  const action = useAction();
  async function grade(): Promise<void> {
    const [run] = (await api<ResultPage>(`/results?envId=${id}&limit=1`)).results;
    if (!run) throw new Error("No run has been started in this environment, so there is nothing to grade.");
    await api("/evaluateRun", "POST", { runId: run.runId, answer: answer.trim() || undefined });
    go(["run", run.runId]);
  }
  if (!test) return <div class="page">{error ? <Failure error={error} /> : <Loading />}</div>;
  return (
    <div class="page">
      <Section title="Prompt" aside={<CopyButton text={test.prompt} />}>
        <p class="card quote prose">{test.prompt}</p>
      </Section>
      <div class="stack">
        <label class="field">
          Answer, if the task asks for one
          <textarea rows={3} value={answer} onInput={(event) => setAnswer(event.currentTarget.value)} />
        </label>
        {action.error && <Notice>{capital(action.error)}</Notice>}
        <div class="actions">
          <button class="button primary" disabled={action.busy} onClick={() => action.run(grade)}>
            Grade the latest run
          </button>
        </div>
      </div>
      <div class="stack">
        <Fold summary="The spec, which gives the answer away">
          <JsonTree value={test.expected_output} />
        </Fold>
        {test.solution && (
          <Fold summary="The reference solution">
            <JsonTree value={test.solution} />
          </Fold>
        )}
      </div>
    </div>
  );
}
