import type { JSX } from "preact";
import type { EnvironmentDetails } from "../../protocol/environments.js";
import type { DrawnTask, TaskFamily, TaskPage } from "../../protocol/tasks.js";
import { capital } from "../model/format.js";
import { useKept } from "../model/kept.js";
import { useAction, useLoaded } from "../model/loading.js";
import { go, useTitle } from "../model/route.js";
import { Badge, CopyButton, Failure, Loading, Notice } from "../ui/basics.js";
import { Heading } from "../ui/frame.js";
import { LongText } from "../ui/json.js";
import { api } from "./api.js";

const PAGE = 10;
const FIRST_DRAW = { split: "train", service: "", family: "", level: "", seed: "", offset: 0 };

function TaskCard({ task, summary }: { task: DrawnTask; summary: string | undefined }): JSX.Element {
  const action = useAction();
  async function open(): Promise<void> {
    const { environmentId } = await api<EnvironmentDetails>("/initEnv", "POST", { testId: task.id });
    await api("/startRun", "POST", { envId: environmentId });
    go(["env", environmentId, "task"]);
  }
  return (
    <article class="card task stack" aria-label={task.id}>
      <header>
        <h2 title={summary}>{task.family}</h2>
        <Badge>Level {task.level}</Badge>
        <span class="chips grow">
          {task.services.map((service) => (
            <span class="chip">{service}</span>
          ))}
        </span>
        <button class="button" disabled={action.busy} onClick={() => action.run(open)}>
          {action.busy ? "Opening…" : "Open as an environment"}
        </button>
      </header>
      {action.error && <Notice>{capital(action.error)}</Notice>}
      <p class="prose">
        <LongText text={task.prompt} limit={600} />
      </p>
      <footer>
        <span class="mono muted wrap">{task.id}</span>
        <CopyButton text={task.id} />
      </footer>
    </article>
  );
}

/** Draws generated tasks, a page at a time. */
export function TaskList(): JSX.Element {
  useTitle("Tasks");
  const [draw, setDraw] = useKept("draw", FIRST_DRAW);
  const { split, service, family, offset } = draw;
  const all = useLoaded("", () => api<{ families: TaskFamily[] }>("/taskFamilies")).value?.families ?? [];
  const query = String(new URLSearchParams({ ...draw, offset: String(offset), count: String(offset + PAGE) }));
  const { value, error } = useLoaded(query, () => api<TaskPage>(`/tasks?${query}`));
  const families = all.filter(
    (one) => (split === "test" || !one.heldOut) && (!service || one.services.includes(service)),
  );
  const menu = (name: "split" | "service" | "family" | "level", options: readonly string[]): JSX.Element => {
    // A family may not be in another split, or use another service.
    const cleared = name === "split" || name === "service" ? { family: "" } : {};
    return (
      <label class="field">
        {capital(name)}
        <select
          value={draw[name]}
          onChange={(event) => setDraw({ ...draw, ...cleared, offset: 0, [name]: event.currentTarget.value })}
        >
          {options.map((option) => (
            <option key={option} value={option}>
              {option || "Any"}
            </option>
          ))}
        </select>
      </label>
    );
  };
  const summaryOf = (name: string): string | undefined => all.find((one) => one.name === name)?.summary;
  return (
    <div class="pane" key={offset}>
      <div class="page">
        <Heading
          title="Generated tasks"
          facts={[summaryOf(family) ?? "Each is computed from its id, with its own facts and an exact grader"]}
        />
        <div class="draw">
          {menu("split", ["train", "test"])}
          {menu("service", ["", ...new Set(all.flatMap(({ services }) => services).sort())])}
          {menu("family", ["", ...families.map(({ name }) => name).sort()])}
          {menu("level", ["", "1", "2", "3", "4", "5"])}
          <label class="field">
            Seed
            <input
              placeholder="0"
              maxLength={200}
              defaultValue={draw.seed}
              onChange={(event) => setDraw({ ...draw, offset: 0, seed: event.currentTarget.value })}
            />
          </label>
        </div>
        {error && <Failure error={error} />}
        {!value && !error && <Loading />}
        <div class="stack">
          {value?.tasks.map((task) => (
            <TaskCard key={task.id} task={task} summary={summaryOf(task.family)} />
          ))}
        </div>
        {value && (
          <div class="actions">
            {offset > 0 && (
              <button class="button" onClick={() => setDraw({ ...draw, offset: offset - PAGE })}>
                Previous
              </button>
            )}
            <button class="button" onClick={() => setDraw({ ...draw, offset: offset + PAGE })}>
              Next
            </button>
          </div>
        )}
      </div>
    </div>
  );
}
