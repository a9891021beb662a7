import { createHmac } from "node:crypto";
import { describe, expect, test } from "vitest";
import { operations } from "../../../src/services/jira/operations/index.js";
import { described } from "../../../src/services/jira/wire/described.js";
import { receiver, until } from "../../environments/events/support.js";
import { useStage } from "../../support/stage.js";
import { checked, doc, openSite, paragraph, SITE, task, text } from "./site.js";

const stage = useStage({ allowHosts: ["127.0.0.1"] });
const [NOOR, SAM, ODILE] = ["712020:noor-haddad", "712020:sam-adeyemi", "712020:odile-fontaine"];
const AGILE = "/rest/agile/1.0";
const names = (items: any[], column = "name") => items.map((item) => item[column]);

describe("issues", () => {
  test("each version reads what the other wrote, and a grader sees one text", async () => {
    const { env, ok, fields, refusal } = await openSite(stage);
    const mention = { type: "mention", attrs: { id: NOOR, text: "@Somebody else" } };
    const list = { type: "bulletList", content: [{ type: "listItem", content: [paragraph("cables")] }] };
    await ok(
      "POST",
      "/issue",
      task("Three", { description: doc(paragraph("Ask ", mention, " for ", text("two", "strong")), list) }),
    );
    const wiki = `Ask [~accountid:${NOOR}] for *two*\n\n* cables`;
    expect(await ok("POST", "/rest/api/2/issue", task("Two", { description: wiki }))).toMatchObject({
      key: "IT-34",
      self: expect.stringContaining("/api/2/"),
    });
    expect((await fields("IT-33", 2)).description).toBe(wiki);
    expect((await fields("IT-34")).description).toEqual((await fields("IT-33")).description);
    const added = (await env.diff()).inserts.filter((row: any) => !row.__bookkeeping__);
    expect(names(added, "description")).toEqual(Array(2).fill("Ask @Noor Haddad for two\ncables"));
    expect((await ok("GET", "/issue/IT-34?expand=renderedFields")).renderedFields.description).toContain("<b>two</b>");

    expect(await refusal("POST", "/issue", task("x", { description: "plain" }))).toMatch(
      /^400 description: Operation value must be an Atlassian Document/,
    );
    expect(await refusal("POST", "/issue", task("x", { description: doc(text("loose")) }))).toBe("400 INVALID_INPUT");
    expect(await refusal("POST", "/rest/api/2/issue", task("x", { description: doc("tree") }))).toBe(
      "400 description: Operation value must be a string",
    );
    expect(await refusal("POST", "/rest/api/2/issue/IT-1/comment", { body: "x".repeat(32_768) })).toMatch(/too long/);
  });

  test("every project that is listed takes a task and a sub-task with nothing more", async () => {
    const { ok, fields } = await openSite(stage);
    const { values } = await ok("GET", "/project/search?expand=issueTypes,lead");
    expect(names(values, "key")).toEqual(["IT", "OPS"]);
    for (const { key, issueTypes } of values) {
      const parent = await ok("POST", "/issue", task("Parent", { project: { key } }));
      const issuetype = { id: issueTypes.find((type: any) => type.subtask).id };
      const child = await ok(
        "POST",
        "/issue",
        task("Child", { project: { key }, issuetype, parent: { id: parent.id } }),
      );
      expect(names((await fields(parent.key)).subtasks, "key")).toEqual([child.key]);
    }
  });

  test("faults are given by field, all at once, and change nothing", async () => {
    const { env, send, refusal } = await openSite(stage);
    const bad = {
      priority: { name: "Urgent" },
      status: { name: "Done" },
      labels: ["two words"],
      assignee: { id: "712020:viktor-brandt" },
      customfield_10041: 1,
    };
    expect(Object.keys((await send("POST", "/issue", task("", bad))).body.errors).sort()).toEqual(
      [...Object.keys(bad), "summary"].sort(),
    );
    expect(await refusal("POST", "/issue", task("x", { issuetype: { name: "Subtask" } }))).toMatch(
      /parent issue key or id not specified/,
    );
    expect(await refusal("POST", "/issue", task("x", { parent: { key: "IT-12" } }))).toMatch(/appropriate hierarchy/);
    expect(await refusal("PUT", "/issue/IT-5", { fields: { status: { name: "Done" } } })).toBe(
      "400 status: Field 'status' cannot be set. It is not on the appropriate screen, or unknown.",
    );
    expect(await refusal("DELETE", "/issue/IT-12")).toMatch(/^400 .*has subtasks/);
    expect(await env.diff()).toMatchObject({ inserts: [], updates: [], deletes: [] });
  });

  test("an edit sets, adds and removes, and the changelog tells of it", async () => {
    const { ok, fields, keys } = await openSite(stage);
    await ok("PUT", "/issue/OPS-7", {
      fields: {
        customfield_10041: 255,
        customfield_10042: { value: "Support" },
        customfield_10043: { accountId: SAM },
        duedate: "2026-04-01",
        timetracking: { originalEstimate: "1d 2h" },
      },
      update: {
        labels: [{ add: "audio" }, { remove: "purchase" }],
        components: [{ add: { name: "Office" } }],
        comment: [{ add: { body: doc("Three of them") } }],
      },
    });
    expect(await fields("OPS-7")).toMatchObject({
      labels: ["audio"],
      components: [{ name: "Office" }, { name: "Purchasing" }],
      customfield_10042: { value: "Support" },
      customfield_10043: { displayName: "Sam Adeyemi" },
      timetracking: { remainingEstimateSeconds: 36_000 },
      comment: { total: 3 },
      created: "2026-03-10T08:50:00.000+0000",
    });
    const { values } = await ok("GET", "/issue/OPS-7/changelog");
    expect(values[0].items).toContainEqual(
      expect.objectContaining({ field: "labels", fromString: "purchase", toString: "audio" }),
    );
    expect((await ok("POST", "/issue/OPS-7/changelog/list", { changelogIds: [Number(values[0].id)] })).total).toBe(1);
    expect(await keys('Cost < 300 AND "Cost centre" = Support AND cf[10043] = "Sam Adeyemi"')).toEqual(["OPS-7"]);
  });

  test("a status changes only by a transition that is open to the caller", async () => {
    const { ok, as, refusal, fields } = await openSite(stage);
    const move = (id: unknown, more = {}) => ({ transition: { id }, ...more });
    expect(names((await ok("GET", "/issue/IT-5/transitions?expand=transitions.fields")).transitions)).toEqual([
      "In Progress",
      "Blocked",
      "Close without doing",
    ]);
    expect(await refusal("POST", "/issue/IT-5/transitions", move("51"))).toBe(
      "400 Transition id '51' is not valid for this issue.",
    );
    await ok("POST", "/issue/IT-5/transitions", move(21));
    await ok("POST", "/issue/IT-5/transitions", move("51", { fields: { resolution: { name: "Duplicate" } } }));
    expect(await fields("IT-5")).toMatchObject({
      status: { statusCategory: { key: "done" } },
      resolution: { name: "Duplicate" },
    });
    await ok("POST", "/issue/IT-5/transitions", move("11"));
    expect(await fields("IT-5")).toMatchObject({ resolution: null, resolutiondate: null });

    expect(await refusal("POST", "/issue/OPS-7/transitions", move("41"))).toBe(
      "400 customfield_10041: Cost is required.",
    );
    expect(await refusal("POST", "/issue/OPS-5/transitions", move("51"))).toMatch(/not valid/);
    await as("ATATT-gareth").ok("POST", "/issue/OPS-5/transitions", move("51"));
  });

  test("bulk creation keeps the good ones, and a deleted issue's key is not given again", async () => {
    const { ok, keys } = await openSite(stage);
    const made = await ok("POST", "/issue/bulk", { issueUpdates: [task("One"), task(""), task("Two")] });
    expect([names(made.issues, "key"), names(made.errors, "failedElementNumber")]).toEqual([["IT-33", "IT-34"], [1]]);
    await ok("DELETE", "/issue/IT-34");
    expect((await ok("POST", "/issue", task("Three"))).key).toBe("IT-35");
    await ok("DELETE", "/issue/IT-12?deleteSubtasks=true");
    await ok("DELETE", "/issue/IT-2");
    expect(await keys("key in (IT-7, IT-13) AND parent is EMPTY")).toEqual(["IT-7"]);
    const fetched = await ok("POST", "/issue/bulkfetch", {
      issueIdsOrKeys: ["IT-1", "IT-34", "PEOPLE-1"],
      fields: ["summary"],
    });
    expect([names(fetched.issues, "key"), names(fetched.issueErrors, "id")]).toEqual([["IT-1"], ["IT-34", "PEOPLE-1"]]);
  });

  test("links, worklogs, watchers, votes, properties and attachments", async () => {
    const { ok, send, refusal, fields, keys } = await openSite(stage);
    const { headers } = await send("POST", "/issueLink", {
      type: { name: "Blocks" },
      inwardIssue: { key: "IT-5" },
      outwardIssue: { key: "IT-6" },
    });
    expect((await fields("IT-5")).issuelinks).toMatchObject([{ outwardIssue: { key: "IT-6" } }]);
    expect(await keys('issue in linkedIssues(IT-6, "is blocked by")')).toEqual(["IT-5"]);
    expect((await ok("GET", headers.get("location")!)).inwardIssue.key).toBe("IT-5");
    await ok("DELETE", headers.get("location")!);
    const remote = (title: string) => ({ globalId: "g", object: { url: "https://wiki.puffinway.example/a", title } });
    await ok("POST", "/issue/IT-5/remotelink", remote("One"));
    const { id } = await ok("POST", "/issue/IT-5/remotelink", remote("Two"));
    expect(await ok("GET", "/issue/IT-5/remotelink")).toMatchObject([{ id, object: { title: "Two" } }]);
    await ok("DELETE", (await ok("GET", `/issue/IT-5/remotelink/${id}`)).self);

    const log = await ok("POST", "/issue/IT-16/worklog", { timeSpent: "1h", comment: doc("Tried it") });
    await ok("PUT", log.self, { timeSpentSeconds: 7200 });
    expect((await ok("GET", log.self)).timeSpent).toBe("2h");
    expect((await fields("IT-16")).timetracking).toMatchObject({ remainingEstimate: "1h", timeSpent: "7h" });
    expect(await ok("POST", "/worklog/list", { ids: [log.id] })).toHaveLength(1);
    await ok("DELETE", log.self);
    expect(await refusal("POST", "/issue/IT-16/worklog", { timeSpent: "1h", started: "2026-03-16T09:00:00Z" })).toMatch(
      /Invalid date format/,
    );

    await ok("POST", "/issue/IT-5/watchers", SAM);
    await ok("POST", "/issue/IT-5/votes");
    expect(await keys(`watcher = "${SAM}" AND issue in votedIssues()`)).toEqual(["IT-5"]);
    await ok("PUT", "/issue/IT-5/properties/sync", { at: 1 });
    expect((await ok("GET", "/issue/IT-5/properties/sync")).value).toEqual({ at: 1 });

    const form = new FormData();
    form.append("file", new Blob([Uint8Array.of(0, 255, 7)]), "Größe.bin");
    expect(await refusal("POST", "/issue/IT-5/attachments", form)).toBe("403 XSRF check failed");
    const [file] = await ok("POST", "/issue/IT-5/attachments", form, { "x-atlassian-token": "no-check" });
    expect(file).toMatchObject({ filename: "Größe.bin", size: 3 });
    expect(await ok("GET", file.content, undefined, { range: "bytes=2-" })).toBe("\x07");
    await ok("DELETE", file.self);
  });
});

