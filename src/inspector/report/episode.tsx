import type { JSX } from "preact";
import type { EpisodeListing, ReportedEpisode, ReportIndex, TemplateRows } from "../../report/contents.js";
import { withSwaps } from "../../report/swaps.js";
import type { Tables } from "../../store/tables.js";
import type { Transcript } from "../../suites/eval/transcript.js";
import { applyChanges, changesOf } from "../model/changes.js";
import { capital, duration } from "../model/format.js";
import { useLoaded } from "../model/loading.js";
import { Recording } from "../model/recording.js";
import { href, useTitle } from "../model/route.js";
import { GradeView } from "../recording/grade.js";
import { Workbench } from "../recording/workbench.js";
import { Badge, Empty, Fold, Loading, StatusBadge, useFirst } from "../ui/basics.js";
import { Heading } from "../ui/frame.js";
import { Icon } from "../ui/icon.js";
import { JsonTree, LongText } from "../ui/json.js";
import { episodePath, type Side, Trials } from "./grid.js";
import { unpack } from "./packed.js";

interface EpisodeProps {
  index: ReportIndex;
  side: Side;
  listing: EpisodeListing;
  path: readonly string[];
}

async function open({ index: { schemas }, side, listing }: EpisodeProps): Promise<[ReportedEpisode, Recording]> {
  const episode = await unpack<ReportedEpisode>(listing.part);
  const { services, requests, grade } = episode;
  const diff = episode.diff ?? { inserts: [], updates: [], deletes: [] };
  const templates = await Promise.all(episode.templateParts.map(unpack<TemplateRows>));
  const start = Object.fromEntries(
    templates.map(({ service, rows }) => [
      service,
      withSwaps(rows, schemas[service] as Tables, episode.setup[service]),
    ]),
  );
  // The log, unlike the run's diff, also holds what a script did before the run began.
  const changes = requests.flatMap((request) => changesOf(request.changes, schemas));
  const rows = applyChanges(start, changes, schemas);
  const base = episodePath(side, listing);
  return [
    episode,
    new Recording({ base, schemas, services, requests, diff, rows, unexpected: grade.unexpectedChanges }),
  ];
}

function Conversation({ transcript }: { transcript: Transcript }): JSX.Element {
  const [messages, more] = useFirst(transcript.messages, 100);
  return (
    <div class="page">
      <div class="stack">
        {messages.map(({ role, content, tool_calls: calls }) => {
          const text =
            typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? "").join("\n");
          return (
            <article class="card turn">
              <h2 class="muted">{capital(role)}</h2>
              <div class="stack">
                {text && (
                  <p class={role === "tool" ? "prose mono" : "prose"}>
                    <LongText text={text} limit={1000} />
                  </p>
                )}
                {calls?.map(({ function: { name, arguments: given } }) => (
                  <pre class="code">
                    <strong>{name}</strong>{" "}
                    <LongText text={typeof given === "string" ? given : JSON.stringify(given)} />
                  </pre>
                ))}
              </div>
            </article>
          );
        })}
        {more}
      </div>
    </div>
  );
}

export function EpisodePage(props: EpisodeProps): JSX.Element {
  const { index, side, listing, path } = props;
  useTitle(`${listing.name}, trial ${listing.trial}`);
  const { value, error } = useLoaded(listing.part, () => open(props));
  if (!value) return error ? <Empty title={error.message} /> : <Loading />;
  const [episode, recording] = value;
  const { agent, transcript } = episode;
  const title = (
    <>
      <a class="button quiet" href={href([])} aria-label="Back to all tests">
        <Icon name="left" />
      </a>
      {listing.name}
      <StatusBadge status={episode.status} />
      {side === "baseline" && <Badge>Baseline</Badge>}
      {agent.timedOut && <Badge tone="gap">Timed out</Badge>}
      {Boolean(agent.exitCode) && <Badge tone="gap">Exit status {agent.exitCode}</Badge>}
    </>
  );
  const trials = (label: string, of: Side, all: readonly EpisodeListing[]): JSX.Element => (
    <>
      <span class="muted">{label}</span>
      <Trials side={of} episodes={all.filter(({ testId }) => testId === listing.testId)} current={listing} />
    </>
  );
  const grade = (
    <GradeView grade={episode.grade} prompt={episode.prompt} answer={episode.answer}>
      <div class="stack">
        {agent.stderr && (
          <Fold summary="What the agent wrote to standard error">
            <pre class="code">{agent.stderr}</pre>
          </Fold>
        )}
        <Fold summary="The spec that it was graded against">
          <JsonTree value={episode.spec} />
        </Fold>
      </div>
    </GradeView>
  );
  return (
    <Workbench
      key={listing.part}
      recording={recording}
      path={path}
      heading={
        <Heading
          title={title}
          facts={[listing.testId, `trial ${listing.trial}`, duration(episode.durationMs), listing.tags.join(", ")]}
        >
          {index.baseline && trials("Baseline", "baseline", index.baseline.episodes)}
          {trials("Trials", "episode", index.current.episodes)}
        </Heading>
      }
      before={[{ name: "grade", label: "Grade", content: grade }]}
      after={
        transcript
          ? [{ name: "transcript", label: "Transcript", content: <Conversation transcript={transcript} /> }]
          : []
      }
    />
  );
}
