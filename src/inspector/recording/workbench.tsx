import type { ComponentChildren, JSX } from "preact";
import { capital } from "../model/format.js";
import { type Recording, RecordingContext } from "../model/recording.js";
import { TablesView } from "../services/tables/view.js";
import { Empty } from "../ui/basics.js";
import { Guarded, type Tab, Tabs } from "../ui/frame.js";
import { DiffView } from "./changes.js";
import { Timeline } from "./timeline.js";

export interface Pane {
  /** Its part of the address. */
  readonly name: string;
  readonly label: string;
  readonly count?: number;
  readonly content: ComponentChildren;
}

interface WorkbenchProps {
  recording: Recording;
  /** What follows the recording's own path. */
  path: readonly string[];
  heading: ComponentChildren;
  before?: readonly Pane[];
  after?: readonly Pane[];
  noRequests?: ComponentChildren;
}

/** The tabs that an environment, a run and a saved episode all have. */
export function Workbench({
  recording,
  path,
  heading,
  before = [],
  after = [],
  noRequests,
}: WorkbenchProps): JSX.Element {
  const { base, requests, changes } = recording;
  const worlds = recording.worlds.filter(({ isWhole }) => isWhole);
  const rest = path.slice(2);
  const panes: Pane[] = [
    ...before,
    {
      name: "requests",
      label: "Requests",
      count: requests.length,
      content: <Timeline number={path[1]} whenEmpty={noRequests ?? <Empty title="No requests were made" />} />,
    },
    { name: "diff", label: "Diff", count: changes.filter((one) => !one.bookkeeping).length, content: <DiffView /> },
    ...worlds.flatMap((world) => {
      const { View } = world.view;
      const name = `world/${world.service}`;
      const content = View && <View world={world} base={[...base, "world", world.service]} path={rest} />;
      return content ? [{ name, label: capital(world.service), content }] : [];
    }),
    ...(worlds.length > 0
      ? [{ name: "tables", label: "Tables", content: <TablesView worlds={worlds} path={path.slice(1)} /> }]
      : []),
    ...after,
  ];
  const current = panes.find(({ name }) => `${path.join("/")}/`.startsWith(`${name}/`)) ?? panes[0]!;
  const tabs = panes.map((pane): Tab => ({
    ...pane,
    path: [...base, ...pane.name.split("/")],
    current: pane === current,
  }));
  return (
    <RecordingContext.Provider value={recording}>
      <div class="masthead">
        {heading}
        <Tabs label="Views" tabs={tabs} />
      </div>
      <div class="pane" key={current.name}>
        <Guarded>{current.content}</Guarded>
      </div>
    </RecordingContext.Provider>
  );
}
