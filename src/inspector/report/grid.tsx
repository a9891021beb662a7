import type { JSX } from "preact";
import type { EpisodeListing } from "../../report/contents.js";
import { useKept } from "../model/kept.js";
import { href, type Path } from "../model/route.js";
import { Badge, Choice, Search, Section, StatusMark, useFirst } from "../ui/basics.js";
import { Icon } from "../ui/icon.js";
import { tally, type TestLine } from "./tests.js";

export type Side = "episode" | "baseline";

export const episodePath = (side: Side, { testId, trial }: EpisodeListing): Path => [side, testId, trial];

export function Trials({
  side,
  episodes,
  current,
}: {
  side: Side;
  episodes: readonly EpisodeListing[];
  current?: EpisodeListing;
}): JSX.Element {
  return (
    <span class="trials">
      {episodes.map((episode) => {
        const label = `${episode.name}, ${side === "baseline" ? "baseline " : ""}trial ${episode.trial}: ${episode.status}`;
        return (
          <a
            href={href(episodePath(side, episode))}
            aria-label={label}
            aria-current={episode === current ? "page" : undefined}
            title={[label, episode.failure].filter(Boolean).join("\n")}
          >
            <StatusMark status={episode.status} />
          </a>
        );
      })}
      {episodes.length === 0 && <span class="faint">Not run</span>}
    </span>
  );
}

/** A test has an outcome if any of its trials does. */
const OUTCOMES = {
  Failed: ({ status }) => status === "failed",
  Crashed: ({ crashed }) => crashed,
  "Timed out": ({ timedOut }) => timedOut,
  Errors: ({ status }) => status === "error",
  Gaps: ({ hasGaps }) => hasGaps,
} satisfies Record<string, (episode: EpisodeListing) => boolean>;

const isOutcome = (kind: string): kind is keyof typeof OUTCOMES => Object.hasOwn(OUTCOMES, kind);

function Line({ line, compared, kind }: { line: TestLine; compared: boolean; kind: string }): JSX.Element {
  const { episodes, baseline, shift = 0 } = line;
  const { passed, graded } = tally(episodes);
  const telling = episodes.find(isOutcome(kind) ? OUTCOMES[kind] : ({ status }) => status !== "passed") ?? episodes[0];
  return (
    <tr>
      <td class="test">
        <div class="line-title">
          <a
            class="strong wrap"
            href={href(telling ? episodePath("episode", telling) : episodePath("baseline", baseline[0]!))}
          >
            {line.name}
          </a>
          {shift !== 0 && <Badge tone={shift < 0 ? "failed" : "passed"}>{shift < 0 ? "Regressed" : "Improved"}</Badge>}
          {line.edited && <Badge>Test edited</Badge>}
          {episodes.some(OUTCOMES.Crashed) && <Badge tone="gap">Crashed</Badge>}
          {episodes.some(OUTCOMES["Timed out"]) && <Badge tone="gap">Timed out</Badge>}
          {episodes.some(({ hasGaps }) => hasGaps) && <Badge tone="gap">Gap</Badge>}
        </div>
        <div class="muted wrap small">{[line.id, telling?.failure].filter(Boolean).join(" · ")}</div>
      </td>
      {compared && (
        <td>
          <Trials side="baseline" episodes={baseline} />
        </td>
      )}
      <td>
        <Trials side="episode" episodes={episodes} />
      </td>
      <td class="figure muted">{graded > 0 ? `${passed}/${graded}` : "–"}</td>
    </tr>
  );
}

export function Grid({
  lines,
  compared,
  tag,
}: {
  lines: readonly TestLine[];
  compared: boolean;
  tag: string | undefined;
}): JSX.Element {
  const [kind, setKind] = useKept("report outcome", "All");
  const [search, setSearch] = useKept("report search", "");
  const found = lines.filter(
    ({ id, name, tags }) =>
      (tag === undefined || tags.includes(tag)) && `${id} ${name}`.toLowerCase().includes(search.toLowerCase()),
  );
  const kindsOf = (some: readonly TestLine[]): [string, readonly TestLine[]][] => [
    ["All", some],
    [
      "Passed",
      some.filter(({ episodes }) => episodes.length > 0 && episodes.every(({ status }) => status === "passed")),
    ],
    ...Object.entries(OUTCOMES).map(([name, has]): [string, TestLine[]] => [
      name,
      some.filter(({ episodes }) => episodes.some(has)),
    ]),
    ["Changed", some.filter(({ shift }) => shift)],
  ];
  const kinds = new Map(kindsOf(found));
  const offered = kindsOf(lines).filter(([name, some]) => some.length > 0 || name === kind);
  const [shown, more] = useFirst(kinds.get(kind) ?? found, 200);
  const controls = (
    <div class="actions">
      {tag !== undefined && (
        <a class="button" href={href([])} aria-label={`Stop filtering by ${tag}`}>
          {tag} <Icon name="cross" />
        </a>
      )}
      <Search label="Filter tests" value={search} onChange={setSearch} />
      <Choice
        label="Outcome"
        value={kind}
        onChange={setKind}
        options={offered.map(([name]) => [name, name, kinds.get(name)!.length])}
      />
    </div>
  );
  return (
    <Section title="Tests" aside={controls}>
      <div class="card">
        <table class="list grid">
          <thead>
            <tr>
              <th>Test</th>
              {compared && <th>Baseline</th>}
              <th>Trials</th>
              <th class="figure">Passed</th>
            </tr>
          </thead>
          <tbody>
            {shown.map((line) => (
              <Line key={line.id} line={line} compared={compared} kind={kind} />
            ))}
          </tbody>
        </table>
        {shown.length === 0 && <p class="empty">No test matches.</p>}
        {more}
      </div>
    </Section>
  );
}