describe("who may see and do what", () => {
  test("a private project and a restricted comment show nowhere", async () => {
    const { as, keys, refusal, fields, ok } = await openSite(stage);
    expect(await refusal("GET", "/issue/PEOPLE-1")).toBe(
      "404 Issue does not exist or you do not have permission to see it.",
    );
    expect(await refusal("GET", "/search/jql?jql=project=PEOPLE")).toBe(
      "400 The value 'PEOPLE' does not exist for the field 'project'.",
    );
    expect(
      await keys(
        'labels = pay OR comment ~ auditors OR issueLink = PEOPLE-1 OR (key = IT-12 AND issueLinkType = "relates to")',
      ),
    ).toEqual([]);
    expect([(await fields("IT-12")).issuelinks, (await fields("IT-31")).comment.total]).toEqual([[], 0]);
    expect((await ok("GET", "/label")).values).not.toContain("pay");
    expect(await as("ATATT-odile").keys("labels = pay OR comment ~ auditors")).toEqual(["PEOPLE-2", "IT-31"]);
    const [{ self }] = (await ok("GET", "/issue/IT-16/comment")).comments;
    expect(await as("ATATT-callum").refusal("DELETE", self)).toMatch(/^403/);
    expect(await as("ATATT-callum").refusal("POST", "/version", { project: "IT", name: "x" })).toMatch(/^403/);
  });

  test("setup rows are completed like the template's, and a limited project can only be read and commented on", async () => {
    const jira = {
      projects: [{ key: "LAW", access: "limited", lead_id: "Odile Fontaine" }],
      issues: [
        { project: "LAW", summary: "Read the lease" },
        { project: "IT", summary: "Next", assignee_id: "Noor Haddad", sprint: "IT Sprint 13" },
      ],
      comments: [{ issue_key: "IT-5", body: "*Soon*" }],
    };
    const { ok, keys, refusal } = await openSite(stage, { template: "jira_default", setup: { jira } });
    expect(await keys(`sprint in futureSprints() AND assignee = "${NOOR}" OR comment ~ soon`)).toEqual([
      "IT-33",
      "IT-5",
    ]);
    await ok("POST", "/issue/LAW-1/comment", { body: doc("Read") });
    expect(await refusal("PUT", "/issue/LAW-1", { fields: { summary: "x" } })).toMatch(/^403/);
    expect(
      (await ok("GET", "/mypermissions?projectKey=LAW&permissions=EDIT_ISSUES")).permissions.EDIT_ISSUES.havePermission,
    ).toBe(false);
  });

  test("strictAuth wants a listed token, its user's address and its scope", async () => {
    const { as, send } = await openSite(stage, { template: "jira_default", strictAuth: true });
    const basic = (email: string) =>
      send("GET", "/myself", undefined, { authorization: `Basic ${btoa(`${email}@puffinway.example:ATATT-noor`)}` });
    expect([(await basic("noor.haddad")).body.accountId, (await basic("pip")).status]).toEqual([NOOR, 401]);
    expect(await as("ATATT-other").refusal("GET", "/myself")).toMatch(/^401/);
    await as("ATATT-pip-read-only").keys("project = IT");
    expect(await as("ATATT-pip-read-only").refusal("POST", "/issue", task("x"))).toBe(
      "401 Unauthorized; scope does not match",
    );
  });

  test("the OAuth form reaches the same site, and its links stay in that form", async () => {
    const { ok } = await openSite(stage);
    expect(
      (await ok("POST", "https://auth.atlassian.com/oauth/token", { grant_type: "refresh_token", refresh_token: "r" }))
        .token_type,
    ).toBe("Bearer");
    const [{ id, url }] = await ok("GET", "https://api.atlassian.com/oauth/token/accessible-resources");
    expect([url, (await ok("GET", `${SITE}/_edge/tenant_info`)).cloudId]).toEqual([SITE, id]);
    const api = `https://api.atlassian.com/ex/jira/${id}/rest/api/3`;
    expect((await ok("GET", `${api}/issue/it-1`)).self).toMatch(`${api}/issue/`);
  });
});

