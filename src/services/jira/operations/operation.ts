import { z } from "zod";
import type { WireRequest } from "../../contract.js";
import { operationMaker, type OperationMaker } from "../../kit/rest/operation.js";
import { linkedPage, pageOf, type PageQuery } from "../paging.js";
import type { Session } from "../session.js";
import { LONGEST_NAME, LONGEST_TEXT } from "../vocabulary.js";
import { addressOf } from "../wire/urls.js";

/** Declares an operation by its whole path. */
export const operation = operationMaker<Session>();

const below =
  (prefix: string): OperationMaker<Session> =>
  (definition) => {
    const declared = operation(definition);
    return { ...declared, route: declared.route.replace(" ", ` ${prefix}`) };
  };

/** Declares an operation of versions 2 and 3. */
export const platform = below("/rest/api/3");
export const agile = below("/rest/agile/1.0");

export const READ = ["read:jira-work"];
export const READ_USERS = ["read:jira-user"];
export const MANAGE_PROJECT = ["manage:jira-project"];
export const MANAGE_SITE = ["manage:jira-configuration"];

// Jira's JSON reader turns numbers and text into each other.
export const idText = z.union([z.string(), z.number()]).transform(String);
export const whole = z.union([
  z.int(),
  z
    .string()
    .regex(/^-?\d{1,15}$/)
    .transform(Number),
]);
export const truth = z.union([z.boolean(), z.stringbool()]);
export const name = z.string().trim().max(LONGEST_NAME);
export const prose = z.string().max(LONGEST_TEXT);
/** A list, or its members with commas between. */
export const words = z
  .union([z.array(z.string()), z.string()])
  .nullish()
  .transform((given) => [given ?? []].flat().flatMap((text) => text.split(",").flatMap((word) => word.trim() || [])));

/** A page of `values`, with links. */
export function valuesPage<Item>(
  { request, query }: { request: WireRequest; query: PageQuery },
  items: readonly Item[],
  show: (item: Item) => unknown,
  usual?: number,
  most?: number,
): object {
  return linkedPage({ ...addressOf(request), url: request.url }, pageOf(items, query, usual, most), show);
}

/** The values that a request gave, for an UPDATE. */
export const given = <Values extends object>(
  values: Values,
): { [Name in keyof Values]?: Exclude<Values[Name], undefined> } =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as never;
