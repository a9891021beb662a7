// Plants a task's facts in Jira.
import type { Transition } from "../../../services/jira/tables.js";
import { openWorkflow } from "../../../services/jira/vocabulary.js";
import type { WrittenCall } from "../../../services/written-call.js";
import type { Row } from "../../../store/tables.js";
import { issueBody, issueComment } from "../../companies/chatter.js";
import { HISTORY_DAYS, type Person } from "../../companies/company.js";
import { DAY, type Day, iso } from "../../days.js";
import type { Source } from "../../sources.js";
import type { Task } from "../../task.js";
import { capitalise } from "../../text.js";
import type { Board, Talk } from "../../vocabulary/board.js";
import { Numbering } from "../../vocabulary/numbering.js";
import { Rulebook } from "../../vocabulary/rulebook.js";
import { accountId, type Resolution, type Status, STATUSES } from "./site.js";

export const API = "rest/api/2";
const MOST_FETCHED = 100;

const jiraRead = (path: string, query: Record<string, string> = {}): WrittenCall => ({
  service: "jira",
  method: "GET",
  path: `${API}/${path}?${new URLSearchParams(query)}`,
});

export interface NewIssue {
  readonly summary: string;
  readonly type?: "Epic" | "Task" | "Bug" | "Subtask";
  readonly description?: string;
  readonly status?: Status;
  /** Makes its status Done. */
  readonly resolved?: { readonly as: Resolution; readonly at: number };
  readonly reporter?: Person;
  readonly assignee?: Person;
  readonly parent?: Issue;
  readonly labels?: readonly string[];
  readonly fixVersions?: readonly string[];
  readonly due?: Day;
  readonly createdAt?: number;
}

export class Issue implements Talk {
  readonly status: Status;
  readonly reporter: Person;

  /** `source` is the read that gives all of it. */
  constructor(
    readonly task: Task,
    readonly key: string,
    readonly createdAt: number,
    readonly source: Source,
    readonly given: NewIssue,
  ) {
    const { summary, type = "Task", resolved, assignee, parent, labels = [], fixVersions = [], due } = given;
    const { description = issueBody(task.company, task.random, type === "Bug") } = given;
    this.status = resolved ? "Done" : (given.status ?? "To Do");
    this.reporter = given.reporter ?? task.bystander();
    task.add("jira", "issues", {
      ...{ key, type, summary, description, status: this.status, reporter_id: accountId(this.reporter) },
      ...{ created_at: iso(createdAt), labels: labels.toSorted(), fix_versions: fixVersions.toSorted() },
      ...(resolved && { resolution: resolved.as, resolved_at: iso(resolved.at) }),
      ...(assignee && { assignee_id: accountId(assignee) }),
      ...(parent && { parent_key: parent.key }),
      ...(due && { due_date: due }),
    });
    source.holds(`${key} ${summary}`, key);
    if (given.description) source.holds(description);
  }

  /** A comment that the answer may rest on. */
  reply(by: Person, at: number, text: string): void {
    this.source.holds(text);
    this.attach("comments", by, at, { body: text });
  }

  /** Perhaps a comment that says nothing, so that having one is no sign. */
  chatter(probability = 0.4): this {
    const { task } = this;
    if (!task.random.chance(probability)) return this;
    const body = issueComment(task.company, task.random);
    this.attach("comments", task.bystander(), task.soonAfter(this.createdAt), { body });
    return this;
  }

  /** An entry of its history. */
  moved(by: Person, at: number, from: Status, to: Status): void {
    this.attach("changelog", by, at, { field: "status", from_text: from, to_text: to });
    this.source.holds("", to);
  }

  logged(by: Person, at: number, minutes: number): void {
    this.attach("worklogs", by, at, { started_at: iso(at), seconds: 60 * minutes });
    this.source.holds("", String(60 * minutes));
  }

  duplicates(original: Issue): void {
    this.task.add("jira", "issue_links", { type: "Duplicate", from_key: this.key, to_key: original.key });
    this.source.holds("", original.key);
  }

  private attach(table: string, by: Person, at: number, row: Row): void {
    if (at >= this.task.company.now || at < this.createdAt) {
      throw new RangeError(`This is out of its issue's time: ${JSON.stringify(row)}`);
    }
    this.task.add("jira", table, { issue_key: this.key, author_id: accountId(by), created_at: iso(at), ...row });
  }
}

/** A project of the task's own, which whoever is told its key can list. */
export class Project {
  readonly key: string;
  private readonly numbers = new Set<number>();
  private readonly batches: string[][] = [];

