// The issues and pull requests of a task's repository.
import type { WrittenCall } from "../../../services/written-call.js";
import type { Row } from "../../../store/tables.js";
import type { Person } from "../../companies/company.js";
import { iso, MINUTE } from "../../days.js";
import type { Source } from "../../sources.js";
import type { Task } from "../../task.js";
import { slug } from "../../text.js";
import type { Talk } from "../../vocabulary/board.js";
import { aside, loginOf, pullBody } from "./organisation.js";

const PAGE = 20;

export type Files = Readonly<Record<string, string>>;

/** What they need of their repository. */
export interface Home {
  readonly task: Task;
  readonly name: string;
  nextNumber(at: number): [number, number];
  unique(name: string, joint: string): string;
  call(method: "GET" | "POST" | "PUT", path: string, body?: object): WrittenCall;
  source(path: string, via?: Source): Source;
}

export interface NewIssue {
  readonly title: string;
  readonly body?: string;
  readonly author: Person;
  readonly at: number;
}

export interface NewPull extends NewIssue {
  readonly files: Files;
  readonly base?: string;
  /** One that is not open was merged or closed ten minutes after it was opened. */
  readonly state?: "open" | "merged" | "closed";
  readonly isDraft?: boolean;
  readonly requested?: readonly Person[];
}

export class Conversation implements Talk {
  readonly number: number;
  readonly at: number;
  /** `#12`. */
  readonly label: string;
  readonly author: Person;
  protected readonly row: Row;
  /** The page of the repository's list that has it. */
  private readonly listing: Source;

  constructor(
    readonly repo: Home,
    table: "issues" | "pull_requests",
    { title, body = "", author, at }: NewIssue,
  ) {
    [this.number, this.at] = repo.nextNumber(at);
    [this.label, this.author] = [`#${this.number}`, author];
    this.row = { ...this.key, title, body, author: loginOf(author), created_at: iso(this.at) };
    repo.task.add("github", table, this.row);
    const page = Math.ceil(this.number / PAGE);
    this.listing = repo.source(`issues?state=all&direction=asc&per_page=${PAGE}&page=${page}`).holds(title);
    if (body) this.listing.holds(body);
  }

  get key(): { repo: string; number: number } {
    return { repo: this.repo.name, number: this.number };
  }

  /** A comment that the answer may rest on. */
  reply(by: Person, at: number, text: string): void {
    this.write(by, at, text);
    this.source(`issues/${this.number}/comments?per_page=100`).holds(text);
  }

  /** Perhaps a comment that says nothing, so that having one is no sign. */
  chatter(probability = 0.3): this {
    const { task } = this.repo;
    if (task.random.chance(probability)) this.write(task.bystander(), task.soonAfter(this.at), aside(task.random));
    return this;
  }

  protected source(path: string): Source {
    return this.repo.source(path, this.listing);
  }

  private write(by: Person, at: number, body: string): void {
    const { task } = this.repo;
    if (at >= task.company.now || at < this.at) throw new RangeError(`A comment is out of its time: ${body}`);
    task.add("github", "comments", { ...this.key, author: loginOf(by), body, created_at: iso(at) });
  }
}

export class Pull extends Conversation {
  readonly head: string;
  readonly requested: readonly Person[];
  /** What its head holds of the files that it changes. */
  readonly files: Record<string, string> = {};
  private readonly commits: { message: string; date: string; files: Files }[] = [];

  constructor(repo: Home, given: NewPull) {
    const { title, files, author, base = "main", state = "open", isDraft = false, requested = [] } = given;
    super(repo, "pull_requests", { ...given, body: given.body ?? pullBody(repo.task.random) });
    this.head = repo.unique(`${slug(author.first)}/${slug(title).split("-").slice(0, 5).join("-")}`, "-");
    this.requested = requested;
    Object.assign(this.row, {
      ...{ head: this.head, base, state, draft: isDraft, commits: this.commits },
      requested_reviewers: requested.map(loginOf),
      ...(state !== "open" && { closed_at: iso(this.at + 10 * MINUTE) }),
      ...(state === "merged" && { merge_method: "squash", delete_branch: true }),
    });
    this.push(this.at - MINUTE, title, files);
  }

  push(at: number, message: string, files: Files): void {
    // A review names the commit that it saw by its message.
    this.commits.push({ message: this.repo.unique(message, ", take "), date: iso(at), files });
    Object.assign(this.files, files);
  }

  /** Notes that the answer rests on which files it changes. */
  showFiles(): this {
    for (const path of Object.keys(this.files)) this.source(`pulls/${this.number}/files`).holds(path, path);
    return this;
  }

  /** A review of the commit that was pushed last. */
  review(by: Person, at: number, state: "APPROVED" | "CHANGES_REQUESTED" | "COMMENTED", body = ""): void {
    const [author, ref] = [loginOf(by), this.commits.at(-1)!.message];
    this.repo.task.add("github", "reviews", { ...this.key, author, state, body, ref, created_at: iso(at) });
    this.source(`pulls/${this.number}/reviews`).holds(body, author).marks.add(state);
  }

  /** A check of its last commit. */
  check(name: string, outcome: "success" | "failure" | "in_progress"): void {
    const progress: Row = outcome === "in_progress" ? { status: outcome } : { conclusion: outcome };
    this.repo.task.add("github", "check_runs", { ...this.key, name, ...progress });
    this.source(`commits/${encodeURIComponent(this.head)}/check-runs`).holds(name, outcome);
  }
}
