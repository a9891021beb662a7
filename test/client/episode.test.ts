import { gmail } from "@googleapis/gmail";
import { Octokit } from "@octokit/rest";
import { WebClient } from "@slack/web-api";
import { describe, expect, test } from "vitest";
import { AgentDiff, BashExecutorProxy, Soundstage, startServer, UngradedError } from "../../src/index.js";
import { createVercelAITool } from "../../src/executors/frameworks/vercel-ai.js";
import { useStage } from "../support/stage.js";
import { lacksBubblewrap, POST, postedIn } from "./support.js";

const apiKey = "a-key-for-this-test";
const stage = useStage({ apiKey });
const connect = () => new Soundstage({ baseUrl: stage.url, apiKey });

const SAY = "https://slack.com/api/chat.postMessage";
const hello = { json: { channel: "#general", text: "Hello" } };
const said = { diff_type: "added", entity: "messages", where: { message_text: "Hello" }, expected_count: 1 };
const greeting = { expectedOutput: { assertions: [said] } };

test("a generated task is played and graded, and a fork goes its own way", async () => {
  const client = connect();
  const [task] = await client.drawTasks({ count: 1, level: 1, family: "archive-quiet-channels" });
  const episode = await client.episode(task!.id);
  expect([episode.prompt, episode.services]).toEqual([task!.prompt, ["slack"]]);
  const [idle] = await episode.fork();
  for (const { method = "POST", path, body } of (await client.getTest(task!.id)).solution!.calls) {
    await episode.request(method, `https://slack.com/${path}`, { json: body });
  }
  expect([(await episode.finish("Done.")).reward, (await idle!.finish("Done.")).reward]).toEqual([1, 0]);
  await Promise.all([episode.close(), episode.close(), idle!.close()]);
  expect((await client.listEnvs()).filter(({ testId }) => testId === task!.id)).toEqual([]);
  expect(() => episode.executor()).toThrow("closed");
});

test("its fetch serves the vendors' SDKs, follows redirects, and reaches no other host", async () => {
  const templates = ["slack_default", "github_default", "gmail_default", "box_default"];
  await using episode = await connect().episode(undefined, { templates });
  const { fetch } = episode;
  await new WebClient("xoxb-any", { fetch: fetch as any }).chat.postMessage({ channel: "#general", text: "é" });
  expect(await postedIn(stage, episode.environment.environmentId)).toEqual(["é"]);
  expect((await new Octokit({ request: { fetch } }).users.getAuthenticated()).data.login).toBeTruthy();
  const mail = gmail({ version: "v1", fetchImplementation: fetch } as any);
  expect((await mail.users.getProfile({ userId: "me" })).data.emailAddress).toContain("@");

  const download = await fetch("https://api.box.com/2.0/files/520000000221/content");
  expect([new URL(download.url).host, await download.text()]).toEqual([
    expect.stringContaining("boxcloud"),
    expect.stringContaining("amount_eur"),
  ]);
  expect((await fetch(`${stage.url}/api/platform/health`)).status).toBe(403);
});

test("a result says so when the test wanted an answer and none was passed", async () => {
  await using episode = await connect().episode(undefined, { templateName: "slack_default" });
  const spec = { expectedOutput: { assertions: [{ answer: { contains: "42" } }] } };
  const hint = expect.stringContaining("no answer was passed");
  expect((await episode.finish(undefined, spec)).failures).toContainEqual(hint);
  expect((await episode.finish("", spec)).failures).not.toContainEqual(hint);
  expect((await episode.finish(undefined, greeting)).failures).not.toContainEqual(hint);
});

test("a stopped server is an error, and closing is still safe", async () => {
  const server = await startServer();
  const episode = await server.client.episode("slack-bench/post-message");
  await server.close();
  await expect(episode.request("POST", SAY, hello)).rejects.toThrow("Cannot reach");
  await expect(episode.finish("Done.")).rejects.toThrow(UngradedError);
  await episode.close();
});

test("the credential opens the capture settings of its own environment, and a wrong one nothing", async () => {
  await using episode = await connect().episode("slack-bench/post-message");
  const keyless = new Soundstage({ baseUrl: stage.url });
  const { proxyUrl, tokens } = await keyless.getCapture(episode.credential);
  expect([proxyUrl, tokens.keep]).toEqual([episode.credential, []]);
  expect((await episode.variables()).HTTPS_PROXY).toBe(episode.credential);
  await expect(keyless.getCapture(episode.credential.replace(/:\w[^:]*@/, ":wrong@"))).rejects.toThrow(
    "wrong or expired",
  );
  await expect(keyless.getCapture(stage.url)).rejects.toThrow("whole proxyUrl");
});

describe.skipIf(lacksBubblewrap())("code", () => {
  test("shares a workspace, and an executor needs only the credential", async () => {
    const executor = { sandbox: "restricted" } as const;
    await using episode = await connect().episode(undefined, { templateName: "slack_default", executor });
    await episode.execute("echo kept >note");
    expect((await episode.execute("print(open('note').read(), end='')", "python")).stdout).toBe("kept\n");
    await using keyless = new BashExecutorProxy(episode.credential, executor);
    await keyless.execute(POST.bash("Hello"));
    expect((await episode.finish("Done.", greeting)).reward).toBe(1);
  });

  test("that could not be tried is not a reward of 0, even if nobody noticed", async () => {
    await using episode = await connect().episode("slack-bench/post-message");
    await expect(episode.executor("python", { interpreter: "no-such-python" }).execute("pass")).rejects.toThrow();
    await expect(episode.finish("Done.")).rejects.toThrow(/kept from acting.*no-such-python/s);
  });

  test("runs in Agent Diff's usual flow", async () => {
    const client = new AgentDiff({ baseUrl: stage.url, apiKey });
    const env = await client.initEnv({ templateService: "slack", templateName: "slack_default" });
    const { runId } = await client.startRun({ envId: env.environmentId });
    await using executor = new BashExecutorProxy(env.environmentId, client.getBaseUrl(), apiKey);
    // By the proxy's address alone, so that this unconfined code could not go anywhere else.
    const code = `${POST.bash("Hello")} --proxy "\${HTTPS_PROXY:?}"`;
    await createVercelAITool(executor).execute!({ code }, { toolCallId: "1", messages: [] });
    expect((await client.evaluateRun({ runId, ...greeting })).passed).toBe(true);
    await client.deleteEnv(env.environmentId);
    expect((await client.getResultsForRun(runId)).reward).toBe(1);
  });
});
