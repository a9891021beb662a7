import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test } from "vitest";
import { useStage } from "../support/stage.js";

const stage = useStage();

async function connect(service: string, url: string) {
  const env = await stage.environment({
    template: `${service}_default`,
    clock: "2026-03-16T09:00:00Z",
    strictWire: true,
  });
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StreamableHTTPClientTransport(new URL(url), { fetch: (input, init) => env.fetch(input, init) }),
  );
  onTestFinished(() => client.close());
  const untried = new Set((await client.listTools()).tools.map(({ name }) => name));
  async function call(name: string, input = {}, fails = false): Promise<any> {
    untried.delete(name);
    const { content, isError = false } = (await client.callTool({ name, arguments: input })) as any;
    expect.soft(isError, `${name}: ${content[0].text}`).toBe(fails);
    return /^[[{]/.test(content[0].text) ? JSON.parse(content[0].text) : content[0].text;
  }
  const gaps = async () => (await env.requests()).flatMap(({ gaps }) => gaps);
  return { env, call, untried, gaps };
}

test("every tool of mcp.slack.com works on the environment's rows", async () => {
  const { env, call, untried, gaps } = await connect("slack", "https://mcp.slack.com/mcp");
  const channel_id = "C01GENERAL99";
  const { message_context } = await call("slack_send_message", { channel_id, message: "A **zebra** is loose" });
  for (const [name, input, text] of [
    ["search_public", { query: "zebra" }, "is loose"],
    ["search_public_and_private", { query: "zebra" }, "is loose"],
    ["search_channels", { query: "general" }, channel_id],
    ["search_users", { query: "ingrid" }, "U02INGRIDHA"],
    ["read_channel", { channel_id, limit: 1 }, "zebra"],
    ["read_thread", message_context, "zebra"],
    ["read_user_profile", { user_id: "U02INGRIDHA" }, "Ingrid"],
  ] as const) {
    expect.soft(await call(`slack_${name}`, input)).toContain(text);
  }
  const { canvas_id } = await call("slack_create_canvas", { title: "Plan", content: "Catch it" });
  expect(await call("slack_read_canvas", { canvas_id })).toContain("Catch it");
  await call("slack_schedule_message", { channel_id, message: "Later", post_at: Date.parse("2026-03-17") / 1000 });
  await call("slack_send_message_draft", { channel_id, message: "Perhaps" });
  expect(await call("slack_send_message_draft", { channel_id, message: "Again" }, true)).toContain(
    "draft_already_exists",
  );
  expect(await call("slack_send_message", { channel_id: "C0NOWHERE", message: "Hello" }, true)).toContain(
    "channel_not_found",
  );
  expect([[...untried], await gaps()]).toEqual([[], []]);
  const requests = await env.requests();
  expect(requests.flatMap(({ calls }) => calls)).toContainEqual(
    expect.objectContaining({ operation: "chat.postMessage", error: "channel_not_found" }),
  );
  expect(await stage.client.replay({ environment: env.details, requests })).toMatchObject({ difference: null });
});

test("every tool of mcp.linear.app works, with names for ids", async () => {
  const { call, untried, gaps } = await connect("linear", "https://mcp.linear.app/mcp");
  const { name: team, id: teamId } = (await call("list_teams")).teams[0];
  const project = (await call("save_project", { name: "Zoo", team, lead: "me" })).name;
  await call("save_milestone", { project, name: "Fences" });
  await call("create_issue_label", { name: "Escape" });
  const given = {
    title: "A zebra is loose",
    team,
    project,
    milestone: "Fences",
    labels: ["escape"],
    assignee: "me",
    state: "started",
  };
  const issue = await call("save_issue", given);
  expect(issue).toMatchObject({ project, labels: ["Escape"], team });
  const id = issue.identifier;
  expect(await call("save_issue", { id, assignee: null })).toMatchObject({ assignee: null });
  expect((await call("list_issues", { query: "zebra", team, label: "Escape", assignee: null })).issues).toHaveLength(1);
  const comment = await call("save_comment", { issueId: id, body: "Seen" });
  await call("save_comment", { parentId: comment.id, body: "Where?" });
  const document = await call("save_document", { title: "Map", content: "Paths", project });
  const { assetUrl } = await call("prepare_attachment_upload", {
    issue: id,
    filename: "a.png",
    contentType: "image/png",
    size: 1,
  });
  for (const [name, input, text] of [
    ["create_attachment_from_upload", { issue: id, assetUrl, title: "Photo" }, "Photo"],
    ["get_issue", { id, includeRelations: true }, "Photo"],
    ["list_comments", { issueId: id }, "Where?"],
    ["delete_comment", { id: comment.id }, "true"],
    ["list_issue_statuses", { team }, issue.status],
    ["get_issue_status", { team, name: issue.status }, "started"],
    ["list_issue_labels", { team, name: "esc" }, "Escape"],
    ["get_team", { query: team }, teamId],
    ["list_users", {}, "email"],
    ["get_user", { query: "me" }, "email"],
    ["list_cycles", { teamId }, "["],
    ["list_projects", { team, query: "zoo" }, "Zoo"],
    ["get_project", { query: "zoo" }, "Zoo"],
    ["list_documents", { query: "map" }, "Paths"],
    ["get_document", { id: document.id }, "Paths"],
    ["list_milestones", { project }, "Fences"],
    ["get_milestone", { project, query: "Fences" }, "Fences"],
  ] as const) {
    expect.soft(JSON.stringify(await call(name, input))).toContain(text);
  }
  expect(await call("save_issue", { id, state: "Nowhere" }, true)).toContain("Could not find");
  expect([[...untried], await gaps()]).toEqual([[], []]);
  await call("list_teams", { mood: "good" }, true);
  expect(await gaps()).toHaveLength(1);
});
