import type { Message } from "../messages/select.js";
import type { View } from "../session.js";
import type { SlackRow, SlackTables } from "../tables.js";

export type Channel = SlackRow<"channels">;

/** A row at both ends of one request. */
export interface RowChange<Name extends keyof SlackTables> {
  readonly before: SlackRow<Name> | null;
  readonly after: SlackRow<Name> | null;
}

/** What is known around one request's changes. */
export interface Scene extends View {
  /** Who made the request. */
  readonly actorId: string;
  /** The `ts` of the request's time. */
  readonly ts: string;
  /** Those that the changes touch, as they are now. */
  readonly channels: ReadonlyMap<string, Channel>;
  readonly messages: ReadonlyMap<string, Message>;
  /** By user id, for the messages that were deleted. */
  readonly bots: ReadonlyMap<string, Message["bot"]>;
  /** By the id of a file that was deleted, its conversations. */
  readonly sharedIn: ReadonlyMap<string, readonly string[]>;
  isMember(userId: string, channelId: string): boolean;
}

/** An event before its wrapper. */
export interface Happening {
  readonly channelId: string;
  readonly event: { readonly type: string; readonly [field: string]: unknown };
  /** A narrower name to subscribe to. */
  readonly alias?: string;
  /** Who hears of it, if not the conversation's members. */
  readonly heardBy?: (userId: string, isMember: boolean) => boolean;
}

export const isDirect = ({ is_dm, is_gc }: Channel): boolean => is_dm || is_gc;
