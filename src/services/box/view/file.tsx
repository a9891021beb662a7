import type { JSX } from "preact";
import { clip, day, isObject, textOf } from "../../../inspector/model/format.js";
import { href, type Path } from "../../../inspector/model/route.js";
import type { World } from "../../../inspector/model/world.js";
import { ChangeTag, highlight } from "../../../inspector/recording/links.js";
import { Icon } from "../../../inspector/ui/icon.js";
import type { Row } from "../../../store/tables.js";
import { lineTo, sizeOf } from "./names.js";
import { Collaborators, Marks, rowsOn } from "./parts.js";

function Entries(props: {
  title: string;
  table: string;
  rows: readonly Row[];
  world: World;
  show(row: Row): [about: string, text: string];
}): JSX.Element | null {
  const { title, table, rows, world } = props;
  if (rows.length === 0) return null;
  return (
    <section>
      <h3>{title}</h3>
      {rows
        .toSorted((a, b) => textOf(a.created_at).localeCompare(textOf(b.created_at)))
        .map((row) => {
          const [about, text] = props.show(row);
          return (
            <div class={`box-entry ${highlight(world.changeOf(table, row))}`}>
              <div class="faint small">{about}</div>
              <div class="content">{text}</div>
            </div>
          );
        })}
    </section>
  );
}

export function FilePane({ file, world, close }: { file: Row; world: World; close: Path }): JSX.Element {
  const by = (row: Row): string =>
    `${world.name("box_users", row.created_by_id ?? row.modified_by_id)} · ${day(row.created_at)}`;
  const assignees = (task: Row): string[] =>
    world
      .where("box_task_assignments", "task_id", task.id)
      .map((row) => `${world.name("box_users", row.assigned_to_id)} (${textOf(row.resolution_state)})`);
  const values = ({ data }: Row): string =>
    Object.entries(isObject(data) ? data : {})
      .map(([key, value]) => `${key}: ${textOf(value)}`)
      .join("\n");
  return (
    <aside class="room thread" aria-label="File">
      <header>
        <h2 class="grow cut">{textOf(file.name)}</h2>
        <ChangeTag change={world.markOf("box_files", file)} />
        <a class="button quiet" href={href(close)} aria-label="Close the file">
          <Icon name="cross" />
        </a>
      </header>
      <div class="scroll box-details" tabIndex={0}>
        <Marks item={file} />
        {file.description && <p class="muted">{textOf(file.description)}</p>}
        {file.text === null ? (
          <p class="empty">No preview: this is not text.</p>
        ) : (
          <pre class="box-preview">{clip(textOf(file.text), 20_000)}</pre>
        )}
        <section>
          <h3>Owned by {world.name("box_users", file.owned_by_id)}</h3>
          <Collaborators items={[...lineTo(file.parent_id, world), file]} world={world} />
        </section>
        <Entries
          title="Comments"
          table="box_comments"
          rows={world.where("box_comments", "file_id", file.id)}
          world={world}
          show={(row) => [by(row), textOf(row.message)]}
        />
        <Entries
          title="Tasks"
          table="box_tasks"
          rows={rowsOn(world, "box_tasks", file)}
          world={world}
          show={(row) => [
            row.due_at ? `${by(row)} · due ${day(row.due_at)}` : by(row),
            [textOf(row.message), ...assignees(row)].join("\n"),
          ]}
        />
        <Entries
          title="Metadata"
          table="box_metadata"
          rows={rowsOn(world, "box_metadata", file)}
          world={world}
          show={(row) => [textOf(row.template_key), values(row)]}
        />
        <Entries
          title="Versions"
          table="box_file_versions"
          rows={world.where("box_file_versions", "file_id", file.id)}
          world={world}
          show={(row) => [by(row), `V${textOf(row.version_number)}, ${sizeOf(row.size)}`]}
        />
      </div>
    </aside>
  );
}