  constructor(
    readonly task: Task,
    readonly name: string,
    lead: Person,
    transitions: readonly Transition[] = openWorkflow(Object.keys(STATUSES)),
  ) {
    this.key = name.split(" ")[0]!.slice(0, 5).toUpperCase();
    const statuses = Object.keys(STATUSES).filter((status) => transitions.some(({ to }) => to === status));
    task.add("jira", "projects", {
      key: this.key,
      name,
      lead_id: accountId(lead),
      statuses,
      transitions: [...transitions],
    });
  }

  /** As a prompt names it. */
  get label(): string {
    return `the Jira project ${this.key}`;
  }

  issue(given: NewIssue): Issue {
    const { task, batches } = this;
    const { createdAt = task.past(50, 90) } = given;
    // Numbers rise with time, and so say nothing of the order in which a family plants things.
    let number = Math.max(1, Math.round(6 * (HISTORY_DAYS - (task.company.now - createdAt) / DAY)));
    while (this.numbers.has(number)) number += 1;
    this.numbers.add(number);
    const key = `${this.key}-${number}`;
    const call = jiraRead("search/jql", { jql: `project = "${this.key}"`, fields: "key", maxResults: "1000" });
    const via = task.source(`jira project ${this.key}`, { call, cues: [this.key] }).holds("", key);
    if ((batches.at(-1)?.length ?? MOST_FETCHED) === MOST_FETCHED) batches.push([]);
    batches.at(-1)!.push(key);
    const body = { issueIdsOrKeys: batches.at(-1)!, fields: ["*all"], expand: ["changelog"] };
    const source = task.source(`jira issues ${this.key} ${batches.length}`, {
      call: { service: "jira", path: `${API}/issue/bulkfetch`, body },
      via,
    });
    return new Issue(task, key, createdAt, source, given);
  }

  version(name: string): void {
    this.task.add("jira", "versions", { project: this.key, name });
  }

  /** A field for a number, on this project's screens alone. */
  numberField(name: string): NumberField {
    const { task } = this;
    const id = `customfield_${task.random.integer(10_100, 10_999)}`;
    task.add("jira", "fields", { id, name, type: "float", projects: [this.key] });
    task.source("jira fields", { call: jiraRead("field") }).holds(name, id);
    return { id, name };
  }
}

export interface NumberField {
  readonly id: string;
  readonly name: string;
}

export class Jira {
  constructor(private readonly task: Task) {}

  /** `kind` ends its name: "desk". With no `transitions`, any status leads to any other. */
  project(kind: string, lead: Person, transitions?: readonly Transition[]): Project {
    return new Project(this.task, `${this.task.codename()} ${kind}`, lead, transitions);
  }

  /** Rules in an issue's description, amended in the comments of standing issues. */
  rulebook(name: string): Rulebook {
    const { task } = this;
    const titles = task.random.shuffle(["Ways of working", "Process notes", "Team agreements", "Open floor"]);
    return new Rulebook(task, name, {
      where: "in a Jira issue of that name",
      board: () => this.board(titles.pop()!),
      keep: (reporter, createdAt, description) => {
        const call = jiraRead("search/jql", { jql: `summary ~ "${name}"`, fields: "description" });
        const source = task.source(`jira search ${name}`, { call, cues: [name] });
        const given = { summary: capitalise(name), description, reporter };
        new Issue(task, this.officeKey(createdAt), createdAt, source, given).chatter();
      },
    });
  }

  /** A standing issue, in whose comments things are announced. Jira has no threads, so a reply quotes what it answers. */
  board(summary: string): Board {
    const { task } = this;
    const createdAt = task.past(70, 100);
    const key = this.officeKey(createdAt);
    const source = task.source(`jira board ${key}`, { call: jiraRead(`issue/${key}`), cues: [key] });
    const description = "A standing issue. See its comments.";
    const issue = new Issue(task, key, createdAt, source, { summary, description });
    return {
      label: `the comments of ${key}`,
      post(by, at, text) {
        issue.reply(by, at, text);
        return { reply: (who, when, answer) => issue.reply(who, when, `bq. ${text}\n\n${answer}`) };
      },
    };
  }

  /** Notes that the acts need these people's ids. */
  introduce(people: readonly Person[]): void {
    const source = this.task.source("jira people", { call: jiraRead("users/search", { maxResults: "1000" }) });
    for (const person of people) source.holds(person.name, accountId(person));
  }

  private officeKey(at: number): string {
    const { task } = this;
    const team = task.random.pick(task.company.teams.filter(({ kind }) => kind === "office"));
    return `${team.key}-${task.stage(Numbering).near(team, at)}`;
  }
}
