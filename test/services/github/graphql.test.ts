import {
  getIntrospectionQuery,
  getNamedType,
  isLeafType,
  isNonNullType,
  type GraphQLObjectType,
} from "graphql/index.js";
import { describe, expect, test } from "vitest";
import { schema, served } from "../../../src/services/github/graphql/schema.js";
import { useStage } from "../../support/stage.js";
import { base64, type Caller, puffinway } from "./caller.js";

const stage = useStage();
const inApi = (selection: string) => `{ repository(owner: "puffinway", name: "api") { ${selection} } }`;
const typeOf = async (caller: Caller, query: string) =>
  (await caller.graphql(query)).errors.map(({ type }: any) => type);

/** Runs one mutation. */
async function mutate(caller: Caller, name: string, input: object, selection = "clientMutationId") {
  const type = `${name[0]!.toUpperCase()}${name.slice(1)}Input`;
  return (await caller.ask(`mutation($input: ${type}!) { ${name}(input: $input) { ${selection} } }`, { input }))[name];
}

test("every field that is served, and needs no argument, can be read", async () => {
  const pip = await puffinway(stage);
  await pip.ok(`POST ~/statuses/${(await pip.ok("GET ~/pulls/2207")).head.sha}`, { state: "success" });
  const tag = await pip.ok("POST ~/git/tags", {
    tag: "v9",
    message: "Nine",
    object: (await pip.ok("GET ~/commits/main")).sha,
    type: "commit",
  });
  await pip.ok("POST ~/git/refs", { ref: "refs/tags/v9", sha: tag.sha });
  const types = [...served.keys()].filter((name) => name !== "Query" && name !== "Mutation");
  const fragments = types.map((name) => {
    const fields = Object.values((schema.getType(name) as GraphQLObjectType).getFields()).filter(
      (field) =>
        served.get(name)!.has(field.name) &&
        field.name !== "isRequired" &&
        !field.args.some(({ type }) => isNonNullType(type)),
    );
    const selections = fields.map(({ name: field, type, args }) =>
      isLeafType(getNamedType(type))
        ? field
        : args.some((one) => one.name === "first")
          ? `${field}(first: 5) { totalCount nodes { __typename } }`
          : `${field} { __typename }`,
    );
    return `fragment ${name} on ${name} { seen: __typename ${selections.join(" ")} }`;
  });
  const all = (name: string, selection: string) => `all_${name}: ${name}(first: 20) { nodes { ${selection} } }`;
  const reply = await pip.ask(`{
    viewer { ...User } bot: node(id: "${(await pip.as("bot").ok("GET /user")).node_id}") { ...Bot }
    organization(login: "puffinway") { ...Organization ${all("teams", "...Team")} ${all("issueTypes", "...IssueType")} }
    repository(owner: "puffinway", name: "api") {
      ...Repository ${all("labels", "...Label")} ${all("milestones", "...Milestone")} ${all("releases", "...Release")}
      ${all("issues", `...Issue ${all("comments", "...IssueComment")}`)}
      ${all(
        "pullRequests",
        `...PullRequest ${all("reviews", "...PullRequestReview")}
        ${all("reviewThreads", `...PullRequestReviewThread ${all("comments", "...PullRequestReviewComment")}`)}
        rollup: statusCheckRollup { ${all("contexts", "...StatusContext ...CheckRun ... on CheckRun { suite: checkSuite { ...CheckSuite run: workflowRun { ...WorkflowRun own: workflow { ...Workflow } } } }")} }`,
      )}
      main: defaultBranchRef { ...Ref rule: branchProtectionRule { ...BranchProtectionRule } update: refUpdateRule { ...RefUpdateRule } tip: target { ...Commit } }
      tag: ref(qualifiedName: "v9") { target { ...Tag } }
      folder: object(expression: "main:src") { ...Tree } file: object(expression: "main:README.md") { ...Blob }
    } } ${fragments.join("\n")}`);
  expect([...new Set(JSON.stringify(reply).match(/(?<="seen":")\w+/g))].sort()).toEqual(types.sort());
});

test("a cursor holds its place while the list changes, in both directions", async () => {
  const pip = await puffinway(stage);
  const page = async (paging: string) => {
    const { nodes, pageInfo } = (
      await pip.ask(inApi(`issues(states: OPEN, ${paging}) { nodes { number } pageInfo { endCursor hasNextPage } }`))
    ).repository.issues;
    return { ...pageInfo, numbers: nodes.map(({ number }: any) => number) };
  };
  const first = await page("first: 2");
  expect(first).toMatchObject({ numbers: [2181, 2184], hasNextPage: true });
  await pip.ok("PATCH ~/issues/2181", { state: "closed" });
  const rest = await page(`first: 3, after: "${first.endCursor}"`);
  expect(rest).toMatchObject({ numbers: [2199, 2210, 2211], hasNextPage: false });
  expect((await page(`last: 2, before: "${rest.endCursor}"`)).numbers).toEqual([2199, 2210]);
});

test("refuses with GitHub's types of error, and hides what the caller cannot see", async () => {
  const pip = await puffinway(stage);
  const { node_id } = await pip.ok("GET ~/issues/2210");
  expect(await typeOf(pip, inApi("issues { nodes { id } }"))).toEqual(["MISSING_PAGINATION_BOUNDARIES"]);
  expect(await typeOf(pip, inApi("issues(first: 101) { nodes { id } }"))).toEqual(["EXCESSIVE_PAGINATION"]);
  expect(await typeOf(pip, inApi('issues(first: 1, after: "x") { nodes { id } }'))).toEqual([
    "INVALID_CURSOR_ARGUMENTS",
  ]);
  expect(await typeOf(pip, inApi("issue(number: 2207) { id }"))).toEqual(["NOT_FOUND"]);
  expect(await pip.graphql(`{ nodes(ids: ["none", "${node_id}"]) { id } }`)).toMatchObject({
    data: { nodes: [null, { id: node_id }] },
    errors: [{ path: ["nodes", 0] }],
  });
  const deep = "issues(first: 100) { nodes { labels(first: 100) { nodes { issues(first: 100) { nodes { id } } } } } }";
  expect(await typeOf(pip, inApi(deep))).toEqual(["MAX_NODE_LIMIT_EXCEEDED"]);
  for (const query of [
    inApi("id"),
    `{ node(id: "${node_id}") { id } }`,
    `mutation { closeIssue(input: { issueId: "${node_id}" }) { clientMutationId } }`,
  ])
    expect(await typeOf(pip.as("nell"), query)).toEqual(["NOT_FOUND"]);
  for (const query of [
    "{ nonsense }",
    "{",
    "subscription { a }",
    inApi('issues(first: 1, filterBy: { since: "soon" }) { totalCount }'),
  ])
    expect(await pip.graphql(query)).toEqual({ errors: [expect.not.objectContaining({ type: expect.anything() })] });
  expect((await pip.env.requests()).flatMap(({ gaps }) => gaps ?? [])).toEqual([]);
});

test("a field, an argument or a mutation that is not served is a gap", async () => {
  const pip = await puffinway(stage);
  const { node_id } = await pip.ok("GET ~");
  for (const query of [
    inApi("name discussions(first: 1) { totalCount }"),
    `mutation { createIssue(input: { repositoryId: "${node_id}", title: "A", projectV2Ids: ["P"] }) { clientMutationId } }`,
    'mutation { followUser(input: { userId: "U" }) { clientMutationId } }',
  ])
    expect(await typeOf(pip, query)).toEqual(["NOT_IMPLEMENTED"]);
  expect((await pip.env.requests()).flatMap(({ gaps }) => gaps ?? []).map(({ detail }) => detail.slice(17))).toEqual([
    "the field Repository.discussions",
    "the argument projectV2Ids of createIssue",
    "the mutation followUser",
  ]);
  expect((await pip.env.diff()).inserts).toEqual([]);
});

test("gives its whole schema, but not many times over", async () => {
  const pip = await puffinway(stage);
  const { types } = (await pip.ask(getIntrospectionQuery())).__schema;
  expect(types.find(({ name }: any) => name === "Issue").description).toEqual(expect.any(String));
  const names = Array.from({ length: 1000 }, (_, index) => `n${index}: name`).join(" ");
  expect(await typeOf(pip, `{ __schema { types { fields { ${names} } } } }`)).toEqual(["INTROSPECTION_LIMIT_EXCEEDED"]);
});

test("mutations run in turn, and one that fails takes back only its own writes", async () => {
  const pip = await puffinway(stage);
  const id = (await pip.ok("GET ~/issues/2211")).node_id;
  const { data, errors } = await pip.graphql(`mutation {
    a: addComment(input: { subjectId: "${id}", body: "One\\u0000" }) { commentEdge { node { body } } }
    b: updateIssue(input: { id: "${id}", title: "Lost", labelIds: ["none"] }) { issue { title } }
    c: closeIssue(input: { issueId: "${id}", clientMutationId: "mine" }) { clientMutationId issue { title closed comments { totalCount } } } }`);
  expect(errors).toMatchObject([{ type: "NOT_FOUND", path: ["b"] }]);
  expect(data).toEqual({
    a: { commentEdge: { node: { body: "One\uFFFD" } } },
    b: null,
    c: {
      clientMutationId: "mine",
      issue: { title: "Large groups cannot check out", closed: true, comments: { totalCount: 1 } },
    },
  });
  expect((await pip.env.requests()).at(-1)!.calls).toMatchObject([
    { operation: "addComment" },
    { error: "NOT_FOUND" },
    { operation: "closeIssue" },
  ]);
});

test("makes refs and commits, which REST then reads", async () => {
  const pip = await puffinway(stage);
  const { id: repositoryId, defaultBranchRef } = (await pip.ask(inApi("id defaultBranchRef { target { oid } }")))
    .repository;
  const { oid } = defaultBranchRef.target;
  const { ref } = await mutate(pip, "createRef", { repositoryId, name: "refs/heads/new", oid }, "ref { id }");
  const fileChanges = { additions: [{ path: "a.txt", contents: base64("A\n") }], deletions: [{ path: "README.md" }] };
  const commit = { branch: { id: ref.id }, expectedHeadOid: oid, message: { headline: "Add" }, fileChanges };
  await mutate(pip, "createCommitOnBranch", commit);
  const again = await pip.graphql(
    "mutation($commit: CreateCommitOnBranchInput!) { createCommitOnBranch(input: $commit) { clientMutationId } }",
    { commit },
  );
  expect(again.errors[0].type).toBe("STALE_DATA");
  await mutate(pip, "mergeBranch", { repositoryId, base: "new", head: "longer-seat-hold" });
  expect((await pip.ok("GET ~/compare/main...new")).files.map(({ filename }: any) => filename)).toEqual([
    "README.md",
    "a.txt",
    "src/limits.js",
  ]);
  await mutate(pip, "updateRef", { refId: ref.id, oid, force: true });
  expect((await pip.ok("GET ~/compare/main...new")).status).toBe("identical");
  await mutate(pip, "deleteRef", { refId: ref.id });
  expect(await pip.refusal("GET ~/branches/new")).toMatch(/^404/);
});

test("reacts, labels, assigns and stars, and shows it in the timeline", async () => {
  const pip = await puffinway(stage);
  const [repositoryId, id, me] = await Promise.all(
    ["~", "~/issues/2211", "/user"].map(async (path) => (await pip.ok(`GET ${path}`)).node_id),
  );
  const { label } = await mutate(pip, "createLabel", { repositoryId, name: "new", color: "ffffff" }, "label { id }");
  await mutate(pip, "updateLabel", { id: label.id, name: "newer" });
  await mutate(pip, "addLabelsToLabelable", { labelableId: id, labelIds: [label.id] });
  await mutate(pip, "clearLabelsFromLabelable", { labelableId: id });
  await mutate(pip, "addAssigneesToAssignable", { assignableId: id, assigneeIds: [me] });
  await mutate(pip, "removeAssigneesFromAssignable", { assignableId: id, assigneeIds: [me] });
  for (const content of ["ROCKET", "EYES"]) await mutate(pip, "addReaction", { subjectId: id, content });
  await mutate(pip, "removeReaction", { subjectId: id, content: "EYES" });
  expect(await pip.each("content", "~/issues/2211/reactions")).toEqual(["rocket"]);
  expect(await mutate(pip, "addStar", { starrableId: repositoryId }, "starrable { stargazerCount }")).toEqual({
    starrable: { stargazerCount: 1 },
  });
  await pip.ok("POST ~/pulls/2207/reviews", { event: "COMMENT", body: "See #2211" });
  const items = `timelineItems(first: 9, itemTypes: [LABELED_EVENT, UNASSIGNED_EVENT, CROSS_REFERENCED_EVENT]) { nodes {
    ... on LabeledEvent { label { name } } ... on UnassignedEvent { actor { login } } ... on CrossReferencedEvent { willCloseTarget source { ... on PullRequest { number } } } } }`;
  expect((await pip.ask(inApi(`issue(number: 2211) { ${items} }`))).repository.issue.timelineItems.nodes).toEqual([
    { label: { name: "newer" } },
    { actor: { login: "pip" } },
    { willCloseTarget: false, source: { number: 2207 } },
  ]);
});

// No package has the server, so these send what its tools do.
describe("the calls behind the tools of GitHub's MCP server", () => {
  test("list_issues, get_label, get_teams and get_team_members", async () => {
    const pip = await puffinway(stage);
    const { repository } = await pip.ask(
      `query($owner: String!, $repo: String!, $first: Int!, $after: String, $states: [IssueState!]!, $labels: [String!]!, $since: DateTime!, $orderBy: IssueOrderField!, $direction: OrderDirection!) {
        repository(owner: $owner, name: $repo) { isPrivate label(name: "bug") { id name color description }
          issues(first: $first, after: $after, labels: $labels, states: $states, orderBy: { field: $orderBy, direction: $direction }, filterBy: { since: $since }) {
            nodes { number title body state databaseId author { login } createdAt updatedAt labels(first: 100) { nodes { name id description } } comments { totalCount } issueFieldValues(first: 25) { nodes { __typename } } }
            pageInfo { hasNextPage hasPreviousPage startCursor endCursor } totalCount } } }`,
      {
        owner: "puffinway",
        repo: "api",
        first: 30,
        after: null,
        states: ["OPEN", "CLOSED"],
        labels: ["bug"],
        since: "2026-03-01T00:00:00Z",
        orderBy: "CREATED_AT",
        direction: "DESC",
      },
    );
    expect(repository.issues.nodes).toMatchObject([
      { number: 2199, comments: { totalCount: 1 }, labels: { nodes: [{ id: repository.label.id }] } },
    ]);
    const { user, organization } = await pip.ask(`{
      user(login: "pip") { organizations(first: 100) { nodes { login teams(first: 100, userLogins: ["pip"]) { nodes { name slug description } } } } }
      organization(login: "puffinway") { team(slug: "reliability") { members(first: 100) { nodes { login } } } } }`);
    expect(user.organizations.nodes).toMatchObject([{ teams: { nodes: [{ slug: "backend" }] } }]);
    expect(organization.team.members.nodes).toEqual([{ login: "kenji-morishita" }, { login: "noor-haddad" }]);
  });

  test("a review that is begun, added to, submitted and resolved", async () => {
    const pip = await puffinway(stage);
    const pullRequestId = (await pip.ask(inApi("pullRequest(number: 2207) { id }"))).repository.pullRequest.id;
    const pending = async () =>
      (
        await pip.ask(
          inApi('pullRequest(number: 2207) { reviews(first: 1, author: "pip") { nodes { id state url } } }'),
        )
      ).repository.pullRequest.reviews.nodes[0].id;
    await mutate(pip, "addPullRequestReview", { pullRequestId });
    await mutate(pip, "deletePullRequestReview", { pullRequestReviewId: await pending() });
    await mutate(pip, "addPullRequestReview", { pullRequestId });
    const place = {
      path: "src/scans/upload.js",
      subjectType: "LINE",
      line: 4,
      side: "RIGHT",
      startLine: 3,
      startSide: "RIGHT",
    };
    const { thread } = await mutate(
      pip,
      "addPullRequestReviewThread",
      { pullRequestReviewId: await pending(), body: "Off by one", ...place },
      "thread { id }",
    );
    expect(await typeOf(pip.as("sam"), `{ node(id: "${thread.id}") { id } }`)).toEqual(["NOT_FOUND"]);
    await mutate(pip, "submitPullRequestReview", {
      pullRequestReviewId: await pending(),
      event: "REQUEST_CHANGES",
      body: "See",
    });
    await mutate(pip.as("sam"), "addPullRequestReviewThreadReply", {
      pullRequestReviewThreadId: thread.id,
      body: "Mended",
    });
    await mutate(pip.as("sam"), "resolveReviewThread", { threadId: thread.id });
    const threads =
      "reviewThreads(last: 1) { nodes { id isResolved isOutdated isCollapsed comments(first: 100) { nodes { id body path line author { login } createdAt updatedAt url } totalCount } } totalCount }";
    expect(
      (await pip.ask(inApi(`pullRequest(number: 2207) { ${threads} }`))).repository.pullRequest.reviewThreads,
    ).toMatchObject({
      totalCount: 2,
      nodes: [
        {
          isResolved: true,
          comments: { nodes: [{ body: "Off by one", line: 4 }, { author: { login: "sam-whitlock" } }] },
        },
      ],
    });
    expect(await pip.each("state", "~/pulls/2207/reviews")).toEqual(["COMMENTED", "CHANGES_REQUESTED", "COMMENTED"]);
  });

  test("get_file_contents, push_files, search_issues and the check of scopes", async () => {
    const pip = await puffinway(stage);
    expect((await pip.send("HEAD /")).headers.get("x-oauth-scopes")).toContain("repo");
    const { sha } = (await pip.ok("GET ~/git/ref/heads/bulk-scans")).object;
    const tree = [{ path: "docs/a.md", mode: "100644", type: "blob", content: "A\n" }];
    const made = await pip.ok("POST ~/git/trees", {
      base_tree: (await pip.ok(`GET ~/git/commits/${sha}`)).tree.sha,
      tree,
    });
    const commit = await pip.ok("POST ~/git/commits", { message: "Add", tree: made.sha, parents: [sha] });
    await pip.ok("PATCH ~/git/refs/heads/bulk-scans", { sha: commit.sha, force: false });
    expect((await pip.ok("GET ~/contents/docs/a.md?ref=refs/heads/bulk-scans")).size).toBe(2);
    for (const ref of [commit.sha, "refs/heads/bulk-scans", "refs/pull/2207/head"])
      expect(await pip.ok(`GET https://raw.githubusercontent.com/puffinway/api/${ref}/docs/a.md`)).toBe("A\n");
    expect(
      await pip.each(
        "number",
        "/search/issues?q=repo:puffinway/web is:issue issues about the footer year&search_type=semantic",
      ),
    ).toEqual([1443]);
  });
});
