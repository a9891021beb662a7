// Plants a task's facts in the assistant's mailbox.
import { seededLabelId } from "../../../services/gmail/seed/messages.js";
import type { WrittenCall } from "../../../services/written-call.js";
import { shopTalk } from "../../companies/chatter.js";
import { perCompany, type Person } from "../../companies/company.js";
import type { Source } from "../../sources.js";
import type { Task } from "../../task.js";
import { capitalise } from "../../text.js";
import type { Board, Talk } from "../../vocabulary/board.js";
import { Rulebook } from "../../vocabulary/rulebook.js";
import { type Letter, listsOf, type MailRow, mailRow, type Party, vagueSubject } from "./mailbox.js";

export const ME = "gmail/v1/users/me";

export const gmailRead = (path: string): WrittenCall => ({ service: "gmail", method: "GET", path: `${ME}/${path}` });

const lists = perCompany(listsOf);

/** An attachment's id follows from its message and its place there. */
const attachmentPath = (id: string, index: number): string =>
  `messages/${id}/attachments/ANGjdJ${Buffer.from(`${id}:part ${index + 1}`).toString("base64url")}`;

export class MailThread implements Talk {
  readonly letters: Letter[] = [];
  readonly rows: MailRow[] = [];

  /** `via` is the search that lists it. */
  constructor(
    readonly task: Task,
    readonly subject: string,
    private readonly via: Source | undefined,
    first: Letter,
  ) {
    this.add(first);
  }

  get id(): string {
    return this.rows[0]!.id;
  }

  /** The last message that was not a draft. */
  get last(): MailRow {
    return this.rows.findLast((_, index) => !this.letters[index]!.labels?.includes("DRAFT"))!;
  }

  /** Adds a message that the answer may rest on. Add them oldest first. */
  add(letter: Letter): this {
    const { task, via } = this;
    if (letter.at >= task.company.now || letter.at < (this.letters.at(-1)?.at ?? 0)) {
      throw new RangeError(`A mail is out of its thread's order, or after the task's start: ${letter.text}`);
    }
    const row = mailRow(task.company, task.random, this.subject, letter, this.rows.length > 0 ? this.last : undefined);
    task.add("gmail", "gmail_messages", row);
    this.rows.push(row);
    this.letters.push(letter);
    if (!via) return this;
    via.marks.add(this.id);
    const source = task.source(`gmail thread ${this.id}`, { call: gmailRead(`threads/${this.id}`), via });
    source.holds(`${this.subject}\n${letter.from.name ?? ""}`, letter.from.email).holds(letter.text);
    for (const [index, { text }] of (letter.files ?? []).entries()) {
      task
        .source(`gmail file ${row.id} ${index}`, { call: gmailRead(attachmentPath(row.id, index)), via: source })
        .holds(text);
    }
    return this;
  }

  /** A reply to all who were on the first message. */
  reply(by: Party, at: number, text: string): this {
    const { from, to = [this.task.company.assistant], cc = [] } = this.letters[0]!;
    const [first, ...others] = [from, ...to, ...cc].filter(({ email }) => email !== by.email);
    return this.add({ from: by, to: [first ?? this.task.company.assistant], cc: others, at, text });
  }
}

/** The threads that one search lists. Whatever is put here must meet that search. */
export class Tray {
  constructor(
    private readonly task: Task,
    private readonly query: string,
    private readonly cues: readonly string[] | undefined,
  ) {}

  thread(subject: string, first: Letter): MailThread {
    const call = gmailRead(`threads?${new URLSearchParams({ q: this.query, maxResults: "500" })}`);
    return new MailThread(
      this.task,
      subject,
      this.task.source(`gmail search ${this.query}`, { call, cues: this.cues }),
      first,
    );
  }
}

/** An address that reaches the assistant. */
export class Desk extends Tray implements Party {
  constructor(
    task: Task,
    readonly email: string,
  ) {
    super(task, `to:${email}`, [email]);
  }
}

export class Gmail {
  constructor(private readonly task: Task) {}

  /** What the search `query` finds. The prompt, or something read earlier, must hold one of `cues`, if any are given. */
  search(query: string, ...cues: string[]): Tray {
    return new Tray(this.task, query, cues.length > 0 ? cues : undefined);
  }

  /** Mail from one person, found by whoever knows their name. */
  from({ email, name }: Party): Tray {
    return this.search(`from:${email}`, email, ...(name ? [name] : []));
  }

  /** A shared address of the task's own, such as `invoices`. Name it in `to` or `cc` of each thread's first message. */
  desk(name: string): Desk {
    return new Desk(this.task, `${name}@${this.task.company.domain}`);
  }

  /** A thread on which nothing rests. */
  aside(subject: string, first: Letter): MailThread {
    return new MailThread(this.task, subject, undefined, first);
  }

  /** One of the company's lists, with its history. The higher the level, the more is said in replies to other mail. */
  board(): Board {
    const { task } = this;
    const { company, random } = task;
    const list = new Desk(task, task.take(lists(company), 1)[0]!.email);
    const start = (from: Person, at: number, text: string): MailThread =>
      list.thread(vagueSubject(company, random), { from, to: [list], at, text });
    return {
      label: `mail to ${list.email}`,
      post: (by, at, text) =>
        random.chance(task.byLevel(0, 0, 0.15, 0.3, 0.4))
          ? start(task.bystander(), at - random.integer(60_000, 1_800_000), shopTalk(company, random)).reply(
              by,
              at,
              text,
            )
          : start(by, at, text),
    };
  }

  /** Rules that were mailed under their own name, and amended on lists. */
  rulebook(name: string): Rulebook {
    return new Rulebook(this.task, name, {
      where: "in your mail",
      board: () => this.board(),
      keep: (from, at, text) =>
        void this.search(`subject:"${name}"`, name).thread(capitalise(name), { from, at, text }),
    });
  }

  /** A label of the assistant's. Gives its id. */
  label(name: string): string {
    const { task } = this;
    const [user_id, id] = [task.company.assistant.email, seededLabelId(task.company.assistant.email, name)];
    task.add("gmail", "gmail_labels", { user_id, id, name });
    task.source("gmail labels", { call: gmailRead("labels") }).holds("", id);
    return id;
  }
}
