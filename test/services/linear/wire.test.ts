import { expect, test, vi } from "vitest";
import { linear } from "../../../src/services/linear/manifest.js";
import { ENDPOINT, seed, useWorkspace } from "./workspace.js";

const open = useWorkspace();

const COMMENT = 'commentCreate(input: { issueId: "e1", body: "Hi" }) { success }';

test("errors have Linear's envelope and statuses", async () => {
  const { post } = await open();
  const failure = async (query: string, variables?: unknown) => {
    const { status, errors, data } = await post(query, variables);
    return [status, errors[0].extensions.type, errors[0].extensions.code, data];
  };
  expect((await post('{ issue(id: "ENG-99") { id } }')).errors).toEqual([
    {
      message: "Entity not found: Issue",
      path: ["issue"],
      locations: [{ line: 1, column: 3 }],
      extensions: {
        type: "invalid input",
        code: "INPUT_ERROR",
        statusCode: 400,
        userError: true,
        userPresentableMessage: "Could not find referenced Issue.",
      },
    },
  ]);
  expect(await failure('{ a: issue(id: "e1") { id } b: issue(id: "x") { id } }')).toEqual([
    200,
    "invalid input",
    "INPUT_ERROR",
    null,
  ]);
  expect(await failure("{ issues(first: 251) { nodes { id } } }")).toEqual([
    200,
    "invalid input",
    "INVALID_INPUT",
    null,
  ]);
  expect(await failure("{ issues { nodes { nope } } }")).toEqual([
    400,
    "graphql error",
    "GRAPHQL_VALIDATION_FAILED",
    undefined,
  ]);
  expect(await failure("{ issues {")).toEqual([400, "graphql error", "GRAPHQL_PARSE_FAILED", undefined]);
  expect(await failure("query ($n: Int) { issues(first: $n) { nodes { id } } }", { n: "1" })).toEqual([
    400,
    "graphql error",
    "BAD_USER_INPUT",
    undefined,
  ]);
  expect(await failure('query ($id: String = "e1") { issue(id: $id) { id } }', { id: null })).toEqual([
    200,
    "graphql error",
    "BAD_USER_INPUT",
    null,
  ]);
  const { text, headers } = await post("{ viewer { id } }");
  expect([text, headers.get("content-type"), headers.get("x-complexity")]).toEqual([
    '{"data":{"viewer":{"id":"ada"}}}',
    "application/json; charset=utf-8",
    "2",
  ]);
});

test("a request that is not GraphQL gets a 400", async () => {
  const { env } = await open();
  const headers = { "content-type": "application/json" };
  const status = async (init: RequestInit, url = ENDPOINT) => (await env.fetch(url, init)).status;
  const bodies = [
    "",
    "{",
    "null",
    "[]",
    "{}",
    '{"query":1}',
    '{"query":"{viewer{id}}","variables":[]}',
    '{"query":"{viewer{id}}","operationName":"x"}',
    '{"query":"fragment a on User { ...a } { viewer { ...a } }"}',
    '{"query":"type A { a: Int }"}',
    '{"query":"{ __proto__ constructor }"}',
  ];
  for (const body of bodies) expect(await status({ method: "POST", headers, body }), body).toBe(400);
  expect(await status({ method: "POST", body: '{"query":"{viewer{id}}"}' })).toBe(400);
  expect(await status({}, `${ENDPOINT}?query={viewer{id}}`)).toBe(400);
  expect(await status({ headers }, `${ENDPOINT}?query={viewer{id}}`)).toBe(200);
  expect(await status({ headers }, `${ENDPOINT}?query=${encodeURIComponent(`mutation { ${COMMENT} }`)}`)).toBe(400);
  expect(await status({}, "https://api.linear.app/issues")).toBe(404);
});

test("odd text and keys are kept as data", async () => {
  const { ask, post } = await open();
  const metadata = JSON.parse('{"__proto__":{"a":1},"nul":"\\u0000"}');
  const query = `mutation ($__proto__: String!, $metadata: JSONObject) {
    attachmentCreate(input: { issueId: "e1", url: "https://a.example", title: $__proto__, metadata: $metadata }) { attachment { title metadata } } }`;
  const { status } = await post(query, { ["__proto__"]: "x", metadata });
  expect(status).toBeLessThan(500);
  const { attachment } = await ask(query.replaceAll("__proto__", "title"), { title: "a\0b\ud800'; --", metadata });
  expect(JSON.stringify(attachment)).toBe('{"title":"a�b�\'; --","metadata":{"nul":"�","__proto__":{"a":1}}}');
  expect((await post("{ __proto__: viewer { constructor: id } }")).text).toBe(
    '{"data":{"__proto__":{"constructor":"ada"}}}',
  );
});