describe("planning", () => {
  test("a sprint is made, filled, started and closed", async () => {
    const { ok, refusal, keys, fields } = await openSite(stage);
    const { id, self } = await ok("POST", `${AGILE}/sprint`, { name: "Extra", originBoardId: 1 });
    await ok("POST", `${self}/issue`, { issues: ["IT-12", "IT-25"] });
    expect(await refusal("POST", self, { state: "closed" })).toMatch(/cannot become closed/);
    expect(await refusal("POST", self, { state: "active" })).toMatch(/start date/);
    await ok("POST", self, {
      state: "active",
      startDate: "2026-03-16T09:00:00.000+01:00",
      endDate: "2026-03-27T17:00:00.000Z",
    });
    expect(await keys(`sprint = ${id} ORDER BY key`)).toEqual(["IT-12", "IT-13", "IT-14", "IT-15", "IT-25"]);
    await ok("POST", self, { state: "closed" });
    const backlog = names((await ok("GET", `${AGILE}/board/1/backlog?fields=summary`)).issues, "key");
    expect([backlog.includes("IT-12"), backlog.includes("IT-25"), backlog.includes("IT-16")]).toEqual([
      true,
      false,
      false,
    ]);
    await ok("PUT", "/issue/IT-12", { fields: { customfield_10020: 13 } });
    expect(names((await fields("IT-12")).customfield_10020, "state")).toEqual(["closed", "future"]);
    await ok("DELETE", self);
  });

  test("ranking keeps the order given, however often one gap is split", async () => {
    const { ok, keys } = await openSite(stage);
    for (let round = 0; round < 12; round += 1) {
      await ok("PUT", `${AGILE}/issue/rank`, {
        issues: round % 2 ? ["IT-9", "IT-8"] : ["IT-20", "IT-19"],
        rankAfterIssue: "IT-1",
      });
    }
    await ok("PUT", `${AGILE}/issue/rank`, { issues: ["IT-30"], rankBeforeIssue: "IT-1" });
    expect((await keys("project = IT ORDER BY Rank")).slice(0, 7)).toEqual([
      "IT-30",
      "IT-1",
      "IT-9",
      "IT-8",
      "IT-20",
      "IT-19",
      "IT-2",
    ]);
  });

  test("issues follow a component or version that is renamed, merged or released", async () => {
    const { ok, keys } = await openSite(stage);
    await ok("PUT", "/component/10012", { name: "Wires" });
    await ok(
      "DELETE",
      `/component/10012?moveIssuesTo=${(await ok("POST", "/component", { project: "IT", name: "Links" })).id}`,
    );
    expect(await keys("component = Links AND type = Bug")).toEqual(["IT-19", "IT-18", "IT-16"]);
    const next = await ok("POST", "/version", { projectId: 10000, name: "Later" });
    await ok("PUT", "/version/10021", { released: true, moveUnfixedIssuesTo: next.self });
    expect(await keys("fixVersion = latestReleasedVersion(IT)")).toEqual(["IT-25"]);
    await ok("PUT", `/version/${next.id}/mergeto/10022`);
    expect(await keys("fixVersion in unreleasedVersions()")).toEqual(["IT-26", "IT-16"]);
  });

  test("a project, a field, a group, a filter and a board are made and used", async () => {
    const { ok, as, keys, refusal } = await openSite(stage);
    await ok("POST", "/project", {
      key: "NEW",
      name: "New",
      leadAccountId: ODILE,
      projectTypeKey: "software",
      projectTemplateKey: "com.pyxis.greenhopper.jira:gh-simplified-scrum-classic",
    });
    await ok("PUT", "/project/NEW", { description: "Fresh" });
    const field = await ok("POST", "/field", {
      name: "Deck",
      type: "com.atlassian.jira.plugin.system.customfieldtypes:multiselect",
    });
    await ok("POST", `/field/${field.id}/context/${field.schema.customId}/option`, { options: [{ value: "Upper" }] });
    await ok("POST", "/issue", task("First", { project: { key: "NEW" }, [field.id]: [{ value: "Upper" }] }));
    await ok("POST", "/group", { name: "crew" });
    await ok("POST", "/group/user?groupname=crew", { accountId: NOOR });
    await ok("POST", "/project/NEW/role/10002", { group: ["crew"] });
    const filter = await ok("POST", "/filter", { name: "Upper", jql: "Deck = Upper" });
    expect(await as("ATATT-noor").refusal("GET", filter.self)).toMatch(/not available/);
    await ok("POST", `${filter.self}/permission`, { type: "group", groupname: "crew" });
    await ok("PUT", `${filter.self}/favourite`);
    expect(await as("ATATT-noor").keys("filter = Upper")).toEqual(["NEW-1"]);
    const board = await ok("POST", `${AGILE}/board`, { name: "Upper", type: "kanban", filterId: Number(filter.id) });
    expect((await ok("GET", `${board.self}/issue`)).total).toBe(1);
    await ok("PUT", filter.self, { name: "Upper", jql: "filter = Upper" });
    expect(await refusal("GET", "/search/jql?jql=filter=Upper")).toMatch(/too complex/);
    await ok("DELETE", "/project/NEW");
    expect(await keys("Deck is not EMPTY")).toEqual([]);
  });
});

