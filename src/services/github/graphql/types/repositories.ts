// Repositories and their releases.
import { sql } from "kysely";
import { parse } from "yaml";
import { isObject, type JsonObject } from "../../../kit/bodies.js";
import { notFound } from "../../errors.js";
import { isPlainFile, typeOfEntry } from "../../git/objects.js";
import { nodeId, sameName } from "../../ids.js";
import { findIssue, listConversations } from "../../model/conversations.js";
import { filesOf, languagesOf } from "../../model/files.js";
import { findLabel, findMilestone, labelsOf, type Milestone, milestonesOf } from "../../model/labels.js";
import { sortedBy } from "../../model/listing.js";
import { findRef, HEADS, isEmpty, protectionsOf, refsBelow, refsOf, resolveCommit, TAGS } from "../../model/refs.js";
import { type Asset, assetsOf, latestRelease, type Release, releasesOf } from "../../model/releases.js";
import { type Repo, visibleRepos } from "../../model/repo.js";
import { avatarUrl } from "../../render/accounts.js";
import { assetUrl, releaseUrl } from "../../render/automation.js";
import { htmlOf } from "../../render/markdown.js";
import { figuresOf, parentOf, repoNodeId } from "../../render/repositories.js";
import { WEB } from "../../session.js";
import { ISSUE_TYPES } from "../../tables/index.js";
import { Paged } from "../connections.js";
import { conversationLists, pagedRepos, people, REPOSITORY_FILTERS, type RepositoryArguments } from "../lists.js";
import { issueTypeNode } from "../nodes.js";
import {
  actor,
  always,
  columns,
  type Held,
  held,
  heldCommit,
  heldIssue,
  heldRepo,
  includes,
  located,
  type Order,
  ownerOfRepo,
  type Resolvers,
  upper,
} from "../resolvers.js";
import { noProjects } from "./accounts.js";
import { heldObject } from "./git.js";
import { inRepository, orderedLabels } from "./issues.js";
import { reactable } from "./remarks.js";

type Row = Repo["row"];
type HeldRepo = Held<Row>;

const [MAX_TEMPLATES, MAX_TEMPLATE_BYTES] = [50, 65_536];

const heldIf = <Value>(type: string, repo: Repo, row: Value | undefined): Held<Value> | null =>
  row === undefined ? null : held(type, repo, row);

const numbered =
  (kind: string, isPull?: boolean) =>
  async ({ repo }: HeldRepo, { number }: { number: number }) => {
    const issue = await findIssue(repo, number);
    if (!issue || issue.is_pull === !(isPull ?? issue.is_pull))
      throw notFound(`Could not resolve to ${kind} with the number of ${number}.`);
    return heldIssue(repo, issue);
  };

async function templates(repo: Repo, place: RegExp): Promise<{ filename: string; body: string }[]> {
  const files = (await filesOf(repo))
    .filter((file) => isPlainFile(file) && place.test(file.path))
    .slice(0, MAX_TEMPLATES);
  const blobs = await repo.git.run(repo.git.objects.read(files.map(({ sha }) => sha)));
  return files.map(({ path }, index) => ({
    filename: path.split("/").at(-1)!,
    body: blobs[index]!.body.toString("utf8", 0, MAX_TEMPLATE_BYTES),
  }));
}

function frontMatter(text: string): JsonObject {
  try {
    // Longer than any real one, and short enough to parse at once.
    const fields: unknown = parse(text.slice(0, 4000), { logLevel: "error" });
    return isObject(fields) ? fields : {};
  } catch {
    // GitHub leaves out a template that it cannot read.
    return {};
  }
}

async function issueTemplates({ repo }: HeldRepo): Promise<object[]> {
  return (await templates(repo, /^\.github\/ISSUE_TEMPLATE\/[^/]+\.md$/i)).flatMap(({ filename, body }) => {
    const [head = "", fields = ""] = /^\uFEFF?---\r?\n(.*?)\n---\s*/s.exec(body) ?? [];
    const { name, about, title } = frontMatter(fields);
    const text = (value: unknown): string | null => (typeof value === "string" ? value : null);
    return text(name) ? { filename, name, about: text(about), title: text(title), body: body.slice(head.length) } : [];
  });
}

