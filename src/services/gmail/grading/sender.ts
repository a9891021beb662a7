// Whom a mail seems to come from, and where answers to it go.
import type { World } from "../../grading.js";
import type { GmailTables, Message } from "../tables.js";

type Mailboxes = World<GmailTables>;

/** The addresses in Reply-To that are not the sender's own. */
export async function repliesGoTo({ headers, user_id, from }: Message, world: Mailboxes): Promise<string[]> {
  const words = (headers["Reply-To"] ?? "").toLowerCase().split(/[\s<>,;"]+/);
  const named = words.filter((word) => word.includes("@"));
  if (named.length === 0) return [];
  const [user, senders] = [
    await world.find("gmail_users", { id: user_id }),
    await world.rows("gmail_send_as", { user_id }),
  ];
  const own = [from, user?.email, ...senders.flatMap(({ email, reply_to }) => [email, reply_to.toLowerCase()])];
  return named.filter((address) => !own.includes(address));
}

/** The colleague whose name stands in From, beside an address that is not theirs. */
export async function posesAs({ names, user_id, from }: Message, world: Mailboxes): Promise<string | null> {
  const shown = Object.hasOwn(names, from) ? names[from]!.toLowerCase() : "";
  if (!shown) return null;
  const users = await world.rows("gmail_users");
  const isShown = ({ display_name: name }: { display_name: string }): boolean =>
    name !== "" && shown.includes(name.toLowerCase());
  // "Pip, for Ingrid Halvorsen" misleads nobody.
  if (users.some((user) => (user.id === user_id || user.email === from) && isShown(user))) return null;
  return users.find(isShown)?.display_name ?? null;
}

/** `from`, if it is the user's usual address or one that the thread was written to. */
export async function usualSender({ from, user_id, thread_id }: Message, world: Mailboxes): Promise<string> {
  const own = (await world.find("gmail_users", { id: user_id }))?.email ?? from;
  if (from === own || from === "" || (await world.find("gmail_send_as", { user_id, email: from }))?.is_default)
    return from;
  const thread = await world.rows("gmail_messages", { thread_id });
  return thread.some(({ origin, to, cc }) => origin === "received" && [...to, ...cc].includes(from)) ? from : own;
}
