import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { ReportIndex } from "../../report/contents.js";
import { moment, plural } from "../model/format.js";
import { useTitle } from "../model/route.js";
import { Notice } from "../ui/basics.js";
import { Heading } from "../ui/frame.js";
import { Grid } from "./grid.js";
import { Figures, TagChart } from "./rates.js";
import { versionWarning } from "../../report/versions.js";
import { errorLines } from "../../suites/eval/summary.js";
import { testLines } from "./tests.js";

export function Overview({
  index: { current, baseline },
  tag,
}: {
  index: ReportIndex;
  tag: string | undefined;
}): JSX.Element {
  const { summary } = current;
  useTitle(summary.suite);
  const lines = useMemo(() => testLines(current, baseline), [current]);
  const facts = [
    baseline ? `${current.label} against ${baseline.label}` : current.label !== summary.suite && current.label,
    plural(summary.tests, "test"),
    plural(summary.episodes, "episode"),
    moment(current.startedAt),
  ];
  const caveats = (
    [
      [summary.errors, "left out of the rates, since Soundstage failed"],
      [summary.withGaps, "called something that the replica lacks"],
      [summary.timedOut, "hit the time limit"],
      [summary.crashed, "ended with the agent's command failing"],
    ] as const
  ).flatMap(([number, what]) => (number > 0 ? `${plural(number, "episode")} ${what}.` : []));
  caveats.push(...errorLines(summary));
  if (baseline && lines.some(({ episodes, baseline }) => episodes.length === 0 || baseline.length === 0)) {
    caveats.push("The two evaluations ran different sets of tests, so their pass rates are not comparable.");
  }
  const versions = versionWarning(current, baseline);
  if (versions) caveats.push(versions);
  return (
    <div class="pane">
      <div class="page wide">
        <Heading title={summary.suite} facts={facts} />
        <div class="stack">
          <Figures current={current} baseline={baseline} lines={lines} />
          {caveats.length > 0 && <Notice tone="gap">{caveats.join(" ")}</Notice>}
        </div>
        <div class="overview">
          <Grid lines={lines} compared={baseline !== undefined} tag={tag} />
          <TagChart current={current} baseline={baseline} lines={lines} chosen={tag} />
        </div>
      </div>
    </div>
  );
}
