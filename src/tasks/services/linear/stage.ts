// Plants a task's facts in Linear.
import type { WrittenCall } from "../../../services/written-call.js";
import type { Json, Row } from "../../../store/tables.js";
import { issueBody, issueComment } from "../../companies/chatter.js";
import type { Person, Team } from "../../companies/company.js";
import { type Day, iso } from "../../days.js";
import type { Source } from "../../sources.js";
import type { Task } from "../../task.js";
import type { Board, Talk } from "../../vocabulary/board.js";
import { Numbering } from "../../vocabulary/numbering.js";
import { Rulebook } from "../../vocabulary/rulebook.js";
import { capitalise } from "../../text.js";
import { idOf, productTeams, type State, stateId, statesOf, teamId, userId } from "./workspace.js";

export const graphql = (query: string, variables: object): WrittenCall => ({
  service: "linear",
  path: "graphql",
  body: { query, variables },
});

/** What can be read of a set of issues, each part by a query of its own to keep within Linear's complexity limit. */
const PARTS = {
  issues: `id identifier title description priority estimate dueDate createdAt state { id name } assignee { name }
    creator { name } labels(first: 5) { nodes { name } }`,
  comments: "identifier comments(first: 12) { nodes { body createdAt user { name } } }",
  relations: "identifier relations(first: 10) { nodes { id type relatedIssue { identifier } } }",
  history:
    "identifier history(first: 10) { nodes { id createdAt actor { name } fromPriority toPriority fromAssignee { name } toAssignee { name } } }",
};

/** A set of issues that one filter lists, and that something names. */
export interface Scope {
  readonly filter: object;
  readonly cues: readonly string[];
  /** What an issue needs to be in it. */
  readonly columns?: Row;
}

export interface NewIssue {
  readonly team: Team;
  readonly title: string;
  readonly description?: string;
  readonly state?: State;
  readonly priority?: number;
  readonly estimate?: number;
  readonly due?: Day;
  readonly creator?: Person;
  readonly assignee?: Person;
  readonly labelIds?: readonly string[];
  readonly createdAt?: number;
  readonly columns?: Row;
}

export class Issue implements Talk {
  readonly id: string;
  /** `RTE-12`. */
  readonly key: string;
  readonly team: Team;
  readonly createdAt: number;
  private readonly scope: Scope;

  constructor(
    readonly task: Task,
    scope: Scope | undefined,
    readonly given: NewIssue,
  ) {
    const { company, random } = task;
    const { team, title, state = "todo", creator = task.bystander(), assignee, createdAt = task.past(42, 90) } = given;
    const { description = issueBody(company, random, false), labelIds = [] } = given;
    const number = task.stage(Numbering).near(team, createdAt);
    [this.id, this.key, this.team, this.createdAt] = [random.uuid(), `${team.key}-${number}`, team, createdAt];
    this.scope = scope ?? { filter: { id: { eq: this.id } }, cues: [this.key] };
    task.add("linear", "issues", {
      ...{ id: this.id, teamId: teamId(company, team), number, title, description, createdAt: iso(createdAt) },
      ...{ stateId: stateId(company, team, state), priority: given.priority ?? 0, creatorId: userId(company, creator) },
      ...(assignee && { assigneeId: userId(company, assignee) }),
      ...(given.estimate && { estimate: given.estimate }),
      ...(given.due && { dueDate: given.due }),
      ...(labelIds.length > 0 && { labelIds: [...labelIds] }),
      ...this.scope.columns,
      ...given.columns,
    });
    this.source("issues").holds(`${this.key} ${title}`, this.id);
    if (given.description) this.source("issues").holds(description);
  }

  source(part: keyof typeof PARTS): Source {
    const { filter, cues } = this.scope;
    const query = `query($filter: IssueFilter) { issues(first: 150, filter: $filter) { nodes { ${PARTS[part]} } } }`;
    return this.task.source(`linear ${part} ${JSON.stringify(filter)}`, { call: graphql(query, { filter }), cues });
  }

  /** A comment that the answer may rest on. Gives its id. */
  reply(by: Person, at: number, text: string, parentId?: string): string {
    this.source("comments").holds(text);
    return this.write(by, at, text, parentId);
  }

  /** Perhaps a comment that says nothing, so that having one is no sign. */
  chatter(probability = 0.4): this {
    const { task } = this;
    if (!task.random.chance(probability)) return this;
    this.write(task.bystander(), task.soonAfter(this.createdAt), issueComment(task.company, task.random));
    return this;
  }

  relate(type: "blocks" | "duplicate" | "related", other: Issue): void {
    const id = this.task.random.uuid();
    const createdAt = iso(Math.max(this.createdAt, other.createdAt) + 60_000);
    this.task.add("linear", "issue_relations", { id, issueId: this.id, relatedIssueId: other.id, type, createdAt });
    this.source("relations").holds(other.key, id);
  }