test("queries that would cost too much are refused", async () => {
  const { refusal } = await open();
  const nest = (open: string, times: number, inner: string, close = "}") =>
    open.repeat(times) + inner + close.repeat(times);
  const many = (times: number, each: (n: number) => string) =>
    Array.from({ length: times }, (_, n) => each(n)).join(" ");
  const filtered = (filter: string) => `{ issues(filter: ${filter}) { nodes { id } } }`;
  const cases: [string, RegExp][] = [
    [
      "{ teams { nodes { issues { nodes { comments { nodes { id } } } } } } }",
      /Complexity: 140050. Maximum allowed complexity: 10000/,
    ],
    [`{ issue(id: "e1") { ${nest("parent {", 30, "id")} } }`, /nest 25 deep/],
    [nest("{ a ", 9000, ""), /nest 64 deep/],
    [`{ ${many(200, (n) => `a${n}: issues { nodes { id } }`)} }`, /Complexity/],
    [`{ viewer { ${"id ".repeat(600)} } }`, /repeat a field/],
    [
      `{ __schema { ...f0 } } ${many(40, (n) => `fragment f${n} on __Schema { ...f${n + 1} ...f${n + 1} }`)}`,
      /10000 fields/,
    ],
    [`{ __schema { ${many(20, (n) => `a${n}: types { name }`)} } }`, /Complexity/],
    [filtered(nest("{ parent: ", 8, "{ number: { eq: 1 } }")), /6 relations/],
    [filtered(`{ or: [${many(600, (n) => `{ number: { eq: ${n} } }`)}] }`), /500 conditions/],
    [filtered(`{ estimate: { or: [${many(600, (n) => `{ eq: ${n} }`)}] } }`), /500 conditions/],
    [`{ ${many(251, (n) => `a${n}: viewer { id }`)} }`, /250 top-level/],
  ];
  for (const [query, message] of cases) expect(await refusal(query), query.slice(0, 60)).toMatch(message);
  expect(
    await refusal("query ($f: IssueFilter) { issues(filter: $f) { nodes { id } } }", {
      f: JSON.parse(nest('{"and":', 100, "{}")),
    }),
  ).toMatch(/Variables may nest/);
});

test("what is not implemented is an error and a gap, and changes nothing", async () => {
  const { post, ask, env } = await open();
  for (const query of [
    "{ customers { nodes { id } } }",
    'mutation { made: issueCreate(input: { teamId: "eng", title: "A", releaseIds: ["r"] }) { success } }',
    'mutation { issueBatchCreate(input: { issues: [{ teamId: "eng", title: "A", createAsUser: "Bot" }] }) { success } }',
    "{ issues(filter: { needs: { length: { gt: 0 } } }) { nodes { id } } }",
    "{ projects { nodes { history { nodes { id } } } } }",
    "subscription { issueCreated { id } }",
  ]) {
    expect((await post(query)).errors[0].extensions.code, query).toBe("NOT_IMPLEMENTED");
  }
  expect(
    (await env.requests()).flatMap(({ gaps }) => gaps).map(({ operation, detail }) => `${operation} | ${detail}`),
  ).toEqual([
    "customers | Not implemented: the query customers",
    "issueCreate | Not implemented: the argument input.releaseIds of issueCreate",
    "issueBatchCreate | Not implemented: the argument input.issues.createAsUser of issueBatchCreate",
    "issues | Not implemented: the filter needs on Issue",
    "projects | Not implemented: the field Project.history",
    "issueCreated | Not implemented: subscriptions",
  ]);
  expect((await env.diff()).inserts).toEqual([]);
  await ask(
    'mutation { issueCreate(input: { teamId: "eng", title: "A", templateId: null, releaseIds: [] }) { success } }',
  );
});

test("each mutation stands or falls alone, sees the one before, and is logged by its real name", async () => {
  const { post, env } = await open();
  const { errors } = await post(
    `mutation ($title: String = "Kept") {
      a: issueUpdate(id: "e1", input: { title: $title }) { issue { title children { nodes { parent { title } } } } }
      skipped: ${COMMENT.replace(" { success }", " @skip(if: true) { success }")}
      b: issueBatchUpdate(ids: ["e2", "none"], input: { title: "Lost" }) { success }
      never: ${COMMENT}
    }`,
  );
  expect(errors[0].path).toEqual(["b"]);
  expect(
    (await env.diff()).updates.filter(({ __table__ }) => __table__ === "issues").map(({ after }) => after.title),
  ).toEqual(["Kept"]);
  const twice = (priority: number) =>
    `p${priority}: issueUpdate(id: "e1", input: { priority: ${priority} }) { issue { children { nodes { parent { priority } } } } }`;
  expect((await post(`mutation { ${twice(2)} ${twice(3)} }`)).text.match(/"priority":\d/g)).toEqual([
    '"priority":2',
    '"priority":3',
  ]);
  await post('mutation { issueDelete(id: "e1") { nope } }');
  const calls = (await env.requests()).map((request) => request.calls);
  expect(calls[0]).toEqual([
    { operation: "issueUpdate", arguments: { id: "e1", input: { title: "Kept" } } },
    {
      operation: "issueBatchUpdate",
      arguments: { ids: ["e2", "none"], input: { title: "Lost" } },
      error: "INVALID_INPUT",
    },
  ]);
  expect(calls[2]).toEqual([{ operation: "issueDelete", arguments: { id: "e1" }, error: "GRAPHQL_VALIDATION_FAILED" }]);
});

