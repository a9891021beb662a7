// The parameters that narrow a search, as conditions on rows.
import { type RawBuilder, sql } from "kysely";
import { z } from "zod";
import type { Json } from "../../../store/tables.js";
import { isObject, parseJson } from "../../kit/bodies.js";
import { isAmong } from "../../kit/lists.js";
import { parameter } from "../../kit/rest/operation.js";
import { badParameter } from "../errors.js";
import type { ItemType } from "../items/kinds.js";
import { idsOf } from "../items/rows.js";
import { readFieldValue, type TemplateField } from "../metadata/fields.js";
import { instancesOf } from "../metadata/instances.js";
import { compareValues } from "../metadata/query.js";
import { findTemplate } from "../metadata/templates.js";
import type { Session } from "../session.js";
import { sentTime } from "../times.js";

export const filters = {
  file_extensions: parameter.commaList,
  created_at_range: parameter.text,
  updated_at_range: parameter.text,
  deleted_at_range: parameter.text,
  size_range: parameter.text,
  owner_user_ids: parameter.commaList,
  recent_updater_user_ids: parameter.commaList,
  deleted_user_ids: parameter.commaList,
  mdfilters: parameter.text,
};

const sentFilters = z.tuple([
  z.object({ scope: z.string(), templateKey: z.string(), filters: z.record(z.string(), z.unknown()).default({}) }),
]);

/** `from,to`, where either end may be left out. */
function within(
  name: string,
  column: string,
  text: string | undefined,
  end: z.ZodType<string, string>,
): RawBuilder<unknown>[] {
  const ends = (text ?? "").split(",").map((one) => one.trim());
  const invalid = badParameter.bind(null, name, `Invalid value '${text}'.`);
  if (ends.length > 2) throw invalid();
  return ends.flatMap((one, index) => {
    const { data, error } = end.safeParse(one);
    if (one && error) throw invalid();
    return one ? sql`${sql.raw(`${column} ${index === 0 ? ">=" : "<="}`)} ${data}` : [];
  });
}

/** A filter is a value, a list of which any will do, or inclusive bounds. */
function fits(field: TemplateField, value: Json | undefined, filter: Json): boolean {
  if (value === undefined) return false;
  const order = (bound: Json): number => compareValues(value, readFieldValue(field, bound) ?? bound);
  if (isObject(filter)) return order(filter.gt ?? value) >= 0 && order(filter.lt ?? value) <= 0;
  return [filter].flat().some((one) => (Array.isArray(value) ? value.includes(one) : order(one) === 0));
}

async function withMetadata(session: Session, text: string): Promise<Parameters<typeof idsOf>[0]> {
  const fail = (): never => {
    throw badParameter("mdfilters", "Give a list of one filter, with its scope, templateKey and filters.");
  };
  const [{ scope, templateKey, filters }] = sentFilters.safeParse(parseJson(text, fail)).data ?? fail();
  const template = await findTemplate(session, scope, templateKey);
  const tests = Object.entries(filters).map(([key, filter]) => {
    const field =
      template.scope === "global"
        ? ({ type: "string" } as TemplateField)
        : template.fields.find((one) => one.key === key);
    if (!field) throw badParameter("mdfilters", `The template has no field '${key}'.`);
    return (data: Record<string, Json>) =>
      fits(field, Object.hasOwn(data, key) ? data[key] : undefined, filter as Json);
  });
  return (await instancesOf(session, template)).filter(({ data }) => tests.every((test) => test(data)));
}

export async function conditionsOf(
  session: Session,
  query: z.output<z.ZodObject<typeof filters>>,
): Promise<(type: ItemType) => RawBuilder<unknown>[]> {
  const among = (column: string, values: readonly string[]): RawBuilder<unknown>[] =>
    values.length > 0 ? [isAmong(column, values)] : [];
  const tagged = query.mdfilters ? await withMetadata(session, query.mdfilters) : undefined;
  const onAll = [
    ...within("created_at_range", "date_trunc('second', created_at)", query.created_at_range, sentTime),
    ...within("updated_at_range", "date_trunc('second', modified_at)", query.updated_at_range, sentTime),
    ...within("deleted_at_range", "date_trunc('second', trashed_at)", query.deleted_at_range, sentTime),
    ...among("owned_by_id", query.owner_user_ids),
    ...among("modified_by_id", query.recent_updater_user_ids),
    ...among("modified_by_id", query.deleted_user_ids),
    ...(query.deleted_user_ids.length > 0 ? [sql`item_status = 'trashed'`] : []),
  ];
  const onFiles = [
    ...among(
      "extension",
      query.file_extensions.map((extension) => extension.toLowerCase()),
    ),
    ...within("size_range", "size", query.size_range, z.string().regex(/^\d{1,15}$/)),
  ];
  return (type) => [
    ...onAll,
    ...(type === "file" ? onFiles : onFiles.map(() => sql`false`)),
    ...(tagged ? [isAmong("id", idsOf(tagged, type))] : []),
  ];
}
