// Labels of issues and of projects, which follow the same rules.
import { refused } from "../errors.js";
import { filled, hexColor, upTo } from "../model/inputs.js";
import { archive, creates, list, one, onRow, requireFreeName, updates, type Operations } from "../model/operation.js";
import type { RowSql } from "../model/statement.js";
import type { Values } from "../model/writer.js";
import type { Session } from "../session.js";
import type { Stored } from "../tables/index.js";

type LabelTable = "issue_labels" | "project_labels";
type Label = Stored<LabelTable>;

const LABELLED = { issue_labels: "issues", project_labels: "projects" } as const;
const RULES = {
  name: filled(80).refine((name) => !/\p{Emoji_Presentation}/u.test(name), "must not contain emoji"),
  description: upTo(255),
  color: hexColor,
};

/** The values of `teamId` that a label may have to be used in these teams: theirs, their parents' and null. */
export async function labelScopes({ read }: Session, teamIds: readonly string[]): Promise<Set<string | null>> {
  const teams = await Promise.all(teamIds.map((id) => read.load("teams", id)));
  return new Set([null, ...teamIds, ...teams.map((team) => team?.parentId ?? null)]);
}

/** Checks that `labels` may be on one thing together. Those that it has `already` are taken as they are. */
export async function checkLabels(
  session: Session,
  table: LabelTable,
  labels: readonly Label[],
  teamIds: readonly string[],
  already: readonly string[] = [],
): Promise<void> {
  const scopes = await labelScopes(session, teamIds);
  for (const label of labels.filter(({ id }) => !already.includes(id))) {
    if (!scopes.has(label.teamId))
      throw refused(`LabelIds for incorrect team: the label "${label.name}" belongs to another team.`);
    if (label.isGroup) throw refused(`The label "${label.name}" is a group, which cannot be applied.`);
    if (label.retiredAt) throw refused(`The label "${label.name}" is retired.`);
    const rival = labels.find(
      ({ id, parentId }) => parentId !== null && parentId === label.parentId && id !== label.id,
    );
    if (rival && (await session.read.get(table, rival.parentId as string)).groupType !== "multiSelect") {
      throw refused(`LabelIds not exclusive child labels: "${label.name}" and "${rival.name}" are in one group.`);
    }
  }
}

const carrying =
  (labelIds: string[]): RowSql =>
  (row, statement) =>
    `${row}."labelIds" ?| ${statement.array(labelIds)}`;

async function checkPlace({ read }: Session, table: LabelTable, label: Values<LabelTable>): Promise<void> {
  const [teamId, parentId] = [label.teamId ?? null, label.parentId ?? null];
  if (parentId) {
    const group = await read.get(table, parentId);
    if (!group.isGroup || group.id === label.id) throw refused("A label's parent must be a label group.");
    if (label.isGroup) throw refused("Label groups cannot be nested.");
    if (group.teamId !== teamId) throw refused("A label and its group must belong to the same team.");
  }
  const all = await read.where(table, {});
  requireFreeName(
    table,
    label,
    all.filter((other) => !teamId || !other.teamId || other.teamId === teamId),
  );
}

async function update(session: Session, table: LabelTable, label: Label, values: Values<LabelTable>): Promise<Label> {
  const { read, write, viewer } = session;
  const next = { ...label, ...values };
  if (next.name !== label.name || next.parentId !== label.parentId) await checkPlace(session, table, next);
  if (next.isGroup !== label.isGroup) {
    const used =
      next.parentId ||
      (await read.exists(table, { parentId: label.id })) ||
      (await read.exists(LABELLED[table], carrying([label.id])));
    if (used) throw refused("Only an unused label with no parent or children can become a group, or stop being one.");
  }
  const retirement = { retiredAt: next.retiredAt, retiredById: next.retiredAt && viewer.id };
  if (next.retiredAt === label.retiredAt) return write.update(table, label, values);
  await write.updateAll(table, { parentId: label.id }, retirement);
  return write.update(table, label, values, { retiredById: retirement.retiredById });
}

async function remove(session: Session, table: LabelTable, label: Label): Promise<Label> {
  const { read, write, now } = session;
  const children = (await read.where(table, { parentId: label.id })).map(({ id }) => id);
  const ids = [label.id, ...children];
  await write.updateAll(table, { id: children }, { archivedAt: now });
  await write.updateAll(LABELLED[table], carrying(ids), {
    labelIds: (row, statement) => `${row}."labelIds" - ${statement.array(ids)}`,
  });
  if (table === "issue_labels") await write.remove("issue_label_issue_association", { issue_label_id: ids }, "effect");
  return archive(session, table, label);
}

function labelMutations(table: LabelTable, name: string): Operations {
  const inputs = "name description color isGroup groupType parentId retiredAt";
  return {
    [`${name}Create`]: creates(table, { inputs: `id teamId ${inputs}`, rules: RULES }, async (values, session) => {
      await checkPlace(session, table, values);
      const color = values.parentId ? (await session.read.get(table, values.parentId)).color : "#4EA7FC";
      const { id: creatorId, organizationId } = session.viewer;
      return session.write.create(table, { color, ...values, creatorId, organizationId });
    }),
    [`${name}Update`]: updates(table, { inputs, rules: RULES }, (label, values, session) =>
      update(session, table, label, values),
    ),
    [`${name}Retire`]: onRow(table, (label, session) =>
      update(session, table, label, { retiredAt: label.retiredAt ?? session.now }),
    ),
    [`${name}Restore`]: onRow(table, (label, session) => update(session, table, label, { retiredAt: null })),
    [`${name}Delete`]: onRow(table, (label, session) => remove(session, table, label)),
  };
}

export const queries: Operations = {
  issueLabel: one("issue_labels"),
  issueLabels: list("issue_labels"),
  projectLabel: one("project_labels"),
  projectLabels: list("project_labels"),
};

export const mutations: Operations = {
  ...labelMutations("issue_labels", "issueLabel"),
  ...labelMutations("project_labels", "projectLabel"),
};
