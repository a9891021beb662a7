import type { JSX } from "preact";
import { capital, day, textOf } from "../../../inspector/model/format.js";
import type { World } from "../../../inspector/model/world.js";
import { highlight } from "../../../inspector/recording/links.js";
import type { Row } from "../../../store/tables.js";
import { headline, textsIn } from "./names.js";

export const Sha = ({ sha }: { sha: Row[string] | undefined }): JSX.Element => (
  <code class="faint">{textOf(sha).slice(0, 7)}</code>
);

export function State({ row }: { row: Row }): JSX.Element {
  const state =
    row.draft && row.state === "open" ? "draft" : row.state_reason === "completed" ? "completed" : textOf(row.state);
  return <span class={`github-state ${state}`}>{capital(state === "completed" ? "closed" : state)}</span>;
}

/** Of a check run, a workflow run or a status. */
export function Outcome({ row }: { row: Row }): JSX.Element {
  const word = textOf(row.conclusion ?? row.status ?? row.state);
  const tone = word === "success" ? "open" : ["failure", "error", "timed_out"].includes(word) ? "closed" : "draft";
  return <span class={`github-state ${tone}`}>{capital(word.replace("_", " "))}</span>;
}

export function Labels({ row, world }: { row: Row; world: World }): JSX.Element {
  const colorOf = (name: string): string => {
    const color = textOf(world.where("labels", "name", name).find(({ repo }) => repo === row.repo)?.color);
    return /^[\da-f]{6}$/i.test(color) ? `#${color}` : "gray";
  };
  return (
    <span class="chips">
      {textsIn(row.labels).map((name) => (
        <span class="chip github-label" style={{ "--label": colorOf(name) }}>
          {name}
        </span>
      ))}
    </span>
  );
}

export function Commits({ commits, world }: { commits: readonly Row[]; world: World }): JSX.Element {
  return (
    <>
      {commits.map((commit) => (
        <div class={`github-line ${highlight(world.changeOf("commits", commit))}`}>
          <div class="grow">
            <div class="strong">{headline(commit)}</div>
            <div class="faint small">
              {textOf(commit.author ?? commit.author_name)} committed on {day(commit.committed_at)} ·{" "}
              {textsIn(commit.paths).slice(0, 8).join(", ")}
            </div>
          </div>
          <Sha sha={commit.sha} />
        </div>
      ))}
    </>
  );
}
