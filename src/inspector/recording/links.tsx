import type { JSX } from "preact";
import type { RowChange } from "../model/changes.js";
import { capital } from "../model/format.js";
import { useRecording } from "../model/recording.js";
import { titleOf } from "../model/requests.js";
import { href } from "../model/route.js";

const MOST_LINKS = 4;

export function RequestLinks({ numbers }: { numbers: readonly number[] }): JSX.Element {
  const { base, requests } = useRecording();
  const offset = requests[0]?.number ?? 1;
  return (
    <span class="request-links">
      {numbers.slice(-MOST_LINKS).map((number) => {
        const request = requests[number - offset];
        if (!request) return <span class="chip mono">#{number}</span>;
        return (
          <a key={number} class="chip mono" href={href([...base, "requests", number])}>
            <span class="muted">#{number}</span> {titleOf(request)}
          </a>
        );
      })}
      {numbers.length > MOST_LINKS && <span class="muted">and {numbers.length - MOST_LINKS} earlier</span>}
    </span>
  );
}

/** The class that highlights something in a world. */
export const highlight = (change: RowChange | undefined): string =>
  change ? `touched ${change.type}${change.script ? " scripted" : ""}` : "";

/** Says who changed something in a world, and leads to the request that did. */
export function ChangeTag({ change }: { change: RowChange | undefined }): JSX.Element | null {
  const recording = useRecording();
  if (!change) return null;
  const number = recording.requestsBehind(change).at(-1);
  const tone = change.script ? "" : recording.unexpectedIn(change) ? "failed" : "agent";
  return (
    <a class={`badge ${tone}`} href={number === undefined ? undefined : href([...recording.base, "requests", number])}>
      {capital(change.type)} by {change.script ? "script" : "agent"}
      {number !== undefined && ` · #${number}`}
    </a>
  );
}
