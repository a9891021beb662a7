import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Row } from "../../../store/tables.js";
import type { RowChange } from "../../../inspector/model/changes.js";
import { capital, plural, textOf } from "../../../inspector/model/format.js";
import { useOpening } from "../../../inspector/model/kept.js";
import { href, type Path } from "../../../inspector/model/route.js";
import type { World } from "../../../inspector/model/world.js";
import { highlight } from "../../../inspector/recording/links.js";
import { Avatar, Badge, Empty, useFirst } from "../../../inspector/ui/basics.js";
import { SideLink } from "../../../inspector/services/side-link.js";
import type { ViewProps } from "../../../inspector/services/view.js";
import { IssuePage } from "./issue.js";
import { changesByIssue } from "./names.js";
import { fateOf, Labels, PriorityMark, StateMark } from "./parts.js";

const STATE_TYPES = ["triage", "backlog", "unstarted", "started", "completed", "canceled", "duplicate"];

interface BoardProps {
  world: World;
  base: Path;
  changes: Map<string, RowChange[]>;
}

function Card({ issue, world, base, changes }: BoardProps & { issue: Row }): JSX.Element {
  const own = world.markOf("issues", issue);
  const change = own ?? changes.get(textOf(issue.id))?.[0];
  const what = own ? capital(own.type) : change?.table === "comments" ? "Comment" : "Changed";
  return (
    <a
      class={`card issue-card ${change ? `touched ${change.script ? "scripted" : ""}` : ""}`}
      href={href([...base, "issue", textOf(issue.identifier)])}
    >
      <header>
        <span class="muted grow">{textOf(issue.identifier)}</span>
        {change && <Badge tone={change.script ? "" : "agent"}>{fateOf(issue) ?? what}</Badge>}
        {issue.assigneeId && <Avatar name={world.name("users", issue.assigneeId)} small />}
      </header>
      <span class="wrap">{textOf(issue.title)}</span>
      <span class="chips">
        <PriorityMark priority={issue.priority} />
        <Labels issue={issue} world={world} />
      </span>
    </a>
  );
}

function Column({ state, ...board }: BoardProps & { state: Row }): JSX.Element {
  const { world, changes } = board;
  const rank = (issue: Row): number => (changes.has(textOf(issue.id)) ? -1 : Number(issue.priority) || 5);
  const issues = world
    .where("issues", "stateId", state.id)
    .filter((issue) => !fateOf(issue) || changes.has(textOf(issue.id)))
    .sort((a, b) => rank(a) - rank(b) || Number(b.number) - Number(a.number));
  const [shown, more] = useFirst(issues, 50);
  return (
    <section class={issues.length > 0 ? "column" : "column bare"}>
      <h3 class={highlight(world.markOf("workflow_states", state))}>
        <StateMark state={state} />
        {textOf(state.name)} <span class="faint">{issues.length}</span>
      </h3>
      {shown.map((issue) => (
        <Card key={textOf(issue.id)} issue={issue} {...board} />
      ))}
      {more}
    </section>
  );
}

function Board({ team, ...board }: BoardProps & { team: Row }): JSX.Element {
  const { world } = board;
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => element.current!.querySelector(".touched")?.scrollIntoView({ block: "nearest", inline: "nearest" }),
    [],
  );
  const order = (state: Row): number => STATE_TYPES.indexOf(textOf(state.type));
  const states = world
    .where("workflow_states", "teamId", team.id)
    .filter((state) => !state.archivedAt)
    .sort((a, b) => order(a) - order(b) || Number(a.position) - Number(b.position));
  const issues = world.where("issues", "teamId", team.id).filter((issue) => !fateOf(issue));
  return (
    <div class="room">
      <header>
        <h2>{textOf(team.name)}</h2>
        <span class="muted cut grow">{textOf(team.description)}</span>
        <span class="muted">{plural(issues.length, "issue")}</span>
      </header>
      <div class="scroll board" ref={element}>
        {states.map((state) => (
          <Column key={textOf(state.id)} state={state} {...board} />
        ))}
      </div>
    </div>
  );
}

export function LinearView({ world, base, path: [kind, name] }: ViewProps): JSX.Element {
  const changes = changesByIssue(world);
  const changed = [...changes.keys()].flatMap((id) => world.where("issues", "id", id));
  const teams = world.rows("teams");
  const issue = kind === "issue" ? world.where("issues", "identifier", name)[0] : undefined;
  const firstChanged = useOpening(changed[0]);
  const team = world.where("teams", "key", name)[0] ?? world.find("teams", (issue ?? firstChanged)?.teamId) ?? teams[0];
  if (!team) return <Empty title="This workspace has no teams" />;
  return (
    <div class="world">
      <nav class="side" aria-label="Teams and changed issues">
        <h3>Teams</h3>
        {teams.map((one) => (
          <SideLink
            path={[...base, "team", textOf(one.key)]}
            current={one === team && !issue}
            changes={changed.filter(({ teamId }) => teamId === one.id).length}
          >
            <span class="cut">{textOf(one.name)}</span>
            <span class="faint">{textOf(one.key)}</span>
          </SideLink>
        ))}
        {changed.length > 0 && <h3>Changed issues</h3>}
        {changed.slice(0, 100).map((one) => (
          <SideLink path={[...base, "issue", textOf(one.identifier)]} current={one === issue} changes={0}>
            <StateMark state={world.find("workflow_states", one.stateId)} />
            <span class="cut">{world.name("issues", one.id)}</span>
          </SideLink>
        ))}
      </nav>
      {issue ? (
        <IssuePage issue={issue} world={world} base={base} />
      ) : (
        <Board key={textOf(team.id)} team={team} world={world} base={base} changes={changes} />
      )}
    </div>
  );
}