/** `expression` is a revision, perhaps followed by a colon and a path. */
async function objectAt(
  { repo }: HeldRepo,
  { expression, oid }: { expression?: string; oid?: string },
): Promise<unknown> {
  const [revision = "", path] = (oid ?? expression ?? "").split(/:(.*)/s);
  const commit = oid ? undefined : await resolveCommit(repo, revision);
  if (path === undefined) {
    const object = commit ? { type: "commit", sha: commit } : await repo.git.find(revision);
    return object && heldObject(repo, object.type, object.sha);
  }
  const entry = commit && (await repo.git.entryAt(commit, path));
  return entry && typeOfEntry(entry) !== "commit"
    ? heldObject(repo, typeOfEntry(entry), entry.sha, path.replace(/\/$/, ""))
    : null;
}

async function refs(
  { repo }: HeldRepo,
  args: Order & { refPrefix: string; query?: string; direction?: string },
): Promise<unknown[]> {
  const { refPrefix, query, orderBy, direction = orderBy?.direction } = args;
  const all = (await refsBelow(repo, refPrefix)).filter(({ name }) => includes(query, name.slice(refPrefix.length)));
  const graph = orderBy?.field === "TAG_COMMIT_DATE" ? await repo.git.graph() : undefined;
  return sortedBy(all, ({ name, commit }) => graph?.secondsOf(commit) ?? name, direction).map((ref) =>
    held("Ref", repo, ref),
  );
}

const language = (name: string): object => ({ name, id: nodeId("Event", "language", name), color: null });
const searchPeople = ({ repo }: HeldRepo, { query }: { query?: string }): Promise<unknown[]> =>
  people(repo.session, repo.people, query);
const forksOf = async (repo: Repo): Promise<Repo[]> =>
  (await visibleRepos(repo.session)).filter(({ row }) => row.fork_of === repo.name);

