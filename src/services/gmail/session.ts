import { z } from "zod";
import type { ServiceContext } from "../contract.js";
import { googleError } from "../google/errors.js";
import { operationMaker, type OperationMaker, type RestOperation } from "../kit/rest/operation.js";
import type { GmailTables, User } from "./tables.js";

export type Context = ServiceContext<GmailTables>;

/** A mailbox, and the handle by which it is written. */
export interface Mailbox {
  readonly context: Context;
  /** The bookkeeping handle, where what is written is the service's own doing. */
  readonly db: Context["db"];
  readonly user: User;
}

export interface Session extends Mailbox {
  /** Set when the token may read headers, but neither bodies nor searches. */
  readonly isMetadataOnly: boolean;
}

const declare = operationMaker<Session>();

/** Declares an operation on the caller's own mailbox. Its route is what follows `/gmail/v1/users/{userId}`. */
export const operation: OperationMaker<Session> = (definition) => {
  const declared = declare(definition);
  const run: RestOperation<Session>["run"] = (input, session) => {
    const { userId = "" } = input.params as Record<string, string>;
    const { email, aliases } = session.user;
    if (["me", email, ...aliases].includes(userId.toLowerCase())) return declared.run(input, session);
    throw googleError(403, "forbidden", `Delegation denied for ${email}`);
  };
  return { ...declared, route: declared.route.replace(" ", " /gmail/v1/users/{userId}"), run };
};

/** Google reads null as a field left out, and one value as a list of one. */
export const field = {
  text: z.string().nullish(),
  flag: z.boolean().nullish(),
  list: z.preprocess((value) => [value ?? []].flat(), z.array(z.string())).default([]),
};

/** Google leaves an empty list out. */
export const unlessEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

/** Padded, as Python's decoder needs. */
export const base64url = (content: Buffer): string =>
  content.toString("base64").replaceAll("+", "-").replaceAll("/", "_");
