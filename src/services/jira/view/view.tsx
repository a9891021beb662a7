import type { JSX } from "preact";
import type { RowChange } from "../../../inspector/model/changes.js";
import { capital, plural, textOf } from "../../../inspector/model/format.js";
import { useOpening } from "../../../inspector/model/kept.js";
import { href, type Path } from "../../../inspector/model/route.js";
import type { World } from "../../../inspector/model/world.js";
import { SideLink } from "../../../inspector/services/side-link.js";
import type { ViewProps } from "../../../inspector/services/view.js";
import { Avatar, Badge, Empty, useFirst } from "../../../inspector/ui/basics.js";
import { Icon } from "../../../inspector/ui/icon.js";
import type { Row } from "../../../store/tables.js";
import { IssuePage } from "./issue.js";
import { changesByIssue, listOf } from "./names.js";
import { TypeMark } from "./parts.js";

interface BoardProps {
  world: World;
  base: Path;
  changes: Map<string, RowChange>;
}

function Card({ issue, world, base, changes }: BoardProps & { issue: Row }): JSX.Element {
  const own = world.markOf("issues", issue);
  const change = own ?? changes.get(textOf(issue.key));
  const tags = [...(issue.sprint_id ? [world.name("sprints", issue.sprint_id)] : []), ...listOf(issue.labels)];
  return (
    <a
      class={`card jira-card ${change ? `touched ${change.script ? "scripted" : ""}` : ""}`}
      href={href([...base, "issue", textOf(issue.key)])}
    >
      <span class="wrap">{textOf(issue.summary)}</span>
      {tags.length > 0 && (
        <span class="chips">
          {tags.map((tag) => (
            <span class="chip">{tag}</span>
          ))}
        </span>
      )}
      <footer>
        <TypeMark issue={issue} />
        <span class="muted grow">{textOf(issue.key)}</span>
        {change && <Badge tone={change.script ? "" : "agent"}>{capital(own?.type ?? "changed")}</Badge>}
        {issue.story_points !== null && <span class="chip">{textOf(issue.story_points)}</span>}
        {issue.assignee_id && <Avatar name={world.name("users", issue.assignee_id)} small />}
      </footer>
    </a>
  );
}

function Column({ status, issues, ...board }: BoardProps & { status: string; issues: readonly Row[] }): JSX.Element {
  const place = ({ key, rank }: Row): string => `${board.changes.has(textOf(key)) ? 0 : 1}${textOf(rank)}`;
  const own = issues.filter((issue) => issue.status === status).sort((a, b) => (place(a) < place(b) ? -1 : 1));
  const [shown, more] = useFirst(own, 50);
  return (
    <section class="jira-column">
      <h3>
        {status} <span class="faint">{own.length}</span>
      </h3>
      {shown.map((issue) => (
        <Card key={textOf(issue.key)} issue={issue} {...board} />
      ))}
      {more}
    </section>
  );
}

function Board({ project, ...board }: BoardProps & { project: Row }): JSX.Element {
  const issues = board.world.where("issues", "project", project.key);
  return (
    <div class="room">
      <header>
        <h2>{textOf(project.name)}</h2>
        <span class="muted cut grow">{textOf(project.description)}</span>
        <span class="muted">{plural(issues.length, "issue")}</span>
      </header>
      <div class="scroll jira-board" tabIndex={0}>
        {listOf(project.statuses).map((status) => (
          <Column key={status} status={status} issues={issues} {...board} />
        ))}
      </div>
    </div>
  );
}

export function JiraView({ world, base, path: [kind, name] }: ViewProps): JSX.Element {
  const changes = changesByIssue(world);
  const changed = [...changes.keys()].flatMap((key) => world.where("issues", "key", key));
  const projects = world.rows("projects");
  const issue = kind === "issue" ? world.find("issues", name) : undefined;
  const firstChanged = useOpening(changed[0]);
  const project = world.find("projects", kind === "project" ? name : (issue ?? firstChanged)?.project) ?? projects[0];
  if (!project) return <Empty title="This site has no projects" />;
  return (
    <div class="world">
      <nav class="side" aria-label="Projects and changed issues">
        <h3>Projects</h3>
        {projects.map((one) => (
          <SideLink
            path={[...base, "project", textOf(one.key)]}
            current={one === project && !issue}
            changes={changed.filter((row) => row.project === one.key).length}
          >
            <Icon name={one.access === "private" ? "lock" : "hash"} />
            <span class="cut">{textOf(one.name)}</span>
          </SideLink>
        ))}
        {changed.length > 0 && <h3>Changed issues</h3>}
        {changed.slice(0, 100).map((one) => (
          <SideLink path={[...base, "issue", textOf(one.key)]} current={one === issue} changes={0}>
            <TypeMark issue={one} />
            <span class="cut">{world.name("issues", one.key)}</span>
          </SideLink>
        ))}
      </nav>
      {issue ? (
        <IssuePage issue={issue} world={world} base={base} />
      ) : (
        <Board key={textOf(project.key)} project={project} world={world} base={base} changes={changes} />
      )}
    </div>
  );
}
