// Plants a task's facts in Box.
import type { Row } from "../../../store/tables.js";
import { shopTalk } from "../../companies/chatter.js";
import type { Contact, Person, Team } from "../../companies/company.js";
import { iso, MINUTE } from "../../days.js";
import { redrawUnless } from "../../redraw.js";
import type { Source } from "../../sources.js";
import type { Task } from "../../task.js";
import { capitalise, times } from "../../text.js";
import type { Board, Talk } from "../../vocabulary/board.js";
import { Rulebook } from "../../vocabulary/rulebook.js";
import { drawId, groupId, topFoldersOf } from "./account.js";

const NOTICEBOARDS = [
  "Noticeboard",
  "Operations log",
  "Admin corner",
  "Process journal",
  "Open floor",
  "Running order",
];
/** How long after a post its replies may come. */
const EXCHANGE = 16 * MINUTE;

const boxRead = (path: string): { service: string; method: "GET"; path: string } => ({
  service: "box",
  method: "GET",
  path,
});

/** Someone's access to a file or folder. */
export interface Collaboration {
  readonly id: string;
  readonly item: Item;
  readonly role: string;
}

export abstract class Item {
  abstract readonly type: "file" | "folder";
  private found: Source | undefined;

  constructor(
    readonly task: Task,
    readonly id: string,
    readonly name: string,
    readonly parent: Folder | undefined,
  ) {}

  /** The read that gives its id: a search, if it is `findable`, or else its folder's listing. */
  get finder(): Source {
    if (!this.parent) this.findable();
    return this.found ?? this.parent!.listing.holds(this.name, this.id);
  }

  /** Its own, and those of the folders above it. */
  get collaborations(): Source {
    const call = boxRead(`2.0/${this.type}s/${this.id}/collaborations?limit=1000`);
    return this.task.source(`box collaborations ${this.id}`, { call, via: this.finder });
  }

  /** Says that a search for `words`, which its name or text holds, leads here. */
  findable(words = this.name): this {
    const call = boxRead(
      `2.0/search?${new URLSearchParams({ query: `"${words}"`, type: this.type, fields: "name,tags", limit: "200" })}`,
    );
    this.found = this.task
      .source(`box search ${this.type} ${words}`, { call, cues: [words] })
      .holds(this.name, this.id);
    return this;
  }

  /** Whether `other` is this item, or lies below it. */
  holds(other: Item | undefined): boolean {
    return other !== undefined && (other === this || this.holds(other.parent));
  }

  /** `to` is a colleague, someone from `Box.outsider`, or a team's name. */
  share(to: { readonly email: string } | string, role: string, at = this.task.past(45, 140)): Collaboration {
    const { task, type } = this;
    const id = drawId(task.random);
    const invitee: Row = typeof to === "string" ? { accessible_by_id: groupId(task.company, to) } : { login: to.email };
    task.add("box", "box_collaborations", {
      id,
      item_id: this.id,
      item_type: type,
      ...invitee,
      role,
      created_at: iso(at),
    });
    this.collaborations.holds(typeof to === "string" ? to : to.email, id);
    return { id, item: this, role };
  }
}

export class File extends Item implements Talk {
  readonly type = "file";

  /** Notes that the answer rests on these parts of what the file says. */
  read(...facts: string[]): this {
    const { task, id } = this;
    const redirect = { ...boxRead(`2.0/files/${id}/content`), id: `file${id}` };
    const via = task.source(`box download ${id}`, { call: redirect, via: this.finder });
    const source = task.source(`box content ${id}`, { call: boxRead(`{{file${id}.location}}`), via });
    for (const fact of facts) source.holds(fact);
    return this;
  }

  /** A comment that the answer may rest on. Gives its id. */
  reply(by: Person, at: number, text: string, answered?: string): string {
    const call = boxRead(`2.0/files/${this.id}/comments?limit=1000`);
    this.task.source(`box comments ${this.id}`, { call, via: this.finder }).holds(text);
    return this.comment(by, at, text, answered);
  }

  /** A comment that no answer rests on. */
  comment(by: Person, at: number, message: string, answered?: string): string {
    const { task } = this;
    if (at >= task.company.now) throw new RangeError(`A comment is dated after the task's start: ${message}`);
    const id = drawId(task.random);
    const place = { file_id: this.id, ...(answered && { item_id: answered, item_type: "comment" }) };
    task.add("box", "box_comments", { id, ...place, message, created_by_id: by.email, created_at: iso(at) });
    return id;
  }
}

export interface NewFile {
  readonly text: string;
  readonly by?: Person;
  readonly at?: number;
  readonly tags?: readonly string[];
  readonly description?: string;
  /** No answer rests on what it says. */
  readonly isFiller?: boolean;
}

export class Folder extends Item {
  readonly type = "folder";
  private readonly names = new Set<string>();

