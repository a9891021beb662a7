import { createHash } from "node:crypto";
import { describe, expect, onTestFinished, test } from "vitest";
import { act, waitFor } from "../../../src/client/bot.js";
import { receiver, until } from "../../environments/events/support.js";
import { ids, useWorkspace } from "./workspace.js";

const open = useWorkspace();
const ACTIVITY =
  "mutation($input: AgentActivityCreateInput!) { agentActivityCreate(input: $input) { agentActivity { id } } }";

/** Bo has delegated ENG-2 to Ada, the impersonated user. */
async function delegated(options = {}) {
  const workspace = await open(options);
  const { env, stage, ask } = workspace;
  const person = (action: string, given = {}) => act(stage.client, env.id, { as: "bo", action, with: given });
  const { sessionId } = (await person("delegate", { issue: "ENG-2" })).result as any;
  const input = (type: string, more = {}) => ({
    input: { agentSessionId: sessionId, content: { type, body: `A ${type}` }, ...more },
  });
  const status = async () => (await ask(`{ agentSession(id: "${sessionId}") { status } }`)).status;
  return { ...workspace, person, sessionId, input, status };
}

describe("an agent session", () => {
  test("runs from a delegation to a response, is graded, and replays", async () => {
    const app = await receiver();
    const { env, stage, ask, person, sessionId, input, status } = await delegated({
      subscriptions: [{ url: app.url, events: ["AgentSessionEvent"] }],
    });
    onTestFinished(() => stage.client.deleteEnv(env.id));
    const statuses = [await status()];
    const send = async (type: string) => statuses.push(await ask(ACTIVITY, input(type)).then(status));
    await send("thought");
    await send("elicitation");
    await person("prompt", { text: "Use French" });
    await person("stop");
    statuses.push(await status());
    await send("response");
    expect(statuses).toEqual(["pending", "active", "awaitingInput", "stopping", "complete"]);

    await until(() => app.bodies().length >= 3);
    expect(app.bodies()).toMatchObject([
      {
        action: "created",
        appUserId: "ada",
        promptContext: expect.stringContaining("ENG-2"),
        agentSession: { id: sessionId, issue: { identifier: "ENG-2" }, creator: { id: "bo" } },
      },
      { action: "prompted", agentActivity: { content: { body: "Use French" } } },
      { action: "prompted", agentActivity: { signal: "stop" } },
    ]);
    const { activities } = await ask(
      `{ agentSession(id: "${sessionId}") { activities { nodes { content { ... on AgentActivityResponseContent { body } } } } } }`,
    );
    expect(activities.nodes).toContainEqual({ content: { body: "A response" } });
    await waitFor(
      stage.client,
      env.id,
      [
        { entity: "agent_activities", where: { type: "response", visible_text: "A response" } },
        { diff_type: "changed", entity: "agent_sessions", expected_changes: { status: { to: "complete" } } },
      ],
      { timeoutSeconds: 1 },
    );
    expect(await stage.client.replay({ environment: env.details, requests: await env.requests() })).toMatchObject({
      difference: null,
    });
  });

  test("refuses an agent's mistakes, and what a person could not do", async () => {
    const { ask, refusal, person, input } = await delegated();
    expect(await refusal(ACTIVITY, input("thought"), "lin_api_bo")).toContain("API key");
    for (const [wrong, word] of [
      [input("prompt"), "type"],
      [input("action"), "action"],
      [input("response", { ephemeral: true }), "ephemeral"],
      [input("response", { signal: "stop" }), "stop"],
      [input("elicitation", { signal: "select" }), "options"],
    ] as const) {
      expect(await refusal(ACTIVITY, wrong)).toContain(word);
    }
    await ask(ACTIVITY, input("response"));
    await expect(person("stop")).rejects.toThrow("complete");
    await expect(person("delegate", { issue: "ENG-2" })).rejects.toThrow("already");
    await expect(person("prompt", { issue: "ENG-1", text: "Hello" })).rejects.toThrow("no agent session");
  });

  test("that is left alone is unresponsive, then stale", async () => {
    const { env, status } = await delegated();
    await env.advance(11);
    expect((await env.rows("linear")).agent_sessions).toContainEqual(
      expect.objectContaining({ status: "pending", unresponsiveAt: expect.any(String) }),
    );
    await env.advance(1_800);
    expect(await status()).toBe("stale");
  });
});

