import { SEED_TIME, type SeedContext } from "../../contract.js";
import type { JsonObject } from "../../kit/bodies.js";
import { groupBy, indexBy } from "../../kit/lists.js";
import type { Row, Table } from "../../../store/tables.js";
import { derivedId, derivedUuid, favoritesOf } from "../ids.js";
import { ITEM_TYPES, type ItemRow, KINDS, miniItem } from "../items/kinds.js";
import { withoutTags } from "../mentions.js";
import { tables } from "../tables.js";
import { isDone } from "../task-state.js";
import { positionAt } from "../times.js";
import { completeContents } from "./contents.js";
import { problemsIn } from "./problems.js";
import { type Given, seedShorthand } from "./shorthand.js";
import { Tree } from "./tree.js";

type Name = keyof Given;

const USER_COLUMNS = Object.entries<Table>(tables).flatMap(([name, { columns }]) =>
  Object.keys(columns).flatMap((column) =>
    columns[column]!.references === "box_users" ? [[name as Name, column] as const] : [],
  ),
);

/** Gives ids by content. Rows that say the same get different ones. */
function identify<Item extends { id?: string }>(rows: readonly Item[], keyOf: (row: Item) => unknown[]): void {
  const taken = new Set(rows.map(({ id }) => id));
  for (const row of rows) {
    for (let twins = 0; row.id === undefined; twins++) {
      const id = derivedId(...keyOf(row), twins);
      if (!taken.has(id)) taken.add((row.id = id));
    }
  }
}

/** Wherever a user's id is wanted their login will do, and for a group's id its name. */
function completePeople(rows: Given): void {
  for (const user of rows.box_users) {
    user.login ??= `${(user.name ?? "user").toLowerCase().replace(/\s+/g, ".")}@example.com`;
    user.name ??= user.login.split("@")[0];
    user.id ??= derivedId("user", user.login.toLowerCase());
  }
  for (const group of rows.box_groups) group.id ??= derivedId("group", group.name);
  const users = indexBy(rows.box_users, ({ id }) => id);
  const groups = indexBy(rows.box_groups, ({ id }) => id);
  for (const user of rows.box_users)
    if (!users.has(user.login!.toLowerCase())) users.set(user.login!.toLowerCase(), user);
  for (const group of rows.box_groups) if (!groups.has(group.name)) groups.set(group.name, group);
  const userAt = (text: string | null | undefined) =>
    text ? (users.get(text) ?? users.get(text.toLowerCase())) : undefined;

  for (const [name, column] of USER_COLUMNS) {
    for (const row of rows[name] as Row[])
      if (row[column]) row[column] = userAt(row[column] as string)?.id ?? row[column];
  }
  for (const row of rows.box_group_memberships) row.group_id = groups.get(row.group_id)?.id ?? row.group_id;
  identify(rows.box_group_memberships, (row) => ["membership", row.group_id, row.user_id]);
  for (const row of rows.box_collaborations) {
    const user =
      row.accessible_by_type === "group"
        ? undefined
        : userAt(row.accessible_by_id === undefined ? row.login : row.accessible_by_id);
    const group = user || !row.accessible_by_id ? undefined : groups.get(row.accessible_by_id);
    row.accessible_by_type ??= group ? "group" : "user";
    row.accessible_by_id = (user ?? group)?.id ?? row.accessible_by_id ?? null;
    row.login ??= user?.login ?? null;
    row.status ??= row.accessible_by_id ? "accepted" : "pending";
  }
  for (const type of ITEM_TYPES) {
    for (const row of rows[KINDS[type].table]) {
      if (row.collections?.length)
        row.collections = row.collections.map((one) => (userAt(one) ? favoritesOf(userAt(one)!.id!) : one));
    }
  }
}

/** Reads each `item` path into the columns that it stands for. */
function resolveItems(rows: Given, tree: Tree): string[] {
  const names = Object.keys(seedShorthand).filter((name) => "item" in seedShorthand[name as "box_tasks"]) as Name[];
  return names.flatMap((name) =>
    (rows[name] as Row[]).flatMap((row, index) => {
      const found = typeof row.item === "string" ? tree.at(row.item) : null;
      if (found === undefined) return `${name}[${index}].item: no item has the path ${JSON.stringify(row.item)}`;
      if (name === "box_file_versions") row.file_id ??= found?.row.id ?? null;
      else if (found) Object.assign(row, { item_id: found.row.id, item_type: found.type });
      else if (name !== "box_comments" && row.item_type === undefined) {
        row.item_type = ITEM_TYPES.find((type) => tree.withId(type, row.item_id as string)) ?? "hubs";
      }
      return [];
    }),
  );
}

