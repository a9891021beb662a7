import { type JSX, render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { ServiceDescription } from "../../protocol/server.js";
import { schemasOf } from "../model/changes.js";
import { useLoaded } from "../model/loading.js";
import { usePath } from "../model/route.js";
import "../styles/index.css";
import { Failure, Loading, NotFound, Notice } from "../ui/basics.js";
import { Frame } from "../ui/frame.js";
import { api, hasKey, KEY_NEEDED, saveKey } from "./api.js";
import { EnvironmentPage } from "./environment.js";
import { EnvironmentList } from "./environments.js";
import { RunPage } from "./run.js";
import { RunList } from "./runs.js";
import { TaskList } from "./tasks.js";

function KeyForm({ onSave }: { onSave(): void }): JSX.Element {
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    saveKey(String(new FormData(event.currentTarget as HTMLFormElement).get("key")).trim());
    onSave();
  }
  return (
    <form class="card key-form stack loose" onSubmit={submit}>
      <div class="stack">
        <h1>This server needs its key</h1>
        <p class="muted">
          It is the value of <code>SOUNDSTAGE_API_KEY</code>. This tab keeps it until you close it.
        </p>
      </div>
      <label class="field">
        API key
        <input
          name="key"
          type="password"
          autocomplete="off"
          pattern="[ -~]+"
          required
          ref={(input) => input?.focus()}
        />
      </label>
      {hasKey() && <Notice>The server did not accept that key.</Notice>}
      <button class="button primary">Continue</button>
    </form>
  );
}

function Pages({ path: [kind, id, ...path] }: { path: readonly string[] }): JSX.Element {
  const { value: schemas, error } = useLoaded("", async () =>
    schemasOf((await api<{ services: ServiceDescription[] }>("/services")).services),
  );
  if (!schemas)
    return error ? (
      <div class="page">
        <Failure error={error} />
      </div>
    ) : (
      <Loading />
    );
  if (kind === "env" && id) return <EnvironmentPage key={id} id={id} path={path} schemas={schemas} />;
  if (kind === "run" && id) return <RunPage key={id} id={id} path={path} schemas={schemas} />;
  if (kind === "runs") return <RunList status={id} />;
  if (kind === "tasks") return <TaskList />;
  return kind === undefined ? <EnvironmentList /> : <NotFound what="page" back={[]} />;
}

function Inspector(): JSX.Element {
  const path = usePath();
  const [locked, setLocked] = useState(false);
  useLayoutEffect(() => addEventListener(KEY_NEEDED, () => setLocked(true)), []);
  const inRuns = path[0] === "run" || path[0] === "runs";
  const tabs = [
    { label: "Environments", path: [], current: !inRuns && path[0] !== "tasks" },
    { label: "Tasks", path: ["tasks"], current: path[0] === "tasks" },
    { label: "Runs", path: ["runs"], current: inRuns },
  ];
  return (
    <Frame tabs={locked ? [] : tabs}>
      {locked ? <KeyForm onSave={() => setLocked(false)} /> : <Pages path={path} />}
    </Frame>
  );
}

render(<Inspector />, document.getElementById("app")!);
