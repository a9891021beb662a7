import type { JSX } from "preact";
import { day, groupBy, plural, textOf } from "../../../inspector/model/format.js";
import { useOpening } from "../../../inspector/model/kept.js";
import { href, type Path } from "../../../inspector/model/route.js";
import type { World } from "../../../inspector/model/world.js";
import { ChangeTag, highlight } from "../../../inspector/recording/links.js";
import { SideLink } from "../../../inspector/services/side-link.js";
import type { ViewProps } from "../../../inspector/services/view.js";
import { Badge, Empty, useFirst } from "../../../inspector/ui/basics.js";
import { Icon } from "../../../inspector/ui/icon.js";
import { Markdown } from "../../../inspector/ui/markup.js";
import type { Row } from "../../../store/tables.js";
import { Conversation } from "./conversation.js";
import { headline, historyOf, inIssue, pathOf, textsIn } from "./names.js";
import { Commits, Labels, Outcome, Sha, State } from "./parts.js";

interface LineProps {
  readonly row: Row;
  readonly world: World;
  /** The section's address. */
  readonly here: Path;
}

function IssueLine({ row, world, here }: LineProps): JSX.Element {
  const comments = inIssue(world, "comments", row).length;
  return (
    <>
      <State row={row} />
      <div class="grow">
        <a class="strong content" href={href([...here, textOf(row.number)])}>
          {textOf(row.title)}
        </a>{" "}
        <Labels row={row} world={world} />
        <div class="faint small">
          #{textOf(row.number)} opened on {day(row.created_at)} by {textOf(row.author)}
          {comments > 0 && ` · ${plural(comments, "comment")}`}
        </div>
      </div>
      <span class="muted">{textsIn(row.assignees).join(", ")}</span>
    </>
  );
}

function BranchLine({ row, world, here }: LineProps): JSX.Element {
  const isProtected = world.where("branch_protections", "repo", row.repo).some(({ branch }) => branch === row.name);
  return (
    <>
      <div class="grow">
        <a class="mono content" href={href([...here, textOf(row.name)])}>
          {textOf(row.name)}
        </a>
        <div class="faint small">{headline(world.where("commits", "sha", row.sha)[0])}</div>
      </div>
      {row.changed_paths === null ? (
        <Badge>Default</Badge>
      ) : (
        <span class="muted">{plural(textsIn(row.changed_paths).length, "file")} changed</span>
      )}
      {isProtected && <Badge>Protected</Badge>}
      <Sha sha={row.sha} />
    </>
  );
}

function ReleaseLine({ row, world }: LineProps): JSX.Element {
  return (
    <>
      <div class="grow">
        <div class="strong content">{textOf(row.name ?? row.tag)}</div>
        <div class="faint small">
          {textOf(row.tag)} · {textOf(row.author)} · {day(row.published_at ?? row.created_at)}
        </div>
        <Markdown text={textOf(row.body)} />
        <div class="chips">
          {world.where("release_assets", "release_id", row.id).map((asset) => (
            <span class={`chip ${highlight(world.markOf("release_assets", asset))}`}>{textOf(asset.name)}</span>
          ))}
        </div>
      </div>
      {Object.entries({ Draft: row.draft, "Pre-release": row.prerelease, Latest: row.latest }).map(
        ([word, holds]) => holds && <Badge>{word}</Badge>,
      )}
    </>
  );
}

function RunLine({ row }: LineProps): JSX.Element {
  return (
    <>
      <Outcome row={row} />
      <div class="grow">
        <div class="strong content">{textOf(row.title)}</div>
        <div class="faint small">
          {textOf(row.workflow)} #{textOf(row.run_number)} · {textOf(row.event)} by {textOf(row.actor)} ·{" "}
          {day(row.created_at)}
        </div>
      </div>
      <code>{textOf(row.branch)}</code>
    </>
  );
}

const SECTIONS = [
  { name: "issues", title: "Issues", table: "issues", Line: IssueLine },
  { name: "pulls", title: "Pull requests", table: "pull_requests", Line: IssueLine },
  { name: "branches", title: "Branches", table: "branches", Line: BranchLine },
  { name: "releases", title: "Releases", table: "releases", Line: ReleaseLine },
  { name: "actions", title: "Actions", table: "workflow_runs", Line: RunLine },
];

