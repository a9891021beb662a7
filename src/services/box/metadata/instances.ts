import { sql } from "kysely";
import type { JsonObject } from "../../kit/bodies.js";
import { groupBy, isAmong } from "../../kit/lists.js";
import { derivedUuid } from "../ids.js";
import type { Item } from "../items/find.js";
import { keyOf, type Session } from "../session.js";
import type { BoxRow } from "../tables.js";
import { fullScope, plainScope, type Template } from "./templates.js";

export type Instance = BoxRow<"box_metadata">;

export const ownerOf = ({ item_type, item_id }: Instance): string => keyOf({ type: item_type, id: item_id });
export const instanceId = (instance: Instance): string =>
  derivedUuid(ownerOf(instance), instance.scope, instance.template_key);

export function showInstance(instance: Instance, item: Item): JsonObject {
  const { scope, template_key: key } = instance;
  return {
    ...instance.data,
    $id: instanceId(instance),
    $type: scope === "global" ? key : `${key}-${derivedUuid("template", key)}`,
    $parent: `${item.type}_${item.id}`,
    $template: key,
    $scope: fullScope(scope),
    $version: instance.version,
    $typeVersion: 0,
    $canEdit: item.rights.has("edit"),
  };
}

/** An outsider sees none of the enterprise's templates. */
export async function instancesOn({ db, user }: Session, items: readonly Item[]): Promise<Map<string, Instance[]>> {
  const ids = items.filter(({ rights }) => rights.has("preview")).map(({ id }) => id);
  const rows = await db
    .selectFrom("box_metadata")
    .selectAll()
    .where(isAmong("item_id", ids))
    .orderBy(sql`scope, template_key`)
    .execute();
  return groupBy(
    rows.filter(({ scope }) => scope === "global" || !user.is_external),
    ownerOf,
  );
}

export function instancesOf({ db }: Session, { scope, template_key }: Template): Promise<Instance[]> {
  const all = db
    .selectFrom("box_metadata")
    .selectAll()
    .where("scope", "=", scope)
    .where("template_key", "=", template_key);
  return all.orderBy(sql`item_type, item_id`).execute();
}

export const isInstance = ({ item_type, item_id, scope, template_key }: Instance): ReturnType<typeof sql<boolean>> =>
  sql`(item_id, item_type, scope, template_key) = (${item_id}, ${item_type}, ${scope}, ${template_key})`;

/** For `fields` such as `metadata.enterprise.contract`, which may go on to name one of the template's fields. */
export async function metadataAsked(
  session: Session,
  items: readonly Item[],
  fields: readonly string[],
): Promise<(item: Item) => JsonObject> {
  const asked = fields.map((field) => field.split(".")).filter((parts) => parts[0] === "metadata" && parts.length > 2);
  if (asked.length === 0) return () => ({});
  const instances = await instancesOn(session, items);
  return (item) => {
    const scopes = new Map<string, JsonObject>();
    for (const instance of instances.get(keyOf(item)) ?? []) {
      const wanted = asked.filter(
        ([, scope, key]) => plainScope(scope!) === instance.scope && key === instance.template_key,
      );
      if (wanted.length === 0) continue;
      const isWanted = (name: string): boolean =>
        name.startsWith("$") || wanted.some(([, , , field = name]) => field === name);
      const shown = Object.fromEntries(Object.entries(showInstance(instance, item)).filter(([name]) => isWanted(name)));
      const scope = wanted[0]![1]!;
      scopes.set(scope, { ...scopes.get(scope), [instance.template_key]: shown });
    }
    return { metadata: scopes.size > 0 ? Object.fromEntries(scopes) : null };
  };
}
