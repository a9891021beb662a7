// Refs, git's four kinds of object, and branch protection.
import { sql } from "kysely";
import { notFound } from "../../errors.js";
import { isBinary } from "../../git/lines.js";
import { headlineOf, messageBodyOf, parseTag, type Signature, timeOf, typeOfEntry } from "../../git/objects.js";
import type { FileDiff } from "../../git/patches.js";
import type { PathEntry } from "../../git/trees.js";
import { nodeId, type NodeType } from "../../ids.js";
import { selectPulls } from "../../model/conversations.js";
import { historyOf, languageOf, sizesOf } from "../../model/files.js";
import { loginsByEmail, type NamedCommit } from "../../model/git-data.js";
import { sortedBy } from "../../model/listing.js";
import { isExempt, type Protection } from "../../model/protection.js";
import { commitsOfPull, locate } from "../../model/pulls.js";
import { HEADS, protectionOf, type Ref, resolveCommit, shortName } from "../../model/refs.js";
import { type Repo, visibleRepos } from "../../model/repo.js";
import { avatarUrl } from "../../render/accounts.js";
import { totalsOf } from "../../render/git.js";
import { Paged } from "../connections.js";
import { conversations, PULL_ARGUMENTS } from "../lists.js";
import { openNode } from "../nodes.js";
import {
  actor,
  always,
  columns,
  type Held,
  held,
  heldCommit,
  heldIssue,
  heldRepo,
  located,
  type Order,
  type Resolvers,
} from "../resolvers.js";
import { rollupOf, statusOf, suitesOf } from "./checks.js";
import { inRepository } from "./issues.js";

/** GitHub gives no more of a file's text. */
const MAX_TEXT = 512_000;

/** A tree knows where it was reached, for its entries' paths. */
type HeldObject = Held<string> & { readonly path?: string };

export const heldObject = (repo: Repo, type: string, sha: string, path?: string): HeldObject => ({
  ...held(type[0]!.toUpperCase() + type.slice(1), repo, sha),
  path,
});

function gitActor({ session }: Repo, who: Signature): object {
  const login = async (): Promise<string | null> => (await loginsByEmail(session))(who.email);
  return {
    name: who.name,
    email: who.email,
    date: timeOf(who),
    user: async () => actor(await login()),
    avatarUrl: async () => avatarUrl((await login()) ?? who.email),
  };
}

function treeEntry(repo: Repo, entry: PathEntry): object {
  const { path, mode, sha } = entry;
  const [type, name, language] = [typeOfEntry(entry), path.slice(path.lastIndexOf("/") + 1), languageOf(path)];
  return {
    name,
    path,
    type,
    oid: sha,
    mode: parseInt(mode, 8),
    extension: /\.[^.]+$/.exec(name)?.[0] ?? "",
    language: language && type === "blob" ? { name: language } : null,
    repository: heldRepo(repo),
    object: type === "commit" ? null : heldObject(repo, type, sha, path),
    size: async () => (type === "blob" ? (await sizesOf(repo, [entry])).get(sha) : 0),
  };
}

const gitObject: Resolvers<HeldObject> = {
  ...inRepository,
  id: ({ __typename, repo, row }) => nodeId(__typename as NodeType, repo.row.id, row),
  oid: ({ row }) => row,
  abbreviatedOid: ({ row }) => row.slice(0, 7),
  commitUrl: ({ repo, row }) => `${repo.html}/commit/${row}`,
};

const ofCommit =
  (read: (commit: NamedCommit, repo: Repo) => unknown) =>
  async ({ repo, row }: HeldObject) =>
    read(await repo.git.commit(row), repo);
const ofChanges = (read: (files: FileDiff[]) => number) =>
  ofCommit(async ({ sha, parents }, { git }) => read(await git.diff(parents[0], sha)));

interface HistoryArguments {
  readonly path?: string;
  readonly since?: string;
  readonly until?: string;
  readonly author?: { id?: string | null; emails?: string[] | null };
}

