import { expect, onTestFinished, test } from "vitest";
import { createLogger } from "../../../src/server/logger.js";
import { startServer } from "../../../src/server/start.js";
import { errorOf, openWorkspace, seed } from "../../services/slack/workspace.js";
import { onRealPostgres } from "../../support/database.js";
import { callSlack } from "../../support/process.js";
import { useStage } from "../../support/stage.js";
import { openSocket, until } from "./support.js";

const stage = useStage();

async function connect({ env, bot }, { proxyUrl = env.proxyUrl, client = bot, acknowledge = true } = {}) {
  const { url } = await client.apps.connections.open();
  return openSocket(url, proxyUrl, stage.caFile, { acknowledge });
}

const say = ({ ann }, text: string, channel = "CGEN") => ann.chat.postMessage({ channel, text });

async function otherNode() {
  const { databaseUrl, caDir } = stage;
  const node = await startServer({
    throwaway: true,
    databaseUrl,
    caDir,
    egress: "deny",
    logger: createLogger("error"),
  });
  onTestFinished(node.close);
  const proxyUrlOf = ({ env }) => Object.assign(new URL(env.proxyUrl), { port: node.proxyPort }).href;
  return { node, proxyUrlOf };
}

test("a socket is greeted, gets events of any size, and closes with its environment", async () => {
  const workspace = await openWorkspace(stage);
  const { frames, texts, closed } = await connect(workspace);
  expect(frames[0]).toMatchObject({ type: "hello", num_connections: 1, connection_info: { app_id: "ABOT" } });
  const text = "語".repeat(4_000);
  await say(workspace, text);
  await until(() => texts().length > 0);
  expect(frames[1]).toMatchObject({ type: "events_api", payload: { event: { text } } });
  await stage.client.deleteEnv(workspace.env.id);
  await closed;
  expect(frames.at(-1)).toMatchObject({ type: "disconnect", reason: "link_disabled" });
});

test("an event never reaches a socket of another environment, even by that one's URL", async () => {
  const [mine, theirs] = [await openWorkspace(stage), await openWorkspace(stage)];
  const [own, other] = [await connect(mine), await connect(mine, { proxyUrl: theirs.env.proxyUrl })];
  await say(mine, "mine");
  await until(() => own.texts().length > 0);
  await say(theirs, "theirs");
  await say(mine, "mine again");
  await until(() => other.texts().length > 0 && own.texts().length > 1);
  expect([own.texts(), other.texts()]).toEqual([["mine", "mine again"], ["theirs"]]);
});

test.skipIf(!onRealPostgres)("an event reaches a socket on another node, and only its environment's", async () => {
  const { node, proxyUrlOf } = await otherNode();
  const [mine, theirs] = [await openWorkspace(stage), await openWorkspace(stage)];
  const own = await connect(mine, { proxyUrl: proxyUrlOf(mine) });
  const other = await connect(theirs, { proxyUrl: proxyUrlOf(theirs) });
  await say(mine, "across");
  await until(() => own.texts().length > 0);
  await say(theirs, "theirs");
  await until(() => other.texts().length > 0);
  expect([own.texts(), other.texts()]).toEqual([["across"], ["theirs"]]);

  await stage.client.deleteEnv(theirs.env.id);
  await other.closed;
  await node.close();
  await own.closed;
  expect(own.frames.at(-1)).toMatchObject({ type: "disconnect", reason: "refresh_requested" });
});

test("each event goes to one of an app's sockets, wherever they are", async () => {
  const workspace = await openWorkspace(stage);
  const proxyUrl = onRealPostgres ? (await otherNode()).proxyUrlOf(workspace) : undefined;
  const sockets = [await connect(workspace), await connect(workspace), await connect(workspace, { proxyUrl })];
  const sent = [..."abcdefghij"];
  for (const text of sent) await say(workspace, text);
  const received = () => sockets.flatMap(({ texts }) => texts());
  await until(() => received().length >= sent.length);
  expect(received().sort()).toEqual(sent);
});

test("a frame that is not acknowledged is sent again", async () => {
  const workspace = await openWorkspace(stage);
  const { frames } = await connect(workspace, { acknowledge: false });
  await say(workspace, "anyone?");
  await until(() => frames.length > 2);
  expect(frames[2]).toMatchObject({ retry_attempt: 1, retry_reason: "timeout", payload: frames[1].payload });
});

test("with a subscription that has no URL, events wait for the first socket", async () => {
  const workspace = await openWorkspace(stage, { subscriptions: [{ events: ["app_mention"] }] });
  await say(workspace, "not for the app");
  await say(workspace, "<@UBOT> early");
  const { texts } = await connect(workspace);
  await until(() => texts().length > 0);
  expect(texts()).toEqual(["<@UBOT> early"]);
});

test("a listed token's socket hears what its own user can", async () => {
  const tokens = [...seed.tokens, { token: "xapp-of-ann", user_id: "UANN" }];
  const workspace = await openWorkspace(stage, { seed: { ...seed, tokens } });
  const [bots, anns] = [
    await connect(workspace),
    await connect(workspace, { client: workspace.client("xapp-of-ann") }),
  ];
  await say(workspace, "salaries", "CPAY");
  await say(workspace, "lunch");
  await until(() => bots.texts().includes("lunch") && anns.texts().includes("lunch"));
  expect([bots.texts(), anns.texts()]).toEqual([["lunch"], ["salaries", "lunch"]]);
});

test("a wrong ticket, a wrong kind of token and a client with no proxy are refused", async () => {
  const { env, bot } = await openWorkspace(stage);
  const { url } = await bot.apps.connections.open();
  await expect(openSocket(url.replace("ticket=", "ticket=0"), env.proxyUrl, stage.caFile)).rejects.toThrow("401");
  expect((await callSlack(stage, env.id, "apps.connections.open")).body.error).toBe("not_implemented");

  const strict = await openWorkspace(stage, { strictAuth: true });
  expect(await errorOf(strict.ann.apps.connections.open())).toBe("not_allowed_token_type");
  await expect(openSocket(url, strict.env.proxyUrl, stage.caFile)).rejects.toThrow("401");
});
