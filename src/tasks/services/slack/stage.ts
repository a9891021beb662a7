// Plants a task's facts in Slack.
import { response, shopTalk } from "../../companies/chatter.js";
import type { Person } from "../../companies/company.js";
import { DAY, iso } from "../../days.js";
import type { Source } from "../../sources.js";
import type { Task } from "../../task.js";
import type { Board, Talk } from "../../vocabulary/board.js";
import { Rulebook } from "../../vocabulary/rulebook.js";
import { channelsOf, type CompanyChannel, directId, drawId, messageRow, type MessageRow, userId } from "./workspace.js";

const EVERYWHERE = "any public Slack channel";

export function slackRead(
  method: string,
  query: Record<string, string>,
): { service: string; method: "GET"; path: string } {
  return { service: "slack", method: "GET", path: `api/${method}?${new URLSearchParams(query)}` };
}

export class Thread implements Talk {
  /** The replies as they were stored. */
  readonly texts: string[] = [];

  constructor(
    readonly channel: Channel,
    readonly ts: string,
    readonly at: number,
  ) {}

  get source(): Source {
    const { task, id, source } = this.channel;
    const call = slackRead("conversations.replies", { channel: id, ts: this.ts, limit: "999" });
    return task.source(`slack thread ${this.ts}`, { call, via: source });
  }

  reply(by: Person, at: number, text: string): void {
    const { message_text, message_id } = this.channel.write(by, at, text, this.ts);
    this.source.holds(message_text).marks.add(message_id);
    this.texts.push(message_text);
  }

  /** Says that a search for `words`, which its first message holds, leads here. */
  findable(words: string): this {
    // Slack lets no bot token search.
    const headers = { authorization: "Bearer xoxp-user" };
    const call = { ...slackRead("search.messages", { query: `"${words}"`, count: "100" }), headers };
    this.channel.task.source(`slack search ${words}`, { call, cues: [words] }).holds(this.channel.label, this.ts);
    return this;
  }
}

export class Channel implements Board {
  readonly label: string;
  readonly members: Set<Person>;

  constructor(
    readonly task: Task,
    readonly id: string,
    readonly name: string,
    members: readonly Person[],
    /** Whether whoever writes here is made a member. */
    private readonly isOpen: boolean,
    private cues: string[] = [`#${name}`],
  ) {
    this.label = `#${name}`;
    this.members = new Set([task.company.assistant, ...members]);
  }

  get source(): Source {
    const types = "public_channel,private_channel,im";
    const list = this.task.source("slack channels", { call: slackRead("conversations.list", { types, limit: "999" }) });
    list.marks.add(this.id);
    const call = slackRead("conversations.history", { channel: this.id, limit: "999" });
    return this.task.source(`slack history ${this.id}`, { call, cues: this.cues, via: list });
  }

  /** Says that these words lead here too, as the prefix that a set of channels shares does. */
  foundBy(cue: string): this {
    if (!this.cues.includes(cue)) this.cues.push(cue);
    return this;
  }

  /** A message that the answer may rest on. */
  post(by: Person, at: number, text: string): Thread {
    const { message_id, message_text } = this.write(by, at, text);
    this.source.holds(message_text).marks.add(message_id);
    return new Thread(this, message_id, at);
  }

  /** A pinned message, which a search for `name` finds: so the prompt need only call it by that name. */
  document(by: Person, at: number, name: string, text: string): Thread {
    const thread = this.post(by, at, text);
    this.task.add("slack", "pins", { message_id: thread.ts, user_id: userId(this.task.company, by) });
    return thread.findable(name);
  }

  /** A message that says nothing, under which something can be said in passing. */
  chatter(at: number, by: Person = this.task.bystander()): Thread {
    const { company, random } = this.task;
    return new Thread(this, this.write(by, at, shopTalk(company, random)).message_id, at);
  }

  /** Background talk, `least` to `most` days ago. */
  fill(count: number, least: number, most: number): this {
    const { task } = this;
    const people = [...this.members].slice(1);
    const someone = (): Person => (people.length > 0 ? task.random.pick(people) : task.bystander());
    for (let left = count; left > 0; left -= 1) {
      const { ts, at } = this.chatter(task.past(least, most), someone());
      if (task.random.chance(0.25)) this.write(someone(), task.soonAfter(at), response(task.company, task.random), ts);
    }
    return this;
  }

