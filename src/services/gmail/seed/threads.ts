// Finds what a seeded message answers, and the thread of each copy. Messages are added oldest first.
import { baseSubject, LONGEST_THREAD, REPLY_PREFIX } from "../identifiers.js";
import type { Message } from "../tables.js";
import type { Prepared } from "./content.js";

/** How far back a subject is followed, which bounds the cost of a subject that thousands of messages share. */
const NEAREST = 200;

const peopleOf = ({ from, to, cc }: Prepared): string[] => [from, ...to, ...cc];

function push<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

export class Threads {
  private readonly bySubject = new Map<string, Message[]>();
  private readonly copies = new Map<string, Message[]>();
  private readonly sizes = new Map<string, number>();

  add(message: Message): void {
    if (message.origin !== "draft") push(this.bySubject, baseSubject(message.subject), message);
    push(this.copies, message.message_id, message);
    this.sizes.set(message.thread_id, (this.sizes.get(message.thread_id) ?? 0) + 1);
  }

  /** A subject that begins with "Re:" answers the latest earlier message of that subject which its sender took part in. */
  link(reply: Prepared): void {
    if (reply.references.length > 0 || reply.raw !== null) return;
    const answers = reply.in_reply_to === null && /^re/i.test(REPLY_PREFIX.exec(reply.subject)?.[0].trim() ?? "");
    const earlier = answers
      ? (this.bySubject.get(baseSubject(reply.subject)) ?? []).slice(-NEAREST).filter(({ date }) => date <= reply.date)
      : [];
    const own = earlier.filter((message) => peopleOf(message).includes(reply.from));
    const candidates =
      own.length > 0
        ? own
        : earlier.filter((message) => reply.to.some((address) => peopleOf(message).includes(address)));
    const parent =
      this.copies.get(reply.in_reply_to ?? "")?.[0] ??
      candidates.toSorted((a, b) => a.date.localeCompare(b.date)).at(-1);
    reply.in_reply_to ??= parent?.message_id ?? null;
    if (reply.in_reply_to) reply.references = [...(parent?.references.slice(-20) ?? []), reply.in_reply_to];
  }

  threadIn(userId: string, reply: Prepared): string | undefined {
    const subject = baseSubject(reply.subject);
    const parents = [reply.in_reply_to ?? "", ...reply.references.toReversed()].flatMap(
      (id) => this.copies.get(id) ?? [],
    );
    const parent = parents.find((copy) => copy.user_id === userId && baseSubject(copy.subject) === subject);
    return parent && this.sizes.get(parent.thread_id)! < LONGEST_THREAD ? parent.thread_id : undefined;
  }
}
