import { type JSX, render } from "preact";
import type { ReportIndex } from "../../report/contents.js";
import { useLoaded } from "../model/loading.js";
import { href, usePath } from "../model/route.js";
import "../styles/index.css";
import { Empty, Loading } from "../ui/basics.js";
import { Frame } from "../ui/frame.js";
import { EpisodePage } from "./episode.js";
import { Overview } from "./overview.js";
import { unpack } from "./packed.js";

function Pages({ index }: { index: ReportIndex }): JSX.Element {
  const [kind, id, trial, ...path] = usePath();
  if (kind !== "episode" && kind !== "baseline")
    return <Overview index={index} tag={kind === "tag" ? id : undefined} />;
  const evaluation = kind === "episode" ? index.current : index.baseline;
  const listing = evaluation?.episodes.find((one) => one.testId === id && one.trial === Number(trial));
  if (listing) return <EpisodePage index={index} side={kind} listing={listing} path={path} />;
  return (
    <Empty title="This report has no such episode">
      <a class="button" href={href([])}>
        See all tests
      </a>
    </Empty>
  );
}

function Report(): JSX.Element {
  const { value, error } = useLoaded("", () => unpack<ReportIndex>("index"));
  return (
    <Frame tabs={[{ label: value?.baseline ? "Comparison" : "Evaluation report", path: [], current: true }]}>
      {value ? <Pages index={value} /> : error ? <Empty title={error.message} /> : <Loading />}
    </Frame>
  );
}

render(<Report />, document.getElementById("app")!);