test("a webhook is told, under its signature, of what meets its JQL", async () => {
  const { ok } = await openSite(stage);
  const { url, posts } = await receiver((_, response) => void response.end());
  const events = ["jira:issue_created", "jira:issue_updated", "jira:issue_deleted", "comment_created", "sprint_closed"];
  await ok("POST", "/rest/webhooks/1.0/webhook", {
    name: "Hook",
    url,
    events,
    secret: "s",
    filters: { "issue-related-events-section": "project = IT" },
  });
  const { webhookRegistrationResult } = await ok("POST", "/webhook", {
    url,
    webhooks: [
      { events, jqlFilter: "nope = 1" },
      { events: ["issuelink_created"], jqlFilter: "project = IT" },
    ],
  });
  expect(webhookRegistrationResult).toMatchObject([
    { errors: [expect.stringContaining("'nope'")] },
    { createdWebhookId: expect.any(Number) },
  ]);
  await ok("PUT", "/webhook/refresh", { webhookIds: names((await ok("GET", "/webhook")).values, "id") });
  await ok("POST", "/issue", task("Elsewhere", { project: { key: "OPS" } }));
  const { key } = await ok("POST", "/issue", task("Here"));
  await ok("POST", `/issue/${key}/transitions`, { transition: { id: "21" } });
  await ok("POST", `/issue/${key}/comment`, { body: doc("Started") });
  await ok("DELETE", `/issue/${key}`);
  await ok("POST", `${AGILE}/sprint/12`, { state: "closed" });
  const heard = () => new Map(posts.map((post) => [post.body.webhookEvent, post]));
  await until(() => heard().size === events.length);
  expect(new Set(posts.flatMap(({ body }) => body.issue?.key ?? []))).toEqual(new Set([key]));
  const { raw, headers, body } = heard().get("jira:issue_updated")!;
  expect(body.changelog.items).toMatchObject([{ field: "status", toString: "In Progress" }]);
  expect(headers["x-hub-signature"]).toBe(`sha256=${createHmac("sha256", "s").update(raw).digest("hex")}`);
});

