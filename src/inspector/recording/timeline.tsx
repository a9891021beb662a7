import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { RequestEntry } from "../../protocol/episodes.js";
import { duration } from "../model/format.js";
import { stampOf, useRecording } from "../model/recording.js";
import { gistOf, titleOf, troublesOf, wrote } from "../model/requests.js";
import { go } from "../model/route.js";
import { labelOf } from "../services/views.js";
import { Badge, Choice, Empty, NotFound, Search } from "../ui/basics.js";
import { Tally } from "./changes.js";
import { RequestDetail } from "./request.js";

/** Must agree with `.line` in the style sheet. Only the lines in view are rendered. */
const LINE_HEIGHT = 52;
const SPARE_LINES = 6;

function Line(props: { entry: RequestEntry; index: number; total: number; selected: boolean }): JSX.Element {
  const { entry, index, total, selected } = props;
  const recording = useRecording();
  const [trouble] = troublesOf(entry);
  return (
    <div
      id={`request-${entry.number}`}
      class={`line ${trouble ? `has-${trouble.kind}` : ""}`}
      style={{ top: `${index * LINE_HEIGHT}px` }}
      role="option"
      aria-selected={selected}
      aria-posinset={index + 1}
      aria-setsize={total}
      onClick={() => go(recording.pathTo(entry))}
    >
      <span class="number">{entry.number}</span>
      <div class="line-title">
        <span class={`mono cut ${wrote(entry) ? "strong" : ""}`}>{titleOf(entry)}</span>
        {entry.origin === "script" && <Badge>Script</Badge>}
        {trouble && <Badge tone={trouble.kind}>{trouble.label}</Badge>}
        {recording.madeUnexpectedChange(entry) && <Badge tone="failed">Unexpected</Badge>}
      </div>
      <Tally changes={recording.changesIn(entry)} />
      <span class="gist cut">{gistOf(entry, recording.world(entry.service)) || labelOf(entry.service ?? "")}</span>
      <span class="took">{duration(entry.durationMs)}</span>
    </div>
  );
}

interface LinesProps {
  entries: readonly RequestEntry[];
  selected: RequestEntry | undefined;
  /** True if `selected` is merely the latest. */
  following: boolean;
}

function Lines({ entries, selected, following }: LinesProps): JSX.Element {
  const recording = useRecording();
  const list = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const index = selected ? entries.indexOf(selected) : -1;
  // Keys can come faster than the address changes.
  const cursor = useRef(index);

  useLayoutEffect(() => {
    const element = list.current!;
    // Someone who has scrolled up to read is left where they are.
    const hasLeft =
      following && cursor.current < index && cursor.current * LINE_HEIGHT > element.scrollTop + element.clientHeight;
    cursor.current = index;
    const [start, end] = [index * LINE_HEIGHT, (index + 1) * LINE_HEIGHT - element.clientHeight];
    if (index >= 0 && !hasLeft) element.scrollTop = Math.max(Math.min(element.scrollTop, start), end);
    setTop(element.scrollTop);
  }, [index, following]);

  function onKeyDown(event: KeyboardEvent): void {
    const page = Math.floor(list.current!.clientHeight / LINE_HEIGHT);
    const steps: Record<string, number> = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1, PageDown: page, PageUp: -page };
    const step = { ...steps, Home: -Infinity, End: Infinity }[event.key];
    if (step === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    cursor.current = Math.max(0, Math.min(entries.length - 1, cursor.current + step));
    const entry = entries[cursor.current];
    if (entry) go(recording.pathTo(entry), "replace");
  }

  const first = Math.max(0, Math.floor(top / LINE_HEIGHT) - SPARE_LINES);
  const last = first + Math.ceil(screen.height / LINE_HEIGHT) + 2 * SPARE_LINES;
  return (
    <div
      ref={list}
      class="lines"
      role="listbox"
      aria-label="Requests"
      aria-activedescendant={index >= first && index < last ? `request-${selected!.number}` : undefined}
      tabIndex={0}
      onScroll={(event) => setTop(event.currentTarget.scrollTop)}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: `${entries.length * LINE_HEIGHT}px` }}>
        {entries.slice(first, last).map((entry, offset) => (
          <Line
            key={entry.number}
            entry={entry}
            index={first + offset}
            total={entries.length}
            selected={entry === selected}
          />
        ))}
      </div>
      {entries.length === 0 && <p class="empty">No request matches.</p>}
    </div>
  );
}

/** With no request chosen, it shows the one that was the latest when it opened, unless it is told to follow. */
export function Timeline({
  path: [number, stamp],
  whenEmpty,
}: {
  path: readonly string[];
  whenEmpty: ComponentChildren;
}): JSX.Element {
  const recording = useRecording();
  const { requests } = recording;
  const [kind, setKind] = useState<"all" | "writes" | "problems">("all");
  const [search, setSearch] = useState("");
  const kinds = useMemo(() => {
    const problems = requests.filter((one) => troublesOf(one).length > 0 || recording.madeUnexpectedChange(one));
    return { all: requests, writes: requests.filter(wrote), problems };
  }, [recording]);
  const entries = useMemo(() => {
    const words = search.toLowerCase().split(/\s+/).filter(Boolean);
    if (words.length === 0) return kinds[kind];
    return kinds[kind].filter((entry) => {
      const gist = gistOf(entry, recording.world(entry.service));
      const text = `${entry.service} ${titleOf(entry)} ${gist} ${JSON.stringify(entry.calls)}`.toLowerCase();
      return words.every((word) => text.includes(word));
    });
  }, [kinds, kind, search]);

  const [follows, setFollows] = useState(false);
  const following = follows && number === undefined;
  const resting = useRef<RequestEntry | undefined>(undefined);
  if (following || !resting.current || !entries.includes(resting.current)) resting.current = entries.at(-1);
  function toggleFollowing(): void {
    setFollows(!following);
    go([...recording.base, "requests"], "replace");
  }

  const isChosen = (entry: RequestEntry): boolean =>
    entry.number === Number(number) && (stamp === undefined || stamp === stampOf(entry));
  const selected = number === undefined ? resting.current : requests.find(isChosen);
  const missing = number !== undefined && <NotFound what="request" back={[...recording.base, "requests"]} />;
  if (requests.length === 0) return missing || <>{whenEmpty}</>;
  return (
    <div class="split">
      <div class="master">
        <div class="toolbar">
          <Search label="Filter requests" value={search} onChange={setSearch} />
          <Choice
            label="Kind of request"
            value={kind}
            onChange={setKind}
            options={[
              ["all", "All"],
              ["writes", "Writes", kinds.writes.length],
              ["problems", "Problems", kinds.problems.length],
            ]}
          />
          {recording.act && (
            <button
              class="button"
              aria-pressed={following}
              onClick={toggleFollowing}
              title="Show each request as it comes"
            >
              Follow
            </button>
          )}
        </div>
        <Lines entries={entries} selected={selected} following={following} />
      </div>
      {selected ? (
        <RequestDetail key={selected.number} entry={selected} />
      ) : (
        missing || <Empty title="No request to show" />
      )}
    </div>
  );
}
