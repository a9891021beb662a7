// Plants a task's facts in GitHub, in a repository of the task's own.
import type { WrittenCall } from "../../../services/written-call.js";
import type { Row } from "../../../store/tables.js";
import type { Person } from "../../companies/company.js";
import { DAY, iso, MINUTE } from "../../days.js";
import type { Source } from "../../sources.js";
import type { Task } from "../../task.js";
import { slug, sortBy, times } from "../../text.js";
import type { Board } from "../../vocabulary/board.js";
import { Rulebook } from "../../vocabulary/rulebook.js";
import { Conversation, type Files, type NewIssue, type NewPull, Pull } from "./conversations.js";
import { codeOf, firstFiles, folderOf, loginOf, MODULES, upkeep } from "./organisation.js";

export class Repository {
  /** `owner/name`. */
  readonly name: string;
  /** The files of the first commit. */
  readonly files: Record<string, string>;
  private readonly names = new Set<string>();
  private last = { number: 0, at: 0 };

  constructor(readonly task: Task) {
    const { company, say } = task;
    const short = slug(task.codename());
    const description = say`{Shared services|The common back end|Core services} of ${company.name}`;
    [this.name, this.files] = [`${company.slug}/${short}`, firstFiles(short, description)];
    const created_at = iso(company.now - 170 * DAY);
    task.add("github", "repositories", {
      full_name: this.name,
      description,
      private: true,
      created_at,
      files: this.files,
    });
  }

  /** The number that the next issue or pull request gets. */
  get upcoming(): number {
    return this.last.number + 1;
  }

  /** Numbers rise with time, so issues and pull requests must be planted from the oldest. */
  nextNumber(at: number): [number, number] {
    this.last = { number: this.upcoming, at: Math.max(at, this.last.at + 1000) };
    return [this.last.number, this.last.at];
  }

  /** `count` times in order, `least` to `most` days ago. */
  moments(count: number, least: number, most: number): number[] {
    return sortBy(
      times(count, () => this.task.past(least, most)),
      (at) => at,
    );
  }

  /** `name`, with a number after `joint` if it has been given before. */
  unique(name: string, joint: string): string {
    let free = name;
    for (let count = 2; this.names.has(free); count += 1) free = `${name}${joint}${count}`;
    this.names.add(free);
    return free;
  }

  call(method: "GET" | "POST" | "PUT", path: string, body?: object): WrittenCall {
    return { service: "github", method, path: `repos/${this.name}/${path}`, ...(body && { body }) };
  }

  source(path: string, via?: Source): Source {
    const options = { call: this.call("GET", path), cues: [this.name], ...(via && { via }) };
    return this.task.source(`github ${this.name} ${path}`, options);
  }

  add(table: string, row: Row): void {
    this.task.add("github", table, { repo: this.name, ...row });
  }

  /** A file of the first commit that the answer rests on. */
  file(path: string, text: string): void {
    this.files[path] = text;
    this.source(`contents/${path}`).holds(text);
  }

  /** Adds a file to the first commit, and gives a change to it. No two such changes conflict. */
  change(folder: string, ending = ".js"): Files {
    const { random } = this.task;
    const free = MODULES.filter((name) => !this.names.has(`${folder}/${name}`));
    const path = this.unique(`${folder}/${random.pick(free.length > 0 ? free : MODULES)}`, "") + ending;
    this.files[path] = codeOf(path, random.integer(10, 99));
    return { [path]: codeOf(path, random.integer(100, 999)) };
  }

  /** What takes a change back. */
  undoing(change: Files): Files {
    return Object.fromEntries(Object.keys(change).map((path) => [path, this.files[path]!]));
  }

  /** A commit straight to the default branch, whose message the answer may rest on. */
  commit(by: Person, at: number, message: string, files: Files): void {
    this.add("commits", { author: loginOf(by), date: iso(at), message, files });
    this.source(`commits?path=${Object.keys(files)[0]}`).holds(message);
  }

  issue(given: NewIssue): Conversation {
    return new Conversation(this, "issues", given);
  }

  pull(given: NewPull): Pull {
    return new Pull(this, given);
  }

  /** A merged pull request that fixes nothing. */
  upkeep(at: number, part: string): Pull {
    const { task } = this;
    const [title, files] = [upkeep(task.random, part), this.change(folderOf(part))];
    return this.pull({ title, files, author: task.bystander(), at, state: "merged" }).chatter();
  }

  /** Earlier work, more than 70 days old. */
  withHistory(): this {
    const { task } = this;
    for (const at of this.moments(task.byLevel(1, 3, 4, 5, 6), 70, 130))
      this.upkeep(at, task.random.pick(task.company.trade.parts));
    return this;
  }

  release(tag: string, target: string, at: number, body: string, prerelease = false): void {
    const author = loginOf(this.task.bystander());
    this.add("releases", { tag, name: tag, target, body, prerelease, author, published_at: iso(at) });
    this.source("releases").holds(body).marks.add(tag);
  }

  /** A run of a workflow on what the default branch held at the time. */
  run(workflow: string, at: number, conclusion: "success" | "failure" | "cancelled"): void {
    const file = `${slug(workflow)}.yml`;
    this.files[`.github/workflows/${file}`] =
      `name: ${workflow}\non: workflow_dispatch\njobs:\n  run:\n    runs-on: ubuntu-latest\n    steps:\n      - run: make ${slug(workflow)}\n`;
    this.add("workflow_runs", {
      ...{ workflow, title: workflow, event: "workflow_dispatch", actor: loginOf(this.task.bystander()) },
      ...{ created_at: iso(at), jobs: [{ name: "run", conclusion }] },
    });
    this.source(`actions/workflows/${file}/runs?per_page=100`).holds(workflow, conclusion);
  }

  /** Rules in a file, amended in the comments of standing issues. They come before any other issue. */
  rulebook(name: string): Rulebook {
    const titles = this.task.random.shuffle(["Ways of working", "Process notes", "Team agreements", "Open floor"]);
    const path = `docs/${slug(name)}.md`;
    return new Rulebook(this.task, name, {
      where: "in the repository's docs folder",
      board: () => this.board(titles.pop()!),
      keep: (by, at, text) => {
        this.commit(by, at, `Write down the ${name}`, { [path]: `# ${text}\n` });
        this.source(`contents/${path}`).holds(text);
      },
    });
  }

  /** A standing issue. Its comments have no threads, so a reply quotes what it answers. */
  private board(title: string): Board {
    const { task } = this;
    const at = task.past(135, 145) + this.upcoming * MINUTE;
    const issue = this.issue({ title, body: "A standing issue. See its comments.", author: task.bystander(), at });
    return {
      label: `the comments of issue ${issue.label}`,
      post(by, when, text) {
        issue.reply(by, when, text);
        return { reply: (who, later, answer) => issue.reply(who, later, `> ${text}\n\n${answer}`) };
      },
    };
  }
}