const Repository: Resolvers<HeldRepo> = {
  ...columns<Row>({
    databaseId: "id",
    fullDatabaseId: "id",
    nameWithOwner: "full_name",
    description: "description",
    homepageUrl: "homepage",
    isPrivate: "private",
    isArchived: "archived",
    isTemplate: "is_template",
    isInOrganization: "in_organization",
    hasIssuesEnabled: "has_issues",
    hasProjectsEnabled: "has_projects",
    hasWikiEnabled: "has_wiki",
    forkingAllowed: "allow_forking",
    mergeCommitAllowed: "allow_merge_commit",
    squashMergeAllowed: "allow_squash_merge",
    rebaseMergeAllowed: "allow_rebase_merge",
    autoMergeAllowed: "allow_auto_merge",
    allowUpdateBranch: "allow_update_branch",
    deleteBranchOnMerge: "delete_branch_on_merge",
    createdAt: "created_at",
    updatedAt: "updated_at",
  }),
  ...located(({ repo }) => repo.html),
  ...conversationLists(({ repo }: HeldRepo) => [[repo], sql`true`]),
  id: ({ repo }) => repoNodeId(repo),
  name: ({ repo }) => repo.shortName,
  owner: ({ repo }) => ownerOfRepo(repo),
  descriptionHTML: ({ row }) => htmlOf(row.description),
  sshUrl: ({ repo }) => `git@github.com:${repo.name}.git`,
  openGraphImageUrl: ({ repo }) => avatarUrl(repo.owner),
  visibility: ({ row }) => (row.private ? "PRIVATE" : "PUBLIC"),
  archivedAt: ({ row }) => (row.archived ? row.updated_at : null),
  isEmpty: ({ repo }) => isEmpty(repo),
  isFork: ({ row }) => row.fork_of !== null,
  isUserConfigurationRepository: ({ repo }) => !repo.row.in_organization && sameName(repo.owner, repo.shortName),
  async parent({ repo }) {
    const parent = await parentOf(repo);
    return parent && heldRepo(parent);
  },
  [`forks(affiliations ${REPOSITORY_FILTERS})`]: async (
    { repo }: HeldRepo,
    args: RepositoryArguments & { affiliations?: string[] },
  ) => {
    const { login } = repo.session;
    const isOwn = (fork: Repo): boolean =>
      fork.owner === login || (fork.people.includes(login) && args.affiliations!.some((way) => way !== "OWNER"));
    return pagedRepos(
      (await forksOf(repo)).filter((fork) => !args.affiliations || isOwn(fork)),
      args,
    );
  },
  forkCount: async ({ repo }) => (await figuresOf(repo)).forks,
  diskUsage: async ({ repo }) => (await figuresOf(repo)).size,
  pushedAt: async ({ repo }) => (await figuresOf(repo)).pushed_at,
  primaryLanguage: async ({ repo }) => (await languagesOf(repo)).map(([name]) => language(name))[0],
  async "languages(orderBy)"({ repo }, { orderBy }: Order) {
    const all = await languagesOf(repo);
    const totalSize = all.reduce((sum, [, size]) => sum + size, 0);
    return new Paged(orderBy?.direction === "ASC" ? all.toReversed() : all, ([name]) => language(name), {
      fields: { totalSize },
      edge: ([, size]) => ({ size }),
    });
  },
  repositoryTopics: ({ row }) => row.topics.map((name) => ({ topic: { name }, url: `${WEB}/topics/${name}` })),
  stargazerCount: ({ row }) => row.stargazers.length,
  stargazers: ({ row }) => row.stargazers.map(actor),
  viewerHasStarred: ({ row }, _args, { login }) => row.stargazers.includes(login),
  viewerPermission: ({ repo }, _args, { login }) => upper(repo.permissionOf(login)),
  viewerCanAdminister: ({ repo }) => repo.can("admin"),
  viewerCanUpdateTopics: ({ repo }) => repo.can("maintain"),
  viewerCanCreateIssues: ({ row }) => row.has_issues && !row.archived,
  viewerDefaultCommitEmail: (_repo, _args, { signature }) => signature.email,
  viewerPossibleCommitEmails: (_repo, _args, { signature }) => [signature.email],
  viewerDefaultMergeMethod: ({ row }) =>
    row.allow_merge_commit ? "MERGE" : row.allow_squash_merge ? "SQUASH" : "REBASE",
  "assignableUsers(query)": searchPeople,
  "mentionableUsers(query)": searchPeople,
  "suggestedActors(query)": searchPeople,
  async "collaborators(affiliation login query)"(
    { repo },
    { affiliation = "ALL", login, query }: Record<string, string | undefined>,
    session,
  ) {
    const isWanted = (one: string): boolean =>
      (!login || sameName(one, login)) &&
      (affiliation === "ALL" ||
        (repo.isThrough(one, "collaborator") && (affiliation === "DIRECT" || !repo.isThrough(one, "organization"))));
    return new Paged(await people(session, repo.people.filter(isWanted), query), (user) => user, {
      edge: (user) => ({ permission: upper(repo.permissionOf(user.login)) }),
    });
  },
  issue: numbered("an Issue", false),
  pullRequest: numbered("a PullRequest", true),
  issueOrPullRequest: numbered("an issue or pull request"),
  pinnedIssues: ({ repo }, _args, session) =>
    new Paged(listConversations(session, [sql`i.repo = ${repo.name} and i.pinned`]), (issue) => ({
      issue: heldIssue(repo, issue),
    })),
  issueTypes: ({ row }) => (row.in_organization ? ISSUE_TYPES.map(issueTypeNode) : null),
  issueType: ({ row }, { name }: { name: string }) =>
    ISSUE_TYPES.map(issueTypeNode).find((type) => row.in_organization && sameName(type.name, name)),
  issueTemplates,
  pullRequestTemplates: ({ repo }) =>
    templates(repo, /^(\.github\/|docs\/)?pull_request_template(\/[^/]+)?\.(md|txt)$/i),
  label: async ({ repo }, { name }: { name: string }) => heldIf("Label", repo, await findLabel(repo, name)),
  "labels(orderBy query)": async ({ repo }, args: Order & { query?: string }) =>
    orderedLabels(
      repo,
      (await labelsOf(repo)).filter(({ name, description }) => includes(args.query, name, description)),
      args,
    ),
  milestone: async ({ repo }, { number }: { number: number }) =>
    heldIf("Milestone", repo, await findMilestone(repo, { number })),
  async "milestones(orderBy query states)"(
    { repo },
    { orderBy, query, states }: Order & { query?: string; states?: string[] },
  ) {
    const all = (await milestonesOf(repo)).filter(
      ({ title, state }) => includes(query, title) && (states?.includes(upper(state)!) ?? true),
    );
    const keyOf = (one: Milestone): string | number =>
      ({ CREATED_AT: one.created_at, UPDATED_AT: one.updated_at, DUE_DATE: one.due_on ?? "" })[orderBy?.field ?? ""] ??
      one.number;
    return sortedBy(all, keyOf, orderBy?.direction).map((one) => held("Milestone", repo, one));
  },
  defaultBranchRef: async ({ repo, row }) => heldIf("Ref", repo, (await refsOf(repo)).get(HEADS + row.default_branch)),
  ref: async ({ repo }, { qualifiedName }: { qualifiedName: string }) =>
    heldIf("Ref", repo, await findRef(repo, qualifiedName)),
  "refs(direction orderBy query)": refs,
  "object(expression oid)": objectAt,
  branchProtectionRules: async ({ repo }) =>
    (await protectionsOf(repo)).map((rule) => held("BranchProtectionRule", repo, rule)),
  latestRelease: async ({ repo }) => heldIf("Release", repo, await latestRelease(repo)),
  release: async ({ repo }, { tagName }: { tagName: string }) =>
    heldIf(
      "Release",
      repo,
      (await releasesOf(repo)).find(({ tag }) => tag === tagName),
    ),
  async "releases(orderBy)"({ repo }, { orderBy }: Order) {
    const oldestFirst = (await releasesOf(repo)).toReversed();
    const keyOf = ({ name, tag, created_at }: Release): string =>
      orderBy?.field === "NAME" ? (name ?? tag) : created_at;
    return sortedBy(oldestFirst, keyOf, orderBy?.direction ?? "desc").map((one) => held("Release", repo, one));
  },
  ...noProjects,
  ...always(true, "isBlankIssuesEnabled", "hasPullRequestsEnabled"),
  ...always(
    false,
    "hasDiscussionsEnabled",
    "hasSponsorshipsEnabled",
    "hasVulnerabilityAlertsEnabled",
    "isDisabled",
    "isLocked",
    "isMirror",
    "isSecurityPolicyEnabled",
    "usesCustomOpenGraphImage",
    "webCommitSignoffRequired",
  ),
  ...always(
    null,
    "codeOfConduct",
    "licenseInfo",
    "lockReason",
    "mergeQueue(branch)",
    "mirrorUrl",
    "securityPolicyUrl",
    "templateRepository",
  ),
  ...always([], "contactLinks", "fundingLinks", "watchers", "issueFields(orderBy)", "rulesets(includeParents targets)"),
  ...always("UNSUBSCRIBED", "viewerSubscription"),
};

