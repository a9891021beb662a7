import type { JSX } from "preact";
import type { Json, Row } from "../../../store/tables.js";
import { textOf } from "../../../inspector/model/format.js";
import type { World } from "../../../inspector/model/world.js";
import { highlight } from "../../../inspector/recording/links.js";

export const PRIORITIES = ["No priority", "Urgent", "High", "Medium", "Low"];

/** A seed's colour goes into a style only if it is no more than a colour. */
const colourOf = (colour: Json | undefined): string =>
  /^#[\da-f]{3,8}$/i.test(textOf(colour)) ? textOf(colour) : "#95a2b3";

export function StateMark({ state }: { state: Row | undefined }): JSX.Element {
  return <span class="state" data-type={textOf(state?.type)} style={{ color: colourOf(state?.color) }} />;
}

export function PriorityMark({ priority }: { priority: Json | undefined }): JSX.Element {
  const label = PRIORITIES[Number(priority)];
  return (
    <span class="priority" data-level={Number(priority)} role="img" aria-label={label} title={label}>
      {priority === 1 ? "!" : [<i />, <i />, <i />]}
    </span>
  );
}

export function Labels({ issue, world }: { issue: Row; world: World }): JSX.Element {
  const table = "issue_label_issue_association";
  return (
    <>
      {world.where(table, "issue_id", issue.id).map((row) => (
        <span class={`chip ${highlight(world.markOf(table, row))}`}>
          <span class="dot" style={{ color: colourOf(world.find("issue_labels", row.issue_label_id)?.color) }} />
          {world.name("issue_labels", row.issue_label_id)}
        </span>
      ))}
    </>
  );
}

export const fateOf = (row: Row): string | undefined =>
  row.trashed ? "Deleted" : row.archivedAt ? "Archived" : undefined;