test("OAuth gives an app tokens, and holds it to their rules", async () => {
  const { env, stage, ask, post } = await open();
  const client = { client_id: "app", redirect_uri: "https://app.example/back" };
  const code_challenge = createHash("sha256").update("verifier").digest("base64url");
  const consent = (scope: string) => {
    const query = new URLSearchParams({
      ...client,
      scope,
      response_type: "code",
      actor: "app",
      code_challenge,
      code_challenge_method: "S256",
    });
    return env.fetch(`https://linear.app/oauth/authorize?${query}`, { redirect: "manual" });
  };
  const token = async (fields: object): Promise<any> =>
    (
      await env.fetch("https://api.linear.app/oauth/token", {
        method: "POST",
        body: new URLSearchParams({ ...client, ...fields }),
      })
    ).json();

  expect(await (await consent("admin")).text()).toContain("invalid_scope");
  const code = new URL((await consent("write")).headers.get("location")!).searchParams.get("code");
  const exchange = (code_verifier: string) => token({ grant_type: "authorization_code", code, code_verifier });
  expect(await exchange("wrong")).toMatchObject({ error: "invalid_grant" });
  const { access_token, refresh_token } = await exchange("verifier");
  expect(await exchange("verifier")).toMatchObject({ error: "invalid_grant" });
  expect(await ask("{ viewer { id app } }", {}, `Bearer ${access_token}`)).toEqual({ id: "ada", app: true });
  await expect(act(stage.client, env.id, { as: "bo", action: "delegate", with: { issue: "ENG-2" } })).rejects.toThrow(
    "app:assignable",
  );

  await env.advance(86_400);
  expect((await post("{ viewer { id } }", {}, `Bearer ${access_token}`)).status).toBe(401);
  const renewed = await token({ grant_type: "refresh_token", refresh_token });
  expect((await post("{ viewer { id } }", {}, `Bearer ${renewed.access_token}`)).status).toBe(200);
  await token({ grant_type: "client_credentials", client_secret: "any", scope: "read" });
  expect((await post("{ viewer { id } }", {}, `Bearer ${renewed.access_token}`)).status).toBe(401);
});

test("an upload needs its signed headers, within a minute", async () => {
  const { env, sdk, asked } = await open();
  const { uploadUrl, assetUrl, headers } = (await sdk().fileUpload("text/plain", "a.txt", 2)).uploadFile!;
  const signed = Object.fromEntries(headers.map(({ key, value }) => [key, value]));
  const put = async (body: string, more = signed) =>
    (await env.fetch(uploadUrl, { method: "PUT", body, headers: { "content-type": "text/plain", ...more } })).status;
  expect([await put("hi", {}), await put("hello"), await put("hi")]).toEqual([403, 400, 200]);
  expect(await (await env.fetch(assetUrl)).text()).toBe("hi");
  await env.advance(61);
  expect(await put("hi")).toBe(400);
  expect(await asked()).toEqual([]);
});

test("a template fills in an issue, and a view keeps a filter", async () => {
  const { ask, refusal } = await open();
  const templateData = {
    title: "Bug report",
    priority: 2,
    labelIds: ["bug", "small"],
    children: [{ title: "Reproduce" }],
  };
  const { template } = await ask(
    "mutation($input: TemplateCreateInput!) { templateCreate(input: $input) { template { id } } }",
    {
      input: { name: "Bug", type: "issue", teamId: "eng", templateData },
    },
  );
  const { issue } =
    await ask(`mutation { issueCreate(input: { teamId: "eng", templateId: "${template.id}", priority: 1, labelIds: ["large"] }) {
    issue { id labelIds title priority children { nodes { title } } lastAppliedTemplate { name } } } }`);
  expect(issue).toMatchObject({
    title: "Bug report",
    labelIds: ["bug", "large"],
    priority: 1,
    children: { nodes: [{ title: "Reproduce" }] },
    lastAppliedTemplate: { name: "Bug" },
  });
  const { customView } =
    await ask(`mutation { customViewCreate(input: { name: "Urgent", filterData: { priority: { eq: 1 } } }) {
    customView { id issues { nodes { id } } } } }`);
  expect(ids(customView.issues)).toEqual(["e1", issue.id].sort());
  await refusal(`{ customView(id: "${customView.id}") { id } }`, {}, "lin_api_bo");
});

test("what Linear would refuse is marked, and under strictWire refused", async () => {
  const [lenient, strict] = [await open(), await open({ strictWire: true })];
  for (const [query, token] of [
    ['{ issues(filter: { team: { id: { eq: "eng" } } }) { nodes { id } } }'],
    ['mutation { issueUpdate(id: "ENG-2", input: { assigneeId: "ada" }) { success } }'],
    ['{ issueSearch(query: "login") { nodes { id } } }'],
    ["{ viewer { id } }", "Bearer lin_api_ada"],
  ] as [string, string?][]) {
    await lenient.ask(query, {}, token);
    expect((await lenient.env.requests()).at(-1)!.leniencies, query).toHaveLength(1);
    await strict.refusal(query, {}, token);
  }
});

test("an internal field is answered or a gap, and a sub-issue alone has a position", async () => {
  const { env, post, ask, refusal } = await open();
  expect((await post('{ issue(id: "ENG-1") { descriptionState } }')).errors).toBeUndefined();
  await post('{ organizationMeta(urlKey: "acme") { region } }');
  expect((await env.requests()).at(-1)!.gaps).toHaveLength(1);
  const move = async (parentId: string) =>
    (await ask(`mutation { issueUpdate(id: "e3", input: { parentId: ${parentId} }) { issue { subIssueSortOrder } } }`))
      .issue.subIssueSortOrder;
  expect([await move('"e1"'), await move("null")]).toEqual([expect.any(Number), null]);
  await refusal('mutation { issueCreate(input: { teamId: "eng", title: "A", subIssueSortOrder: 1 }) { success } }');
  await refusal('mutation { commentCreate(input: { parentId: "root", body: "A reply" }) { success } }');
});