test("what Jira has and the replica lacks is a gap, and what Jira lacks too is not", async () => {
  const { env, refusal } = await openSite(stage);
  expect(await refusal("GET", "/search?jql=project=IT")).toMatch(/^410 The requested API has been removed/);
  expect(await refusal("GET", "/nothing")).toMatch(/^404/);
  for (const path of [
    "/dashboard",
    "/search/jql?jql=level=x",
    "/search/jql?jql=issue+in+issueHistory()",
    "/project/search?categoryId=1",
    `${SITE}/wiki/api/v2/pages`,
  ]) {
    expect(await refusal("GET", path)).toMatch(/^400 Soundstage does not implement/);
  }
  expect((await env.requests()).filter(({ gaps }: any) => gaps.length > 0)).toHaveLength(5);
});

test("operations have the names and routes that jira.js gives them", () => {
  const shape = (route: string) => route.replace(/\{\w+\}/g, "{}");
  const theirs = new Map(described.map(({ name, route }) => [shape(route), name]));
  expect(
    operations.filter(({ name, route }) => (theirs.get(shape(route)) ?? name) !== name).map(({ name }) => name),
  ).toEqual([]);
});

test("every read answers, in the shape that jira.js expects", async () => {
  const { ok } = await openSite(stage);
  const issue = await ok(
    "GET",
    "/issue/IT-16?expand=names,schema,changelog,editmeta,transitions.fields,renderedFields",
  );
  const link = (await ok("GET", "/issue/IT-7")).fields.issuelinks[0].id;
  const comment = issue.fields.comment.comments[0].id;
  await ok("PUT", "/issue/IT-16/properties/p", 1);
  await ok("PUT", `/issue/IT-16/comment/${comment}`, { body: doc("Edited") });
  const ids: [RegExp, string][] = [
    [/comment\/\{id/, comment],
    [/worklog\/\{id/, issue.fields.worklog.worklogs[0].id],
    [/attachment/, "10051"],
    [/component/, "10010"],
    [/version/, "10021"],
    [/filter/, "10030"],
    [/role/, "10003"],
    [/priority/, "1"],
    [/Option/, "1004200"],
    [/./, "10000"],
  ];
  const values: Record<string, string> = {
    ...{
      issueIdOrKey: "IT-16",
      projectIdOrKey: "IT",
      boardId: "1",
      sprintId: "12",
      epicId: "IT-1",
      epicIdOrKey: "IT-1",
      linkId: link,
    },
    ...{
      issueTypeId: "10002",
      issueLinkTypeId: "10000",
      idOrName: "Done",
      idOrKey: "done",
      fieldId: "customfield_10042",
      contextId: "10042",
      propertyKey: "p",
    },
  };
  const queries: [RegExp, string][] = [
    [/search\/jql/, "jql=project=IT&fields=*all&maxResults=3"],
    [/issuetype\/project/, "projectId=10000"],
    [/mypermissions/, "permissions=ADMINISTER"],
    [/estimation/, "boardId=1"],
    [/user\/(search|picker)/, "query=sam"],
    [/\/user\/(assignable|viewissue)/, "issueKey=IT-1&projectKeys=IT"],
    [/\/user/, `accountId=${NOOR}`],
    [/\/group(\/member)?$/, "groupname=it-team"],
  ];
  const reads = operations.filter(
    ({ route }) => route.startsWith("GET /rest") && !/\/3\/search$|remotelink\/|webhook\/\{/.test(route),
  );
  for (const { route } of reads) {
    const path = route
      .slice(4)
      .replace(/\{(\w+)\}/g, (_, name) => values[name] ?? ids.find(([pattern]) => pattern.test(route))![1]);
    await ok("GET", `${path}?${queries.find(([pattern]) => pattern.test(route))?.[1] ?? ""}`).catch((error) =>
      expect.soft(error.actual ?? error, error.message).toBeUndefined(),
    );
  }
  expect(await ok("POST", "/search/approximate-count", { jql: "project = OPS" })).toEqual({ count: 14 });
  expect(
    (await ok("POST", "/jql/match", { issueIds: [Number(issue.id)], jqls: ["type = Bug", "("] })).matches,
  ).toMatchObject([{ matchedIssues: [Number(issue.id)] }, { errors: [expect.any(String)] }]);
  expect(
    (await ok("POST", "/changelog/bulkfetch", { issueIdsOrKeys: ["IT-16"], fieldIds: ["status"] })).issueChangeLogs,
  ).toHaveLength(1);
  expect((await ok("POST", "/comment/list", { ids: [Number(comment)] })).total).toBe(1);
  expect((await ok("POST", "/issue/watching", { issueIds: [issue.id] })).issuesIsWatching).toEqual({
    [issue.id]: false,
  });
  expect(checked.size).toBeGreaterThan(90);
});
