// Google's own clients, unmodified, under `run`, in a network with loopback alone.
import { generateKeyPairSync } from "node:crypto";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { folderWith } from "../../capture/support.js";
import { inNamespace, lacksNamespaces, SOUNDSTAGE } from "../../support/namespace.js";
import { useStage } from "../../support/stage.js";
import { lacks } from "../../support/toolchains.js";
import { GOOGLE_PYTHON, replyChecker } from "../google/discovery.js";

const script = (name: string) => fileURLToPath(new URL(`clients/${name}`, import.meta.url));

describe.skipIf(lacksNamespaces() || lacks("Google's Python client", GOOGLE_PYTHON))("unmodified clients", () => {
  const stage = useStage();
  const check = replyChecker("gmail.v1");
  const private_key = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({
    type: "pkcs8",
    format: "pem",
  });
  const files = {
    "token.json": JSON.stringify({ refresh_token: "1//any", client_id: "id", client_secret: "secret" }),
    "key.json": JSON.stringify({
      type: "service_account",
      client_email: "robot@project.iam.example",
      private_key,
      token_uri: "https://oauth2.googleapis.com/token",
    }),
  };
  const env = { PATH: `${dirname(GOOGLE_PYTHON ?? "")}:${process.env.PATH}` };

  async function run(...command: string[]) {
    const environment = await stage.environment({ template: "gmail_default", clock: "2026-03-16T09:00:00Z" });
    const { status, stdout, stderr } = await inNamespace(
      [...SOUNDSTAGE, "run", "--server", stage.url, "--env", environment.id, "--", ...command],
      { stage, cwd: folderWith(files), env },
    );
    expect(status, stderr).toBe(0);
    const requests = await environment.requests();
    expect(requests.flatMap(({ gaps }) => gaps)).toEqual([]);
    for (const { request, response } of requests as any[]) {
      if (/^(\/upload)?\/gmail\/v1\//.test(new URL(request.url).pathname))
        check(
          request.headers["x-http-method-override"] ?? request.method,
          request.url,
          response.status,
          response.body ?? "",
        );
    }
    const { inserts, updates } = await environment.diff();
    const sent = inserts.filter((row: any) => row.origin === "sent");
    return { output: JSON.parse(stdout), sent, inserts: inserts as any[], updates: updates as any[] };
  }

  test.each([
    ["google-api-python-client", "python3", "job.py"],
    ["@googleapis/gmail", "node", "job.mjs"],
  ])("%s finds a thread, replies with an attachment, labels and archives it", async (_, program, name) => {
    const { output, sent, inserts, updates } = await run(program, script(name));
    const label = inserts.find((row) => row.name === "Kelpie").id;
    const threadId = updates[0].after.thread_id;
    expect(updates.map(({ after }) => [after.label_ids, after.thread_id])).toEqual([
      [[label], threadId],
      [[label], threadId],
    ]);
    expect(sent).toMatchObject([
      {
        to: ["ewan@kelpiecrossings.example"],
        thread_id: threadId,
        attachments: [{ filename: "checked.csv", text: expect.stringContaining("19.50") }, { size: 600_000 }],
      },
    ]);
    expect(output).toEqual({
      colleague: "rosa.quintero@puffinway.example",
      received: ["Re: Fares for our three routes"],
    });
  });

  test("LangChain's toolkit searches, reads, drafts and sends", async () => {
    const { output, sent, inserts } = await run("python3", script("toolkit.py"));
    expect(output).toMatchObject({
      subject: "Training for our ticket clerks",
      body: expect.stringContaining("six clerks"),
      threadLength: 1,
    });
    expect(sent).toMatchObject([
      { to: ["rosa.quintero@puffinway.example"], body_text: expect.stringContaining("six clerks") },
    ]);
    expect(inserts.filter((row) => row.origin === "draft")).toMatchObject([{ to: ["morag@kelpiecrossings.example"] }]);
  });

  test("an executor captures the Python client", async () => {
    const environment = await stage.environment({ template: "gmail_default" });
    const { stdout, stderr } = await inNamespace(["node", script("executor.mjs"), stage.url, environment.id], {
      stage,
      env,
    });
    expect(stdout.trim(), stderr).toBe("pip@puffinway.example");
  });

  test("doctor says that httplib2 needs the launcher", async () => {
    const { stdout } = await inNamespace([...SOUNDSTAGE, "doctor", "--json", "python httplib2"], { env });
    expect(JSON.parse(stdout).clients).toMatchObject([{ client: "Python httplib2", proxyVariable: false, run: true }]);
  });
});