function assetNode(release: Held<Release>, asset: Asset): object {
  const { repo, row } = release;
  const url = assetUrl(repo, row, asset);
  return {
    id: nodeId("ReleaseAsset", repo.row.id, asset.id),
    name: asset.name,
    contentType: asset.content_type,
    size: asset.size,
    digest: `sha256:${asset.content}`,
    downloadCount: 0,
    url,
    downloadUrl: url,
    createdAt: asset.created_at,
    updatedAt: asset.created_at,
    uploadedBy: actor(asset.uploader ?? row.author),
    release,
  };
}

const ReleaseType: Resolvers<Held<Release>> = {
  ...reactable,
  ...inRepository,
  ...columns<Release>({
    databaseId: "id",
    name: "name",
    tagName: "tag",
    description: "body",
    isDraft: "draft",
    isPrerelease: "prerelease",
    createdAt: "created_at",
    publishedAt: "published_at",
  }),
  ...located(({ repo, row }) => releaseUrl(repo, row)),
  id: ({ repo, row }) => nodeId("Release", repo.row.id, row.id),
  author: ({ row }) => actor(row.author),
  updatedAt: ({ row }) => row.published_at ?? row.created_at,
  descriptionHTML: ({ row }) => htmlOf(row.body),
  isLatest: async ({ repo, row }) => (await latestRelease(repo))?.id === row.id,
  tag: async ({ repo, row }) => heldIf("Ref", repo, (await refsOf(repo)).get(TAGS + row.tag)),
  tagCommit: async ({ repo, row }) => heldCommit(repo, (await refsOf(repo)).get(TAGS + row.tag)?.commit),
  "releaseAssets(name)": async (release, { name }: { name?: string }) =>
    (await assetsOf(release.repo, release.row))
      .filter((asset) => !name || asset.name === name)
      .map((asset) => assetNode(release, asset)),
  ...always(false, "immutable"),
};

export const repositoryTypes = { Repository, Release: ReleaseType };