async function history({ repo, row }: HeldObject, { author, ...filter }: HistoryArguments): Promise<Paged<string>> {
  const all = await historyOf(repo, row, filter);
  const authors = author?.id ? [(await openNode(repo.session, author.id, "User")).login] : author?.emails?.slice(0, 20);
  const theirs =
    authors && new Set((await Promise.all(authors.map((one) => historyOf(repo, row, { author: one })))).flat());
  return new Paged(
    all.filter((sha) => theirs?.has(sha) ?? true),
    (sha) => heldCommit(repo, sha),
  );
}

const Commit: Resolvers<HeldObject> = {
  ...gitObject,
  ...located(({ repo, row }) => `${repo.html}/commit/${row}`),
  message: ofCommit(({ message }) => message.replace(/\n+$/, "")),
  messageHeadline: ofCommit(({ message }) => headlineOf(message)),
  messageBody: ofCommit(({ message }) => messageBodyOf(message)),
  author: ofCommit(({ author }, repo) => gitActor(repo, author)),
  authors: ofCommit(({ author, message }, repo) => {
    const helpers = [...message.matchAll(/^Co-authored-by: ([^<>\n]{1,200}) <([^<>\n]{1,200})>/gim)];
    return [author, ...helpers.map(([, name, email]) => ({ ...author, name: name!, email: email! }))].map((who) =>
      gitActor(repo, who),
    );
  }),
  committer: ofCommit(({ committer }, repo) => gitActor(repo, committer)),
  authoredDate: ofCommit(({ author }) => timeOf(author)),
  committedDate: ofCommit(({ committer }) => timeOf(committer)),
  authoredByCommitter: ofCommit(({ author, committer }) => author.email === committer.email),
  parents: ofCommit(({ parents }, repo) => parents.map((sha) => heldCommit(repo, sha))),
  tree: ofCommit(({ tree }, repo) => heldObject(repo, "tree", tree)),
  additions: ofChanges((files) => totalsOf(files).additions),
  deletions: ofChanges((files) => totalsOf(files).deletions),
  changedFiles: ofChanges(({ length }) => length),
  changedFilesIfAvailable: ofChanges(({ length }) => length),
  async file({ repo, row }, { path }: { path: string }) {
    const entry = await repo.git.entryAt(row, path);
    if (!entry) throw notFound(`Could not resolve file for path '${path}'.`);
    return treeEntry(repo, { ...entry, path });
  },
  "history(author path since until)": history,
  status: ({ repo, row }) => statusOf(repo, row),
  statusCheckRollup: ({ repo, row }) => rollupOf(repo, row),
  checkSuites: ({ repo, row }) => suitesOf(repo, row),
  async "associatedPullRequests(orderBy)"({ repo, row }, { orderBy }: Order, session) {
    const pulls = [];
    for (const pull of await repo.remember("pull list", () =>
      selectPulls(session, sql`i.repo = ${repo.name} and i.state <> 'closed'`),
    )) {
      repo.git.objects.spend(200);
      if (pull.merge_commit_sha === row || (await commitsOfPull(repo, pull)).includes(row)) pulls.push(pull);
    }
    const column = orderBy?.field === "UPDATED_AT" ? "updated_at" : "created_at";
    return sortedBy(pulls, (pull) => pull[column], orderBy?.direction).map((pull) => heldIssue(repo, pull));
  },
  ...always(null, "signature", "pushedDate", "onBehalfOf"),
  ...always([], "comments"),
};

const Tree: Resolvers<HeldObject> = {
  ...gitObject,
  async entries({ repo, row, path }) {
    const [entries] = await repo.git.run(repo.git.objects.trees([row]));
    return entries!.map((entry) => treeEntry(repo, { ...entry, path: path ? `${path}/${entry.name}` : entry.name }));
  },
};

const ofContent =
  (read: (body: Buffer) => unknown) =>
  async ({ repo, row }: HeldObject) =>
    read((await repo.git.object(row)).body);

const Blob: Resolvers<HeldObject> = {
  ...gitObject,
  byteSize: ofContent(({ length }) => length),
  isBinary: ofContent(isBinary),
  isTruncated: ofContent(({ length }) => length > MAX_TEXT),
  text: ofContent((body) => (isBinary(body) ? null : body.toString("utf8", 0, MAX_TEXT))),
};