type Section = (typeof SECTIONS)[number];

const newestFirst = (a: Row, b: Row): number =>
  textOf(b.created_at).localeCompare(textOf(a.created_at)) ||
  Number(b.number ?? 0) - Number(a.number ?? 0) ||
  textOf(a.name).localeCompare(textOf(b.name));

function Listing({
  section: { table, Line },
  repo,
  world,
  here,
}: { section: Section; repo: string } & Omit<LineProps, "row">): JSX.Element {
  const [first, more] = useFirst(world.where(table, "repo", repo).toSorted(newestFirst), 100);
  return (
    <div class="github-box github-list">
      {first.map((row) => {
        // A push moves a branch as bookkeeping, and is what a person would want to see.
        const change = table === "branches" ? world.changeOf(table, row) : world.markOf(table, row);
        return (
          <div class={`github-line ${highlight(change)}`}>
            <Line row={row} world={world} here={here} />
            <ChangeTag change={change} />
          </div>
        );
      })}
      {first.length === 0 && <p class="empty">Nothing here.</p>}
      {more}
    </div>
  );
}

const itemIn = (world: World, table: string, repo: string | undefined, key: string | undefined): Row | undefined =>
  world.where(table, "repo", repo).find((row) => textOf(row.number ?? row.name) === key);

export function missingAt([repo, name, key]: readonly string[], world: World): string | undefined {
  if (!world.find("repositories", repo)) return "repository";
  const section = SECTIONS.find((one) => one.name === name);
  if (!section) return name === undefined ? undefined : "page";
  return key === undefined || itemIn(world, section.table, repo, key) ? undefined : "issue, pull request or branch";
}

export function GitHubView({ world, base, path }: ViewProps): JSX.Element {
  const places = world.changes
    .filter(({ table, bookkeeping }) => !bookkeeping || table === "branches")
    .map(({ table, row }) => pathOf(table, row, world) ?? []);
  const repos = world.rows("repositories").toSorted((a, b) => textOf(a.full_name).localeCompare(textOf(b.full_name)));
  const opening = useOpening(places.findLast((place) => place.length > 0) ?? []);
  const [repo = textOf(repos[0]?.full_name), name, key] = path.length > 0 ? path : opening;
  if (!repo) return <Empty title="No repositories" />;
  const section = SECTIONS.find((one) => one.name === name) ?? SECTIONS[0]!;
  const [byRepo, about] = [groupBy(places, ([one]) => one), world.find("repositories", repo)];
  const item = itemIn(world, section.table, repo, key);
  return (
    <div class="world">
      <nav class="side" aria-label="Repositories">
        <h3>Repositories</h3>
        {repos.map(({ full_name, private: isPrivate }) => (
          <SideLink
            path={[...base, textOf(full_name)]}
            current={full_name === repo}
            changes={byRepo.get(textOf(full_name))?.length ?? 0}
          >
            <Icon name={isPrivate ? "lock" : "fork"} />
            <span class="cut">{textOf(full_name)}</span>
          </SideLink>
        ))}
      </nav>
      <div class="room github-room">
        <header>
          <h2>{repo}</h2>
          {about && <Badge>{about.archived ? "Archived" : about.private ? "Private" : "Public"}</Badge>}
          <span class="grow cut muted">{textOf(about?.description)}</span>
          {about && <ChangeTag change={world.markOf("repositories", about)} />}
        </header>
        <nav class="github-tabs" aria-label="Sections">
          {SECTIONS.map((one) => (
            <SideLink
              path={[...base, repo, one.name]}
              current={one === section}
              changes={byRepo.get(repo)?.filter(([, where]) => where === one.name).length ?? 0}
            >
              {one.title}
            </SideLink>
          ))}
        </nav>
        <div class="scroll" tabIndex={0}>
          {!item ? (
            <Listing
              key={`${repo} ${section.name}`}
              section={section}
              repo={repo}
              world={world}
              here={[...base, repo, section.name]}
            />
          ) : section.table === "branches" ? (
            <div class="github-box github-list">
              <h3 class="github-line mono">{key}</h3>
              <Commits commits={historyOf(world, item.sha, 200)} world={world} />
            </div>
          ) : (
            <Conversation table={section.table} row={item} world={world} />
          )}
        </div>
      </div>
    </div>
  );
}
