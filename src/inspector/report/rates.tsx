import type { ComponentChildren, JSX } from "preact";
import type { Evaluation } from "../../report/contents.js";
import type { PassRate } from "../../suites/eval/statistics.js";
import { repeatsScope } from "../../suites/eval/summary.js";
import { capital, count, percent, plural } from "../model/format.js";
import { href } from "../model/route.js";
import { Section } from "../ui/basics.js";
import type { TestLine } from "./tests.js";

interface RatesProps {
  current: Evaluation;
  baseline?: Evaluation;
  lines: readonly TestLine[];
}

const intervalText = ({ interval: [low, high] }: PassRate): string => `${percent(low)} to ${percent(high)}`;

/** A rate and its interval on a scale from 0 to 100%. */
function RateBar({ rate, baseline = false }: { rate: PassRate | null | undefined; baseline?: boolean }): JSX.Element {
  if (!rate) return <span class="rate-bar" />;
  const [low, high] = rate.interval;
  const label = `${baseline ? "Baseline: " : ""}${percent(rate.rate)}; 95% interval ${intervalText(rate)}`;
  return (
    <span class={baseline ? "rate-bar baseline" : "rate-bar"} role="img" aria-label={label} title={label}>
      <span class="interval" style={{ left: `${low * 100}%`, width: `${(high - low) * 100}%` }} />
      <span class="point" style={{ left: `${rate.rate * 100}%` }} />
    </span>
  );
}

function Figure(props: {
  label: string;
  value: string;
  tone?: string | false;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class="card figure-card">
      <h2>{props.label}</h2>
      <p class={`big ${props.tone || ""}`}>{props.value}</p>
      <div class="muted">{props.children}</div>
    </div>
  );
}

function RateFigure({
  label,
  evaluation,
  baseline,
}: {
  label: string;
  evaluation: Evaluation;
  baseline?: boolean;
}): JSX.Element {
  const { passRate, passed, failed } = evaluation.summary;
  if (!passRate)
    return (
      <Figure label={label} value="None">
        No episode was graded
      </Figure>
    );
  return (
    <Figure label={label} value={percent(passRate.rate)}>
      <RateBar rate={passRate} baseline={baseline} />
      {`${count(passed)} of ${count(passed + failed)} · 95% interval ${intervalText(passRate)}`}
    </Figure>
  );
}

export function Figures({ current, baseline, lines }: RatesProps): JSX.Element {
  const { repeats, failed } = current.summary;
  const last = repeats.at(-1);
  const scope =
    last && last.tests < current.summary.tests ? `, ${repeatsScope(last.k, last.tests, current.summary)}` : "";
  const worse = lines.filter(({ shift = 0 }) => shift < 0).length;
  const better = lines.filter(({ shift = 0 }) => shift > 0).length;
  const shared = `of the ${plural(lines.filter(({ shift }) => shift !== undefined).length, "test")} in both`;
  const failing = lines.filter(({ episodes }) => episodes.some(({ status }) => status === "failed"));
  return (
    <div class="figures">
      <RateFigure label="Pass rate" evaluation={current} />
      {baseline ? (
        <>
          <RateFigure label="Baseline" evaluation={baseline} baseline />
          <Figure label="Regressed" value={count(worse)} tone={worse > 0 && "bad"}>
            {shared}
          </Figure>
          <Figure label="Improved" value={count(better)} tone={better > 0 && "good"}>
            {shared}
          </Figure>
        </>
      ) : (
        <>
          {last && last.k > 1 && (
            <>
              <Figure
                label={`pass@${last.k}`}
                value={percent(last.any)}
              >{`At least one of ${last.k} trials passes${scope}`}</Figure>
              <Figure label={`pass^${last.k}`} value={percent(last.all)}>{`All ${last.k} trials pass${scope}`}</Figure>
            </>
          )}
          <Figure
            label="Failed episodes"
            value={count(failed)}
            tone={failed > 0 && "bad"}
          >{`in ${plural(failing.length, "test")}`}</Figure>
        </>
      )}
    </div>
  );
}

type ChartProps = RatesProps & { chosen: string | undefined };

/** Generated tasks carry their level and their family as tags. Other tags have no prefix. */
const GROUPS = [
  { noun: "level", prefix: "level:" },
  { noun: "family", prefix: "family:" },
  { noun: "tag", prefix: "" },
] as const;

function Chart({
  group,
  current,
  baseline,
  lines,
  chosen,
}: ChartProps & { group: (typeof GROUPS)[number] }): JSX.Element | null {
  const tags = Object.entries(current.summary.byTag).filter(
    ([tag]) => GROUPS.find(({ prefix }) => tag.startsWith(prefix)) === group,
  );
  if (tags.length === 0) return null;
  if (group.noun !== "level") tags.sort(([, a], [, b]) => (a?.rate ?? 2) - (b?.rate ?? 2));
  const earlier = new Map(Object.entries(baseline?.summary.byTag ?? {}));
  return (
    <Section title={`By ${group.noun}`} aside={baseline && <span class="muted">Baseline in grey</span>}>
      <div class="card tags">
        <header>
          <span>{capital(group.noun)}</span>
          <span class="figure">Tests</span>
          <span>Pass rate and 95% interval</span>
        </header>
        {tags.map(([tag, rate]) => (
          <a href={href(tag === chosen ? [] : ["tag", tag])} aria-current={tag === chosen ? "true" : undefined}>
            <span class="wrap">{tag.slice(group.prefix.length)}</span>
            <span class="figure muted">{lines.filter(({ tags }) => tags.includes(tag)).length}</span>
            <span>
              <RateBar rate={rate} />
              {baseline && <RateBar rate={earlier.get(tag)} baseline />}
            </span>
            <span class="figure">{rate ? `${Math.round(rate.rate * 100)}%` : "–"}</span>
          </a>
        ))}
      </div>
    </Section>
  );
}

export function TagChart(props: ChartProps): JSX.Element {
  return (
    <div class="stack loose">
      {GROUPS.map((group) => (
        <Chart key={group.noun} group={group} {...props} />
      ))}
    </div>
  );
}