function completeDiscussion(rows: Given, tree: Tree): void {
  const comments = indexBy(rows.box_comments, ({ id }) => id);
  for (const comment of rows.box_comments) {
    comment.item_id ??= comment.file_id;
    comment.item_type ??= !tree.withId("file", comment.item_id) && comments.has(comment.item_id) ? "comment" : "file";
    comment.is_reply_comment ??= comment.item_type === "comment";
    if (comment.item_type === "file") comment.file_id ??= comment.item_id;
  }
  for (const comment of rows.box_comments) {
    comment.file_id ??= comments.get(comment.item_id)?.file_id;
    const file = tree.withId("file", comment.file_id);
    if (comment.tagged_message) comment.message ??= withoutTags(comment.tagged_message);
    comment.created_by_id ??= file?.owned_by_id;
    comment.created_at ??= file?.modified_at ?? SEED_TIME;
    comment.modified_at ??= comment.created_at;
  }
  identify(rows.box_comments, (row) => ["comment", row.item_id, row.message]);

  identify(rows.box_tasks, (row) => ["task", row.item_id, row.message]);
  const assignments = groupBy(rows.box_task_assignments, ({ task_id }) => task_id);
  for (const task of rows.box_tasks) {
    const file = tree.withId("file", task.item_id);
    task.created_by_id ??= file?.owned_by_id;
    task.created_at ??= file?.modified_at ?? SEED_TIME;
    task.is_completed ??= isDone(task, assignments.get(task.id) ?? []);
    for (const assignment of assignments.get(task.id) ?? []) {
      assignment.assigned_by_id ??= task.created_by_id;
      assignment.assigned_at ??= task.created_at;
      if ((assignment.resolution_state ?? "incomplete") !== "incomplete")
        assignment.completed_at ??= assignment.assigned_at;
    }
  }
  identify(rows.box_task_assignments, (row) => ["assignment", row.task_id, row.assigned_to_id]);
}

function completeSharing(rows: Given, tree: Tree): void {
  identify(rows.box_hubs, (row) => ["hub", row.title]);
  const hubs = indexBy(rows.box_hubs, ({ id }) => id);
  for (const hub of rows.box_hubs) {
    hub.created_by_id ??= tree.withId("folder", "0")!.owned_by_id;
    hub.updated_by_id ??= hub.created_by_id ?? null;
    hub.updated_at ??= hub.created_at ?? SEED_TIME;
    if (!hubs.has(hub.title)) hubs.set(hub.title, hub);
  }
  for (const entry of rows.box_hub_items) {
    const hub = hubs.get(entry.hub_id);
    entry.hub_id = hub?.id ?? entry.hub_id;
    entry.item_name ??= tree.withId(entry.item_type, entry.item_id)?.name ?? "";
    entry.added_by_id ??= hub?.created_by_id;
  }
  identify(rows.box_hub_items, (row) => ["hub item", row.hub_id, row.item_id]);
  for (const row of rows.box_collaborations) {
    const hub = row.item_type === "hubs" ? hubs.get(row.item_id) : undefined;
    const item = tree.withId(row.item_type, row.item_id);
    row.item_id = hub?.id ?? row.item_id;
    row.created_by_id ??= item?.owned_by_id ?? hub?.created_by_id;
    row.created_at ??= item?.created_at ?? hub?.created_at ?? SEED_TIME;
    row.modified_at ??= row.created_at;
    if (row.status === "accepted") row.acknowledged_at ??= row.created_at;
  }
  identify(rows.box_collaborations, (row) => ["collaboration", row.item_id, row.accessible_by_id ?? row.login]);
}

function completeMetadata(rows: Given): void {
  for (const template of rows.box_metadata_templates) {
    template.id ??= derivedUuid("template", template.template_key);
    template.display_name ??= template.template_key;
    template.fields = template.fields?.map((field): JsonObject => {
      const options =
        Array.isArray(field.options) && field.options.map((key) => (typeof key === "string" ? { key } : key));
      return {
        type: options ? "enum" : "string",
        displayName: field.key ?? null,
        hidden: false,
        ...field,
        ...(options && { options }),
      };
    });
  }
  for (const instance of rows.box_metadata)
    instance.scope ??= instance.template_key === "properties" ? "global" : "enterprise";
}

function completeEvents(rows: Given, tree: Tree): void {
  const taken = new Set(rows.box_events.map(({ position }) => position));
  for (const event of rows.box_events) {
    const item = tree.withId(event.item_type, event.item_id);
    event.created_at ??= item?.modified_at ?? SEED_TIME;
    event.created_by_id ??= item?.owned_by_id;
    if (item) event.source ??= miniItem({ ...item, type: event.item_type } as ItemRow);
    for (let position = positionAt(event.created_at); event.position === undefined; position++) {
      if (!taken.has(position)) taken.add((event.position = position));
    }
  }
}

export function completeSeed(rows: Given, seed: SeedContext): string[] {
  completePeople(rows);
  const staff = rows.box_users.filter(({ is_external }) => !is_external);
  if (staff.length === 0) return ["box_users: needs a user, to own All Files"];
  const tree = new Tree(rows, (staff.find(({ role }) => role === "admin") ?? staff[0]!).id);
  const unresolved = resolveItems(rows, tree);
  completeContents(rows, seed);
  completeDiscussion(rows, tree);
  completeSharing(rows, tree);
  completeMetadata(rows);
  completeEvents(rows, tree);
  return unresolved.length > 0 ? unresolved : problemsIn(rows, tree, seed);
}