  /** An entry of its history. `changes` has the API's names, such as `fromPriority`. */
  changed(by: Person, at: number, changes: Record<string, Json>): void {
    const id = this.task.random.uuid();
    const actorId = userId(this.task.company, by);
    this.task.add("linear", "issue_histories", { id, issueId: this.id, actorId, changes, createdAt: iso(at) });
    this.source("history").holds("", id);
  }

  private write(by: Person, at: number, body: string, parentId?: string): string {
    const { company, random } = this.task;
    if (at >= company.now || at < this.createdAt) throw new RangeError(`A comment is out of its issue's time: ${body}`);
    const row = { id: random.uuid(), issueId: this.id, userId: userId(company, by), body, createdAt: iso(at) };
    this.task.add("linear", "comments", { ...row, ...(parentId && { parentId }) });
    return row.id;
  }
}

export interface Project extends Scope {
  readonly id: string;
  readonly name: string;
}

export class Linear {
  constructor(private readonly task: Task) {}

  team(): Team {
    return this.task.random.pick(productTeams(this.task.company));
  }

  stateName(state: State): string {
    return statesOf(this.task.company)[state].name;
  }

  /** A project of the task's own. Its `content` is read by whoever is told its name. */
  project(teams: readonly Team[], lead: Person, content?: string, name = this.task.codename()): Project {
    const { task } = this;
    const { company } = task;
    const id = task.random.uuid();
    const teamIds = teams.map((team) => teamId(company, team));
    task.add("linear", "projects", {
      id,
      name,
      teamIds,
      statusId: "started",
      leadId: userId(company, lead),
      content: content ?? null,
    });
    const query =
      "query($name: String) { projects(filter: { name: { eq: $name } }) { nodes { id content lead { name } } } }";
    const source = task
      .source(`linear project ${id}`, { call: graphql(query, { name }), cues: [name] })
      .holds(lead.name);
    if (content) source.holds(content);
    return { id, name, filter: { project: { name: { eq: name } } }, cues: [name], columns: { projectId: id } };
  }

  /** A label of the task's own. Gives its id. */
  label(name: string): string {
    const id = this.task.random.uuid();
    this.task.add("linear", "issue_labels", { id, name });
    const call = graphql("{ issueLabels(first: 100) { nodes { id name } } }", {});
    this.task.source("linear labels", { call }).holds("", id);
    return id;
  }

  companyLabel(name: string): string {
    return idOf(this.task.company, "label", name);
  }

  /** With no scope, it is found by its key. */
  issue(scope: Scope | undefined, given: NewIssue): Issue {
    return new Issue(this.task, scope, given);
  }

  /** A document, which whoever is told its title can find. */
  document(team: Team, by: Person, at: number, title: string, content: string): void {
    const { task } = this;
    const owner = { teamId: teamId(task.company, team), creatorId: userId(task.company, by) };
    task.add("linear", "documents", { id: task.random.uuid(), title, content, createdAt: iso(at), ...owner });
    const call = graphql("{ documents(first: 50) { nodes { title content } } }", {});
    task.source(`linear document ${title}`, { call, cues: [title] }).holds(content);
  }

  /** Rules in a document, amended in the comments of standing issues. */
  rulebook(name: string, team: Team): Rulebook {
    const { task } = this;
    const titles = task.random.shuffle(["Ways of working", "Process notes", "Team agreements", "Open floor"]);
    return new Rulebook(task, name, {
      where: "among Linear's documents",
      board: () => this.board(team, titles.pop()!),
      keep: (by, at, text) => this.document(team, by, at, capitalise(name), text),
    });
  }

  /** A standing issue, in whose comments things are announced. */
  board(team: Team, title: string): Board {
    const description = "A standing issue. See its comments.";
    const issue = this.issue(undefined, {
      team,
      title,
      description,
      state: "backlog",
      createdAt: this.task.past(70, 100),
    });
    const call = graphql(
      "query($id: String!) { issue(id: $id) { comments(first: 250) { nodes { id body createdAt user { name } parent { id } } } } }",
      { id: issue.key },
    );
    const source = this.task.source(`linear board ${issue.key}`, { call, cues: [issue.key] });
    const write = (by: Person, at: number, body: string, parentId: string | null): string => {
      const row = {
        id: this.task.random.uuid(),
        issueId: issue.id,
        userId: userId(this.task.company, by),
        body,
        parentId,
      };
      this.task.add("linear", "comments", { ...row, createdAt: iso(at) });
      source.holds(body);
      return row.id;
    };
    return {
      label: `the comments of ${issue.key}`,
      post(by, at, text) {
        const first = write(by, at, text, null);
        return { reply: (who, when, answer) => void write(who, when, answer, first) };
      },
    };
  }

  /** Notes that the acts need these people's ids. */
  introduce(people: readonly Person[]): void {
    const call = graphql("{ users(first: 250) { nodes { id name } } }", {});
    const source = this.task.source("linear people", { call });
    for (const person of people) source.holds(person.name, userId(this.task.company, person));
  }
}