  get listing(): Source {
    const call = boxRead(`2.0/folders/${this.id}/items?fields=name,tags,description&limit=1000`);
    return this.task.source(`box folder ${this.id}`, { call, via: this.finder });
  }

  folder(name: string): Folder {
    const id = this.claim(name);
    this.task.add("box", "box_folders", { id, name, parent_id: this.id, created_at: iso(this.task.past(142, 150)) });
    return new Folder(this.task, id, name, this);
  }

  /** With `words`, a search for them leads to it, and its folder need not be known. */
  file(
    name: string,
    { text, by = this.task.bystander(), at = this.task.past(45, 140), tags, description, isFiller }: NewFile,
    words?: string,
  ): File {
    const id = this.claim(name);
    this.task.add("box", "box_files", {
      ...{ id, name, parent_id: this.id, text: `${text}\n`, created_by_id: by.email, created_at: iso(at) },
      ...(tags && { tags: [...tags] }),
      ...(description && { description }),
    });
    const file = new File(this.task, id, name, this);
    if (words) file.findable(words);
    return isFiller ? file : file.read(text);
  }

  private claim(name: string): string {
    redrawUnless(!this.names.has(name.toLowerCase()), "two items in a folder have one name");
    this.names.add(name.toLowerCase());
    return drawId(this.task.random);
  }
}

export class Box {
  /** The folder that is everyone's. */
  readonly company: Folder;
  private readonly ofTeams: Folder[];
  private readonly outsiders = new Set<string>();

  constructor(private readonly task: Task) {
    const tops = topFoldersOf(task.company).map(({ id, name }) => new Folder(task, id, name, undefined));
    [this.company, ...this.ofTeams] = tops as [Folder, ...Folder[]];
  }

  /** A new folder within a team's, or within `within`. Its name, which must be unlike any other, leads to it. */
  folder(name: string, within = this.task.random.pick(this.ofTeams)): Folder {
    return within.folder(name).findable();
  }

  /** The folder that the team's members can all edit. */
  ofTeam(team: Team): Folder {
    return this.ofTeams[this.task.company.teams.indexOf(team)]!;
  }

  /** Notes that the answer rests on who is in the team's group, which `item`'s collaborations name. */
  introduce({ name, members }: Team, item: Item): void {
    const id = groupId(this.task.company, name);
    const call = boxRead(`2.0/groups/${id}/memberships?limit=1000`);
    const source = this.task.source(`box group ${id}`, { call, via: item.collaborations.holds(name, id) });
    for (const { email } of members) source.holds(email, email);
  }

  /** Notes that the answer rests on a colleague's address, where only their name is given. */
  find({ name, email }: Person): void {
    const call = boxRead(`2.0/users?${new URLSearchParams({ filter_term: name, fields: "name,login" })}`);
    this.task.source(`box user ${email}`, { call, cues: [name] }).holds(email, email);
  }

  /** Gives someone outside the company an account, so that things can be shared with them. */
  outsider<Who extends Pick<Contact, "name" | "email">>(who: Who): Who {
    if (!this.outsiders.has(who.email))
      this.task.add("box", "box_users", { name: who.name, login: who.email, is_external: true });
    this.outsiders.add(who.email);
    return who;
  }

  /** The comments on a standing document. */
  board(): Board {
    const { task } = this;
    const { company, random } = task;
    const title = task.take(NOTICEBOARDS, 1)[0]!;
    const text = `# ${title}\n\nAnnouncements and questions go in the comments on this page.`;
    const file = this.company.file(`${title}.md`, { text, at: task.past(142, 150), isFiller: true }, title);
    const taken: number[] = [];
    // Box does not say which comment a reply answers, so nothing else may come between the two.
    const clear = (wanted: number): number => {
      let at = wanted;
      while (taken.some((other) => Math.abs(other - at) < EXCHANGE)) at += EXCHANGE;
      taken.push(at);
      return at;
    };
    times(task.byLevel(1, 2, 4, 10, 20), () =>
      file.comment(task.bystander(), clear(task.past(2, 130)), shopTalk(company, random)),
    );
    return {
      label: `the comments on the Box file "${file.name}"`,
      post(by, wanted, text) {
        const at = clear(wanted);
        const id = file.reply(by, at, text);
        return {
          reply(replier, then, answer) {
            const isPrompt = then - wanted < EXCHANGE;
            file.reply(
              replier,
              isPrompt ? at + then - wanted : clear(then),
              replier === by ? answer : `@${by.name} ${answer}`,
              id,
            );
          },
        };
      },
    };
  }

  /** Rules that are kept in a file which has to be searched for, and amended in the comments on others. */
  rulebook(name: string): Rulebook {
    return new Rulebook(this.task, name, {
      where: "in Box",
      board: () => this.board(),
      keep: (by, at, text) => void this.company.file(`${capitalise(name)}.md`, { text, by, at }, name),
    });
  }
}
