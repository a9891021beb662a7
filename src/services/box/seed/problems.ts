// What the core's checks of types and references cannot see, and an operation would stumble over.
import { z } from "zod";
import type { Row } from "../../../store/tables.js";
import type { SeedContext } from "../../contract.js";
import { indexBy } from "../../kit/lists.js";
import { ROOT } from "../ids.js";
import { ITEM_TYPES, KINDS } from "../items/kinds.js";
import { ACCESS_LEVELS } from "../items/link.js";
import { nameProblem } from "../items/names.js";
import { ROLES } from "../items/roles.js";
import { LIMITS } from "../limits.js";
import { readFieldValue, type TemplateField, templateField } from "../metadata/fields.js";
import type { Given } from "./shorthand.js";
import type { GivenItem, Tree } from "./tree.js";

const STATUSES = ["active", "trashed"];
const CHOICES: Partial<Record<keyof Given, Record<string, readonly string[]>>> = {
  box_users: {
    role: ["admin", "coadmin", "user"],
    status: ["active", "inactive", "cannot_delete_edit", "cannot_delete_edit_upload", "deleted"],
  },
  box_tokens: { kind: ["access", "refresh", "client_secret"] },
  box_group_memberships: { role: ["member", "admin"] },
  box_folders: { item_status: STATUSES },
  box_files: { item_status: STATUSES },
  box_web_links: { item_status: STATUSES },
  box_comments: { item_type: ["file", "comment"] },
  box_tasks: { action: ["review", "complete"], completion_rule: ["all_assignees", "any_assignee"] },
  box_task_assignments: { resolution_state: ["incomplete", "completed", "approved", "rejected"] },
  box_collaborations: {
    role: ROLES,
    status: ["accepted", "pending", "rejected"],
    accessible_by_type: ["user", "group"],
  },
  box_metadata: { scope: ["enterprise", "global"] },
};

const storedLink = z.object({ access: z.enum(ACCESS_LEVELS), url: z.string(), unshared_at: z.string().nullish() });

type Problem = readonly [column: string, cause: string] | false | undefined;

function itemProblem(row: GivenItem, type: string, tree: Tree): Problem {
  if (type === "folder" && row.id === ROOT) return Boolean(row.parent_id) && ["parent_id", "the root has no parent"];
  if (row.name !== undefined && type !== "web_link" && nameProblem(row.name)) {
    return [
      "name",
      "must have 1 to 255 characters, no slash, backslash or control character, and no space at either end",
    ];
  }
  if (tree.twinOf(row)) return ["name", `${JSON.stringify(row.name)} is in this folder twice; names ignore case`];
  if (tree.above(row).length > LIMITS.folderDepth)
    return ["parent_id", `leads round in a circle, or more than ${LIMITS.folderDepth} folders deep`];
  return (
    Boolean(row.shared_link) &&
    !storedLink.safeParse(row.shared_link).success && [
      "shared_link",
      `its access must be one of ${ACCESS_LEVELS.join(", ")}`,
    ]
  );
}

export function problemsIn(rows: Given, tree: Tree, seed: SeedContext): string[] {
  const problems: string[] = [];
  function check<Name extends keyof Given>(name: Name, problemOf: (row: Given[Name][number]) => Problem): void {
    for (const [index, row] of rows[name].entries()) {
      const problem = !seed.template?.has(row) && problemOf(row);
      if (problem) problems.push(`${name}[${index}].${problem[0]}: ${problem[1]}`);
    }
  }

  for (const [name, columns] of Object.entries(CHOICES)) {
    for (const [column, choices] of Object.entries(columns)) {
      const isChoice = (row: Row): boolean => row[column] === undefined || choices.includes(row[column] as string);
      check(name as keyof Given, (row) => !isChoice(row as Row) && [column, `must be one of ${choices.join(", ")}`]);
    }
  }
  for (const type of ITEM_TYPES) check(KINDS[type].table, (row) => itemProblem(row, type, tree));
  check(
    "box_files",
    ({ version_number = "1" }) => !/^\d{1,9}$/.test(version_number) && ["version_number", "must be a whole number"],
  );

  const idsIn = (name: "box_hubs" | "box_users" | "box_groups") => new Set(rows[name].map(({ id }) => id));
  const [hubs, invitees] = [idsIn("box_hubs"), { user: idsIn("box_users"), group: idsIn("box_groups") }];
  const dangling = ({ item_type, item_id }: { item_type?: string; item_id?: string }): Problem =>
    (!tree.withId(item_type, item_id) || item_id === ROOT) && [
      "item_id",
      `no item has the id ${JSON.stringify(item_id)}`,
    ];
  check("box_hub_items", dangling);
  check("box_collaborations", (row) => !(row.item_type === "hubs" && hubs.has(row.item_id)) && dangling(row));
  check("box_collaborations", ({ accessible_by_type: type, accessible_by_id: id, login }) => {
    const isKnown = id ? invitees[type === "group" ? type : "user"].has(id) : type === "user" && login;
    return (
      !isKnown && [
        "accessible_by_id",
        `no user or group is ${JSON.stringify(id)}; for an outsider with no account, give login`,
      ]
    );
  });

  check("box_metadata_templates", ({ fields = [] }) => {
    const issue = z.array(templateField).safeParse(fields).error?.issues[0];
    return issue && ["fields", `${issue.path.join(".")}: ${issue.message}`];
  });
  if (problems.length > 0) return problems;
  const templates = indexBy(rows.box_metadata_templates, ({ template_key }) => template_key);
  check("box_metadata", dangling);
  check("box_metadata", ({ scope, template_key: key, data = {} }) => {
    if (scope === "global" ? key !== "properties" : !templates.has(key))
      return ["template_key", `no template has the key ${JSON.stringify(key)}`];
    for (const [name, value] of Object.entries(data)) {
      const field =
        scope === "global" ? { type: "string" } : templates.get(key)!.fields?.find((one) => one.key === name);
      const kept = field && readFieldValue(field as TemplateField, value);
      if (kept === undefined)
        return [
          "data",
          field ? `${name} is not a value of this ${field.type as string} field` : `the template has no field ${name}`,
        ];
      data[name] = kept;
    }
    return undefined;
  });
  return problems;
}
