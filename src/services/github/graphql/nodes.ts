// Finds what a global id names. REST gives the same ids as `node_id`.
import { ApiError, notImplemented } from "../../kit/errors.js";
import { notFound } from "../errors.js";
import { type NodeType, numberIn, readNodeId } from "../ids.js";
import { findOrganization, findUser, type TeamWithMembers, visibleTeams } from "../model/accounts.js";
import { type CheckRun, openCheckRun } from "../model/checks.js";
import { type Comment, openComment } from "../model/comments.js";
import { findIssue } from "../model/conversations.js";
import { findMilestone, type Label, labelsOf, type Milestone } from "../model/labels.js";
import type { Review } from "../model/protection.js";
import { type Ref, refsOf } from "../model/refs.js";
import { openRelease, type Release } from "../model/releases.js";
import { findRepoById, type Repo } from "../model/repo.js";
import { openReviewComment, type ReviewComment } from "../model/reviews.js";
import { openRun, openWorkflow, type Run, type Workflow } from "../model/workflows.js";
import type { Session } from "../session.js";
import { type Issue, ISSUE_TYPES, type PlainIssue, type Pull } from "../tables/index.js";
import { type Account, actor, type Held, held, organization } from "./resolvers.js";

interface Rows {
  Repository: Repo["row"];
  Issue: PlainIssue;
  PullRequest: Pull;
  IssueComment: Comment;
  Label: Label;
  Milestone: Milestone;
  PullRequestReview: Review;
  PullRequestReviewComment: ReviewComment;
  PullRequestReviewThread: ReviewComment;
  Release: Release;
  Ref: Ref;
  Commit: string;
  Tree: string;
  Blob: string;
  Tag: string;
  CheckRun: CheckRun;
  Workflow: Workflow;
  WorkflowRun: Run;
}

export type TeamNode = TeamWithMembers & { readonly __typename: "Team" };
export interface IssueTypeNode {
  readonly __typename: "IssueType";
  readonly name: string;
}

type Nodes = { [Type in keyof Rows]: Held<Rows[Type]> } & Record<Account["__typename"], Account> & {
    Team: TeamNode;
    IssueType: IssueTypeNode;
  };

export const teamNode = (team: TeamWithMembers): TeamNode => ({ ...team, __typename: "Team" });
export const issueTypeNode = (name: string): IssueTypeNode => ({ __typename: "IssueType", name });

const gitObject =
  (type: string) =>
  async (repo: Repo, sha: string): Promise<string | undefined> =>
    (await repo.git.rowsOf([sha])).find((row) => row.type === type)?.sha;

const conversation =
  <Row extends Issue>(isPull: Row["is_pull"]) =>
  async (repo: Repo, number: string): Promise<Row | undefined> => {
    const issue = await findIssue(repo, number);
    return issue?.is_pull === isPull ? (issue as Row) : undefined;
  };

export async function findReview(repo: Repo, id: number): Promise<Review | undefined> {
  const query = repo.db.selectFrom("reviews").selectAll().where("repo", "=", repo.name).where("id", "=", id);
  const review = await query.executeTakeFirst();
  return review?.state !== "PENDING" || review.author === repo.session.login ? review : undefined;
}

const FINDERS: { [Type in keyof Rows]: (repo: Repo, key: string) => Promise<Rows[Type] | undefined> } = {
  Repository: async ({ row }) => row,
  Issue: conversation<PlainIssue>(false),
  PullRequest: conversation<Pull>(true),
  IssueComment: openComment,
  Label: async (repo, id) => (await labelsOf(repo)).find((label) => label.id === numberIn(id)),
  Milestone: (repo, number) => findMilestone(repo, { number: numberIn(number) }),
  PullRequestReview: (repo, id) => findReview(repo, numberIn(id)),
  PullRequestReviewComment: openReviewComment,
  async PullRequestReviewThread(repo, id) {
    const comment = await openReviewComment(repo, id);
    return comment.in_reply_to === null ? comment : undefined;
  },
  Release: openRelease,
  Ref: async (repo, name) => (await refsOf(repo)).get(name),
  Commit: gitObject("commit"),
  Tree: gitObject("tree"),
  Blob: gitObject("blob"),
  Tag: gitObject("tag"),
  CheckRun: openCheckRun,
  Workflow: openWorkflow,
  WorkflowRun: openRun,
};

export async function findAccount(session: Session, login: string): Promise<Account | null> {
  const org = await findOrganization(session, login);
  return org ? organization(org.login) : actor((await findUser(session, login))?.login);
}

async function find(
  session: Session,
  type: NodeType,
  owner: string,
  key: string,
): Promise<{ __typename: string } | null | undefined> {
  if (type === "User" || type === "Bot" || type === "Organization") return findAccount(session, owner);
  if (type === "Team") return (await visibleTeams(session, owner)).map(teamNode).find(({ slug }) => slug === key);
  if (type === "IssueType") return ISSUE_TYPES.map(issueTypeNode).find(({ name }) => name === owner);
  if (!Object.hasOwn(FINDERS, type)) throw notImplemented(`finding a ${type} by its id`);
  const repo = await findRepoById(session, numberIn(owner));
  const row = repo && (await FINDERS[type as keyof Rows](repo, key));
  return row ? held(type, repo, row) : undefined;
}

/** With `types`, an id of any other type names nothing. */
export async function openNode<Type extends keyof Nodes>(
  session: Session,
  id: string,
  ...types: Type[]
): Promise<Nodes[Type]> {
  const missing = notFound(
    `Could not resolve to ${types.length === 1 ? types[0] : "a"} node with the global id of '${id.slice(0, 200)}'.`,
  );
  const { type, owner = "", key = "" } = readNodeId(id) ?? {};
  if (!type || (types.length > 0 && !types.includes(type as Type))) throw missing;
  const node = await find(session, type, owner, key).catch((error: unknown) => {
    throw error instanceof ApiError && error.status === 404 ? missing : error;
  });
  if (node?.__typename !== type) throw missing;
  return node as Nodes[Type];
}

function checkCount(ids: readonly string[]): void {
  if (ids.length > 100)
    throw new ApiError(
      400,
      "ARGUMENT_LIMIT",
      `You may not provide more than 100 node ids; you provided ${ids.length}.`,
    );
}

/** One that is not found is an error in its own place, and spares the others. */
export function findNodes(session: Session, ids: readonly string[]): Promise<unknown[]> {
  checkCount(ids);
  const kept = (error: unknown): ApiError => {
    if (error instanceof ApiError) return error;
    throw error;
  };
  return Promise.all(ids.map((id) => openNode(session, id).catch(kept)));
}

export async function openNodes<Type extends keyof Nodes>(
  session: Session,
  ids: readonly string[],
  ...types: Type[]
): Promise<Nodes[Type][]> {
  checkCount(ids);
  const nodes: Nodes[Type][] = [];
  for (const id of ids) nodes.push(await openNode(session, id, ...types));
  return nodes;
}
