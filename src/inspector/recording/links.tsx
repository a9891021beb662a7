import type { JSX } from "preact";
import type { RequestEntry } from "../../protocol/episodes.js";
import type { RowChange } from "../model/changes.js";
import { capital } from "../model/format.js";
import { useRecording } from "../model/recording.js";
import { titleOf } from "../model/requests.js";
import { href } from "../model/route.js";

const MOST_LINKS = 4;

export function RequestLinks({ numbers }: { numbers: readonly number[] }): JSX.Element {
  const recording = useRecording();
  const { requests } = recording;
  const offset = requests[0]?.number ?? 1;
  return (
    <span class="request-links">
      {numbers.slice(-MOST_LINKS).map((number) => {
        const request = requests[number - offset];
        if (!request) return <span class="chip mono">#{number}</span>;
        return (
          <a key={number} class="chip mono" href={href(recording.pathTo(request))}>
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

/** Says who did what to a row, and leads to the request that did it, if that is known. */
export function AuthorTag({ change, request }: { change: RowChange; request?: RequestEntry | undefined }): JSX.Element {
  const recording = useRecording();
  const isScript = request ? request.origin === "script" : change.script;
  const tone = isScript ? "" : recording.unexpectedIn(change) ? "failed" : "agent";
  return (
    <a class={`badge ${tone}`} href={request && href(recording.pathTo(request))}>
      {capital(change.type)} by {isScript ? "script" : "agent"}
      {request && ` · #${request.number}`}
    </a>
  );
}

/** For something in a world: who added it, who last changed it on either side, and who removed it. */
export function ChangeTag({ change }: { change: RowChange | undefined }): JSX.Element | null {
  const recording = useRecording();
  if (!change) return null;
  const writes = recording.writesBehind(change);
  if (writes.length === 0) return <AuthorTag change={change} />;
  const latest = new Map(writes.map((write) => [`${write.change.type} ${write.request.origin}`, write]));
  return (
    <span class="authors">
      {[...latest.values()]
        .sort((a, b) => a.request.number - b.request.number)
        .map((write) => (
          <AuthorTag key={write.request.number} {...write} />
        ))}
    </span>
  );
}