  /** The same channel as a board, on which some things are said in the threads of other messages. */
  withAsides(share: number): Board {
    return {
      label: this.label,
      post: (by, at, text) => {
        if (!this.task.random.chance(share)) return this.post(by, at, text);
        const thread = this.chatter(at - this.task.random.integer(60_000, 1_800_000));
        thread.reply(by, at, text);
        return thread;
      },
    };
  }

  join(person: Person): void {
    if (this.members.has(person)) return;
    this.members.add(person);
    this.task.add("slack", "channel_members", { channel_id: this.id, user_id: userId(this.task.company, person) });
  }

  write(by: Person, at: number, text: string, thread?: string): MessageRow {
    const { company, random } = this.task;
    if (at >= company.now) throw new RangeError(`A message is dated after the task's start: ${text}`);
    if (this.isOpen) this.join(by);
    const row = messageRow(company, random, { channel: this.id, by, at, text, thread });
    this.task.add("slack", "messages", row);
    return row;
  }
}

export interface NewChannel {
  readonly purpose?: string;
  readonly members?: readonly Person[];
  readonly creator?: Person;
  readonly isPrivate?: boolean;
  /** Its members stay as given, whoever writes in it. */
  readonly isFixed?: boolean;
}

export class Slack {
  private readonly directs = new Map<Person, Channel>();
  private readonly own = new Map<string, Channel>();
  private shelf: Channel | undefined;
  private readonly everywhere: Board = {
    label: EVERYWHERE,
    post: (by, at, text) => {
      const channel = this.opened(this.task.random.pick(channelsOf(this.task.company)));
      return channel.foundBy(EVERYWHERE).withAsides(0.25).post(by, at, text);
    },
  };

  constructor(private readonly task: Task) {}

  /** One of the company's own channels, with its history, that this task has not used yet. */
  forum(): Channel {
    const forums = channelsOf(this.task.company).filter(({ kind }) => kind === "forum");
    return this.opened(this.task.take(forums, 1)[0]!);
  }

  /**
   * A forum as a board. The higher the level, the more is said in other messages' threads. At level 5 all boards are
   * one, the whole workspace, which is too much to read.
   */
  board(): Board {
    if (this.task.level >= 5) return this.everywhere;
    return this.forum().withAsides(this.task.byLevel(0, 0, 0.15, 0.3, 0));
  }

  private opened({ id, name, members }: CompanyChannel): Channel {
    if (!this.own.has(id)) this.own.set(id, new Channel(this.task, id, name, members, true));
    return this.own.get(id)!;
  }

  /** Rules that are pinned in a channel which nobody names, and amended in others. */
  rulebook(name: string): Rulebook {
    return new Rulebook(this.task, name, {
      where: "in Slack",
      board: () => this.board(),
      keep: (by, at, text) => void (this.shelf ??= this.forum()).document(by, at, name, text),
    });
  }

  /** The first reads of a thread meet a rate limit. */
  throttleThreads({ channel, ts }: Thread, times: number): void {
    this.task.faults.push({ type: "rate_limit", service: "slack", operation: "conversations.replies", nth: 1, times });
    const call = { ...slackRead("conversations.replies", { channel: channel.id, ts }), read: true, may_fail: true };
    this.task.firstCalls.push(...Array<typeof call>(times).fill(call));
  }

  channel(
    name: string,
    { purpose = "", members = [], creator, isPrivate = false, isFixed = false }: NewChannel = {},
  ): Channel {
    const { task } = this;
    const { company } = task;
    const channel_id = drawId(task.random, "C");
    task.add("slack", "channels", {
      ...{ channel_id, channel_name: name, purpose_text: purpose, is_private: isPrivate },
      creator_id: userId(company, creator ?? members[0] ?? task.requester),
      created_at: iso(company.now - task.random.integer(160 * DAY, 400 * DAY)),
    });
    const channel = new Channel(task, channel_id, name, members, !isFixed);
    for (const person of channel.members) {
      task.add("slack", "channel_members", { channel_id, user_id: userId(company, person) });
    }
    return channel;
  }

  /** The assistant's direct messages with a person. */
  direct(person: Person): Channel {
    const { task } = this;
    const made = new Channel(task, directId(task.company, person), "", [person], false, ["direct message", " DM"]);
    if (!this.directs.has(person)) this.directs.set(person, made);
    return this.directs.get(person)!;
  }

  /** Notes that the answer rests on who these people are: their ids, titles or time zones. */
  introduce(people: readonly Person[]): void {
    const source = this.task.source("slack people", { call: slackRead("users.list", { limit: "999" }) });
    for (const person of people) source.holds(person.name, userId(this.task.company, person));
  }
}
