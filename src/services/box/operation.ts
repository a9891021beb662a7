import { z } from "zod";
import { operationMaker } from "../kit/rest/operation.js";
import type { Session } from "./session.js";

export const operation = operationMaker<Session>();

/** As an operation's `scopes`: it needs no token. */
export const PUBLIC: readonly string[] = [];

/** Box takes a number for an id too. */
export const sentId = z.union([z.string().min(1).max(255), z.int().transform(String)]);
export const reference = z.object({ id: sentId });

/** The entries of `wanted` that are given and differ from the row's, so that a PUT changes only what it names. */
export function changesTo<Row extends object>(
  row: Row,
  wanted: { [Name in keyof Row]?: Row[Name] | undefined },
): Partial<Row> {
  const differs = ([name, value]: [string, unknown]): boolean =>
    value !== undefined && JSON.stringify(value) !== JSON.stringify(row[name as keyof Row]);
  return Object.fromEntries(Object.entries(wanted).filter(differs)) as Partial<Row>;
}

export const isEmpty = (changes: object): boolean => Object.keys(changes).length === 0;
