import type { Entities } from "../model/entity.js";
import { historyName, TRACKED } from "../rules/history.js";
import type { Viewing } from "../model/viewing.js";
import type { EntityTable, Stored } from "../tables/index.js";
import { withIssue } from "./shared.js";

type Field = [name: string, read: (row: Stored<"issue_histories">, session: Viewing) => unknown];

const value = (name: string): Field => [name, ({ changes }) => changes[name]];

/** An id under `name`, and the row under that name less `Id`. */
function reference(name: string, table: EntityTable): Field[] {
  const row: Field[1] = ({ changes }, { read }) =>
    typeof changes[name] === "string" ? read.load(table, changes[name]) : null;
  return [value(name), [name.replace(/Id$/, ""), row]];
}

function labels(verb: "added" | "removed"): Field[] {
  const rows: Field[1] = async ({ changes }, { read }) => {
    const ids = changes[`${verb}LabelIds`] as string[] | undefined;
    return ids && read.counted((await Promise.all(ids.map((id) => read.load("issue_labels", id)))).filter(Boolean));
  };
  return [value(`${verb}LabelIds`), [`${verb}Labels`, rows]];
}

const actors: Field[1] = ({ actorId }, { read }) => (actorId ? [read.get("users", actorId)] : []);

const tracked = Object.entries(TRACKED).flatMap(([column, table]) =>
  [historyName("from", column), historyName("to", column)].flatMap((name) =>
    table ? reference(name, table) : [value(name)],
  ),
);

export const issue_histories: Entities["issue_histories"] = {
  type: "IssueHistory",
  visible: withIssue(),
  computed: {
    ...Object.fromEntries([
      ...tracked,
      ...labels("added"),
      ...labels("removed"),
      ...reference("attachmentId", "attachments"),
      ...["updatedDescription", "archived", "trashed", "relationChanges"].map(value),
    ]),
    actors,
    descriptionUpdatedBy: (row, session) => (row.changes.updatedDescription ? actors(row, session) : null),
  },
};