const Tag: Resolvers<HeldObject> = {
  ...gitObject,
  name: ofContent((body) => parseTag(body).name),
  message: ofContent((body) => parseTag(body).message),
  tagger: async ({ repo, row }) => gitActor(repo, parseTag((await repo.git.object(row)).body).tagger),
  async target({ repo, row }) {
    const { type, object } = parseTag((await repo.git.object(row)).body);
    return heldObject(repo, type, object);
  },
};

const ruleAs =
  (type: string) =>
  async ({ repo, row }: Held<Ref>) => {
    const rule = row.name.startsWith(HEADS) ? await protectionOf(repo, shortName(row.name)) : undefined;
    return rule && held(type, repo, rule);
  };

const RefType: Resolvers<Held<Ref>> = {
  ...inRepository,
  id: ({ repo, row }) => nodeId("Ref", repo.row.id, row.name),
  name: ({ row }) => row.name.split("/").slice(2).join("/"),
  prefix: ({ row }) => `${row.name.split("/", 2).join("/")}/`,
  target: ({ repo, row }) => heldObject(repo, row.sha === row.commit ? "commit" : "tag", row.sha),
  branchProtectionRule: ruleAs("BranchProtectionRule"),
  refUpdateRule: ruleAs("RefUpdateRule"),
  ...always([], "rules(orderBy)"),
  [`associatedPullRequests${PULL_ARGUMENTS}`]: async ({ repo, row }: Held<Ref>, args: Order) =>
    conversations(
      repo.session,
      await visibleRepos(repo.session),
      sql`i.head_repo = ${repo.name} and ${HEADS} || i.head = ${row.name}`,
      args,
    ),
  async compare({ repo, row }, { headRef }: { headRef: string }) {
    const { source, name } = await locate(repo, headRef);
    const head = source && (await resolveCommit(source, name));
    if (!head) throw notFound(`Could not resolve head ref '${headRef}'.`);
    const graph = await repo.git.graph();
    const [ahead, behindBy] = [graph.log(head, row.commit).reverse(), graph.log(row.commit, head).length];
    return {
      id: nodeId("Event", repo.row.id, row.commit, head),
      aheadBy: ahead.length,
      behindBy,
      status: ahead.length > 0 ? (behindBy > 0 ? "DIVERGED" : "AHEAD") : behindBy > 0 ? "BEHIND" : "IDENTICAL",
      baseTarget: heldCommit(repo, row.commit),
      headTarget: heldCommit(repo, head),
      commits: new Paged(ahead, (sha) => heldCommit(repo, sha)),
    };
  },
};

const rule: Resolvers<Held<Protection>> = {
  ...columns<Protection>({
    pattern: "branch",
    allowsDeletions: "allow_deletions",
    allowsForcePushes: "allow_force_pushes",
    requiredApprovingReviewCount: "required_approvals",
    requiresCodeOwnerReviews: "require_code_owner_reviews",
    requiresConversationResolution: "require_conversation_resolution",
    requiresLinearHistory: "require_linear_history",
  }),
  requiredStatusCheckContexts: ({ row }) => row.required_checks ?? [],
  ...always(false, "blocksCreations"),
};

const BranchProtectionRule: Resolvers<Held<Protection>> = {
  ...rule,
  ...inRepository,
  ...columns<Protection>({
    dismissesStaleReviews: "dismiss_stale_reviews",
    isAdminEnforced: "enforce_admins",
    lockBranch: "locked",
    requiresStrictStatusChecks: "require_up_to_date",
  }),
  id: ({ repo, row }) => nodeId("Event", repo.row.id, "protection", row.branch),
  requiresApprovingReviews: ({ row }) => row.required_approvals !== null,
  requiresStatusChecks: ({ row }) => row.required_checks !== null,
  restrictsPushes: ({ row }) => row.push_users !== null,
  ...always(
    false,
    "requiresCommitSignatures",
    "requiresDeployments",
    "requireLastPushApproval",
    "restrictsReviewDismissals",
  ),
};

const RefUpdateRule: Resolvers<Held<Protection>> = {
  ...rule,
  viewerCanPush: ({ repo, row }) =>
    isExempt(repo, row) || (repo.can("write") && !row.locked && row.required_approvals === null),
  ...always(false, "requiresSignatures"),
};

export const gitTypes = { Commit, Tree, Blob, Tag, Ref: RefType, BranchProtectionRule, RefUpdateRule };
