import { getNullableType, isListType, isNonNullType, isObjectType } from "graphql/index.js";
import { expect, onTestFinished, test } from "vitest";
import { payloadType } from "../../../src/services/linear/events/payloads.js";
import { RESOURCES } from "../../../src/services/linear/events/resources.js";
import { receiver, until } from "../../environments/events/support.js";
import { NOW, useWorkspace } from "./workspace.js";

const open = useWorkspace();

/** The webhooks that Ada's subscription gets for these mutations. One that is a pair is sent with that token. */
async function heard(mutations: (string | [string, string])[]) {
  const app = await receiver();
  const { env, stage, ask, post } = await open({ subscriptions: [{ url: app.url }] });
  onTestFinished(() => stage.client.deleteEnv(env.id));
  for (const mutation of mutations) {
    const [call, token] = [mutation].flat();
    if (token === "fails") expect((await post(`mutation { ${call} { success } }`)).errors).toBeDefined();
    else await ask(`mutation { ${call} { success } }`, {}, token);
  }
  await ask(`mutation { issueLabelCreate(input: { name: "(end)" }) { success } }`);
  expect((await env.requests()).flatMap(({ error }) => error ?? [])).toEqual([]);
  await until(() => app.bodies().some(({ data }) => data.name === "(end)"));
  return { bodies: app.bodies().slice(0, -1), headers: app.posts[0]!.headers };
}

/** The paths of the fields that the schema requires and `value` lacks. */
function missingIn(value: any, type: any, path: string): string[] {
  if (value === null || value === undefined) return isNonNullType(type) ? [path] : [];
  const plain: any = getNullableType(type);
  if (isListType(plain)) return value.flatMap((item) => missingIn(item, plain.ofType, path));
  if (!isObjectType(plain)) return [];
  return Object.values(plain.getFields()).flatMap(({ name, type }) => missingIn(value[name], type, `${path}.${name}`));
}

test("an issue is made, changed and deleted", async () => {
  const { bodies, headers } = await heard([
    [`issueCreate(input: { teamId: "eng", title: "New", labelIds: ["bug"], assigneeId: "ada" })`, "lin_api_bo"],
    `issueUpdate(id: "e2", input: { title: "Renamed", priority: 1 })`,
    `issueDelete(id: "e3")`,
  ]);
  const issues = bodies.filter(({ type }) => type === "Issue");
  expect(issues).toMatchObject([
    {
      action: "create",
      createdAt: NOW,
      actor: { id: "bo", type: "user", email: "bo@acme.example" },
      url: expect.stringContaining("/issue/ENG-5"),
      data: { identifier: "ENG-5", team: { key: "ENG" }, assignee: { name: "Ada Okafor" }, labels: [{ name: "Bug" }] },
    },
    { action: "update", actor: { id: "ada" }, updatedFrom: { title: "Café menu is ÉPUISÉ", priority: 3 } },
    { action: "remove", data: { id: "e3", trashed: true } },
  ]);
  expect(issues[0].data.subscriberIds).toContain("bo");
  expect(headers).toMatchObject({ "linear-event": bodies[0].type, "user-agent": "Linear-Webhook" });
});

test("nothing is heard of a private team that the user is not in, or of a mutation that is taken back", async () => {
  const { bodies } = await heard([
    [`issueUpdate(id: "s1", input: { title: "Still secret" })`, "lin_api_bo"],
    [`commentCreate(input: { issueId: "s1", body: "Also secret" })`, "lin_api_bo"],
    [`issueBatchCreate(input: { issues: [{ teamId: "eng", title: "A" }, { teamId: "none", title: "B" }] })`, "fails"],
  ]);
  expect(bodies).toEqual([]);
});

test("every resource is sent with all that Linear's payload types require", async () => {
  const id = (digit: number) => `00000000-0000-4000-8000-00000000000${digit}`;
  const { bodies } = await heard([
    `issueUpdate(id: "e1", input: { title: "With a cycle, a project and a milestone" })`,
    `commentCreate(input: { id: "${id(1)}", issueId: "e1", body: "Hello" })`,
    `commentCreate(input: { parentId: "${id(1)}", issueId: "e1", body: "A reply" })`,
    `reactionCreate(input: { commentId: "${id(1)}", emoji: "tada" })`,
    `commentDelete(id: "${id(1)}")`,
    `attachmentCreate(input: { issueId: "e1", title: "Log", url: "https://logs.example/1" })`,
    `cycleUpdate(id: "c2", input: { name: "Second" })`,
    `documentCreate(input: { title: "Plan", projectId: "atlas" })`,
    `initiativeCreate(input: { id: "${id(2)}", name: "Grow" })`,
    `initiativeUpdateCreate(input: { initiativeId: "${id(2)}", body: "Fine" })`,
    `issueLabelCreate(input: { name: "Chore" })`,
    `projectCreate(input: { name: "Borealis", teamIds: ["eng"] })`,
    `projectLabelCreate(input: { name: "Bet" })`,
    `projectUpdateCreate(input: { projectId: "atlas", body: "Fine" })`,
    `commentCreate(input: { projectId: "atlas", body: "On the project" })`,
    `userUpdate(id: "ada", input: { name: "Ada O." })`,
    `issueDelete(id: "e2", permanentlyDelete: true)`,
  ]);
  expect(new Set(bodies.map(({ type }) => type))).toEqual(new Set(RESOURCES.values()));
  const missing = bodies.flatMap((body) => [
    ...missingIn(body, payloadType("Entity"), "body"),
    ...missingIn(body.data, payloadType(body.type), body.type),
  ]);
  expect([...new Set(missing)]).toEqual([]);
  expect(bodies).toContainEqual(expect.objectContaining({ type: "Comment", action: "remove" }));
});
