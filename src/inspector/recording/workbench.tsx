import type { ComponentChildren, JSX } from "preact";
import { type Recording, RecordingContext } from "../model/recording.js";
import { TablesView } from "../services/tables/view.js";
import { labelOf } from "../services/views.js";
import { Empty, NotFound } from "../ui/basics.js";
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
  const isAt = (name: string): boolean => `${path.join("/")}/`.startsWith(`${name}/`);
  const panes: Pane[] = [
    ...before,
    {
      name: "requests",
      label: "Requests",
      count: requests.length === 0 && !recording.act && noRequests ? undefined : requests.length,
      content: <Timeline path={path.slice(1)} whenEmpty={noRequests ?? <Empty title="No requests were made" />} />,
    },
    { name: "diff", label: "Diff", count: changes.filter((one) => !one.bookkeeping).length, content: <DiffView /> },
    ...worlds.flatMap((world) => {
      const { View } = world.view;
      const name = `world/${world.service}`;
      if (!View) return [];
      const own = [...base, "world", world.service];
      const missing = isAt(name) && rest.length > 0 && world.view.missingAt?.(rest, world);
      const content = missing ? <NotFound what={missing} back={own} /> : <View world={world} base={own} path={rest} />;
      return [{ name, label: labelOf(world.service), content }];
    }),
    ...(worlds.length > 0
      ? [{ name: "tables", label: "Tables", content: <TablesView worlds={worlds} path={path.slice(1)} /> }]
      : []),
    ...after,
  ];
  const current = path.length === 0 ? panes[0] : panes.find(({ name }) => isAt(name));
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
      <div class="pane" key={current?.name}>
        <Guarded>{current ? current.content : <NotFound what="view" back={base} />}</Guarded>
      </div>
    </RecordingContext.Provider>
  );
}
