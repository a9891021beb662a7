import type { JSX } from "preact";
import type { Draft } from "../../protocol/drafting.js";
import { capital } from "../model/format.js";
import { useKept } from "../model/kept.js";
import { useAction } from "../model/loading.js";
import { Command, CopyButton, Notice, Section } from "../ui/basics.js";
import { Icon } from "../ui/icon.js";
import { api, envPath } from "./api.js";

interface Work {
  readonly prompt: string;
  readonly answer: string;
  readonly draft?: Draft;
  /** The YAML as the person has left it, if they have typed in it. */
  readonly edited?: string | undefined;
}

function download(name: string, text: string): void {
  const url = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

function Editor({ draft, onEdit }: { draft: Draft; onEdit(yaml: string): void }): JSX.Element {
  const file = `${draft.id}.yaml`;
  const buttons = (
    <div class="actions">
      <CopyButton text={draft.yaml} />
      <button class="button primary" onClick={() => download(file, draft.yaml)}>
        <Icon name="download" />
        Download
      </button>
    </div>
  );
  return (
    <Section title={file} aside={buttons}>
      <div class="stack">
        <textarea
          class="code editor"
          aria-label="The test, as YAML"
          spellcheck={false}
          value={draft.yaml}
          onInput={(event) => onEdit(event.currentTarget.value)}
        />
        <Command text={`soundstage check ${file}`} />
      </div>
    </Section>
  );
}

export function DraftView({ id }: { id: string }): JSX.Element {
  const [work, setWork] = useKept<Work>(`draft ${id}`, { prompt: "", answer: "" });
  const action = useAction();
  const update = (change: Partial<Work>): void => setWork((last) => ({ ...last, ...change }));
  function submit(event: Event): void {
    event.preventDefault();
    const body = { prompt: work.prompt.trim() || undefined, answer: work.answer.trim() || undefined };
    action.run(async () =>
      update({ draft: await api<Draft>(`${envPath(id)}/draft-test`, "POST", body), edited: undefined }),
    );
  }
  const { draft, edited } = work;
  return (
    <div class="page wide drafting">
      <form class="stack loose" onSubmit={submit}>
        <div class="stack">
          <h2>Turn what happened here into a test</h2>
          <p class="muted">
            Each change becomes an assertion, anything else fails the test, and the calls that were needed become its
            reference solution.
          </p>
        </div>
        <label class="field">
          Prompt
          <textarea
            rows={5}
            placeholder="What an agent will be asked to do"
            value={work.prompt}
            onInput={(event) => update({ prompt: event.currentTarget.value })}
          />
        </label>
        <label class="field">
          Answer, if the task has one
          <input
            placeholder="A phrase that the reply must contain"
            value={work.answer}
            onInput={(event) => update({ answer: event.currentTarget.value })}
          />
        </label>
        <button class={draft ? "button" : "button primary"} disabled={action.busy}>
          {action.busy
            ? "Drafting…"
            : edited !== undefined
              ? "Draft it again, and lose the edits"
              : draft
                ? "Draft it again"
                : "Draft the test"}
        </button>
        {action.error && <Notice>{capital(action.error)}</Notice>}
        {draft?.problems.length === 0 && (
          <Notice tone="passed">
            Its solution passed in a new environment{edited !== undefined && ", before your edits"}.
          </Notice>
        )}
        {draft?.problems.map((problem) => (
          <Notice>{capital(problem)}</Notice>
        ))}
        {draft?.notes.map((note) => (
          <Notice tone="gap">{note}</Notice>
        ))}
      </form>
      {draft ? (
        <Editor draft={{ ...draft, yaml: edited ?? draft.yaml }} onEdit={(yaml) => update({ edited: yaml })} />
      ) : (
        <p class="placeholder">The test appears here, to edit and download.</p>
      )}
    </div>
  );
}