test("any token is the impersonated user unless the seed lists it, and strictAuth adds Linear's rules", async () => {
  const loose = await open();
  const viewers = [undefined, "anything", "lin_api_bo", "Bearer lin_api_bo"].map((token) =>
    loose.ask("{ viewer { id } }", {}, token),
  );
  expect((await Promise.all(viewers)).map(({ id }) => id)).toEqual(["ada", "ada", "bo", "bo"]);
  const edit = 'mutation { commentUpdate(id: "root", input: { body: "Mine now" }) { success } }';
  await loose.ask(edit);

  const { post } = await open({ strictAuth: true });
  const outcome = async (token: string | undefined, query = "{ viewer { id } }") => {
    const { status, errors } = await post(query, {}, token);
    return `${status} ${errors?.[0].extensions.code ?? "ok"}`;
  };
  expect(await outcome(undefined)).toBe("401 AUTHENTICATION_ERROR");
  expect(await outcome("lin_api_unknown")).toBe("401 AUTHENTICATION_ERROR");
  expect(await outcome("Bearer lin_api_ada")).toBe("400 INPUT_ERROR");
  expect(await outcome("lin_oauth_reader")).toBe("401 AUTHENTICATION_ERROR");
  expect(await outcome("Bearer lin_oauth_reader", `mutation { ${COMMENT} }`)).toBe("200 ok");
  expect(await outcome("Bearer lin_oauth_reader", 'mutation { issueArchive(id: "e1") { success } }')).toBe(
    "200 FORBIDDEN",
  );
  expect(await outcome("lin_api_ada", edit)).toBe("200 FORBIDDEN");
  expect(await outcome("lin_api_bo", edit)).toBe("200 ok");
  expect(await outcome("lin_api_bo", "{ webhooks { nodes { id } } }")).toBe("200 FORBIDDEN");
  expect(await outcome("lin_api_ada", "{ webhooks { nodes { id } } }")).toBe("200 ok");
});

test("the same requests get the same bytes", async () => {
  const play = async () => {
    const { post } = await open();
    const texts = [];
    for (const query of [
      'mutation { teamCreate(input: { name: "QA", cyclesEnabled: true }) { lastSyncId team { id states { nodes { id } } cycles { edges { cursor } } } } }',
      'mutation { projectCreate(input: { name: "P", teamIds: ["eng"] }) { lastSyncId project { url createdAt } } }',
      '{ a: team(id: "eng") { issues(after: "x") { nodes { id } } } b: project(id: "none") { id } c: issue(id: "ENG-99") { id } }',
    ]) {
      texts.push((await post(query)).text);
    }
    return texts;
  };
  expect(await play()).toEqual(await play());
});

/** Has each statement that the service reads with pass through `intercept` first. */
function watchReads(intercept: () => void) {
  const { handle } = linear;
  return vi.spyOn(linear, "handle").mockImplementation((request, context) => {
    const executeQuery = (query: any) => (intercept(), context.db.executeQuery(query));
    const db = { executeQuery };
    return handle(
      request,
      new Proxy(context, {
        get: (target: any, name) => (name === "db" ? db : (target[name]?.bind?.(target) ?? target[name])),
      }),
    );
  });
}

test("a page takes the same few statements whatever its size", async () => {
  const issues = Array.from({ length: 60 }, (_, n) => ({
    title: `Task ${n}`,
    teamId: n % 2 ? "eng" : "ops",
    assigneeId: n % 3 ? "ada" : "bo",
    labelIds: ["bug"],
    parentId: "e1",
    createdAt: "2025-03-12T13:00:00Z",
  }));
  const { ask } = await open({ as: "bo", seed: { ...seed, issues: [...seed.issues, ...issues] } });
  let statements = 0;
  const spy = watchReads(() => statements++);
  const counts = [];
  for (const first of [2, 50]) {
    statements = 0;
    const { nodes } =
      await ask(`{ issues(first: ${first}) { nodes { title state { name } team { key issueCount } assignee { name } parent { title }
      creator { id } labels { nodes { name } } comments { nodes { body } } reactions { emoji } } } }`);
    counts.push([nodes.length, statements]);
  }
  spy.mockRestore();
  expect(counts).toEqual([
    [2, 10],
    [50, 10],
  ]);
});

test("an unexpected exception is a fault, and takes the request's writes back", async () => {
  const { post, env } = await open();
  const { handle } = linear;
  const spy = vi.spyOn(linear, "handle").mockImplementation((request, context) => {
    vi.spyOn(context.ids, "characters").mockImplementation(() => {
      throw new TypeError("broken on purpose");
    });
    return handle(request, context);
  });
  const { status, text } = await post(`mutation { ${COMMENT} initiativeCreate(input: { name: "A" }) { success } }`);
  spy.mockRestore();
  expect([status, text.includes("on purpose")]).toEqual([500, false]);
  expect((await env.diff()).inserts).toEqual([]);
});
