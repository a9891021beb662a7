import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { inNamespace, lacksNamespaces } from "../support/namespace.js";
import { temporaryFolder } from "../support/process.js";
import { useStage } from "../support/stage.js";
import { findProgram, lacks } from "../support/toolchains.js";
import { pathWithSoundstage, ROOT } from "./support.js";

const compose = findProgram("compose/bin/docker-compose") ?? findProgram("docker-compose");
const SECRETS = { SOUNDSTAGE_API_KEY: "the-management-key", POSTGRES_PASSWORD: "thedatabasepassword" };
const stage = useStage({ apiKey: SECRETS.SOUNDSTAGE_API_KEY });

const config = (env: object) =>
  spawnSync(compose!, ["--env-file=/dev/null", "--profile=agent", "config", "--format=json"], {
    cwd: ROOT,
    env: { PATH: process.env.PATH, ...env },
    encoding: "utf8",
  });

describe.skipIf(lacks("Docker Compose", compose))("compose.yaml", () => {
  test.each(Object.keys(SECRETS))("has no default for %s", (name) => {
    const { status, stderr } = config({ ...SECRETS, [name]: undefined });
    expect(status).not.toBe(0);
    expect(stderr).toContain(name);
  });

  test("gives the agent no secret, no route out and no route to the database", () => {
    const { stdout, stderr } = config(SECRETS);
    expect(stderr).toBe("");
    const { services, networks } = JSON.parse(stdout);
    for (const secret of Object.values(SECRETS)) expect(JSON.stringify(services.agent)).not.toContain(secret);
    expect(Object.keys(services.agent.networks)).toEqual(["sandbox"]);
    expect(networks.sandbox.internal).toBe(true);
    expect(Object.keys(services).filter((name) => "sandbox" in services[name].networks)).toEqual([
      "agent",
      "soundstage",
    ]);
    expect(services.agent.volumes).toMatchObject([{ source: "capture", read_only: true }]);
  });

  test.skipIf(lacksNamespaces())("has commands that make an environment and capture the agent in it", async () => {
    const { services } = JSON.parse(config(SECRETS).stdout);
    const folder = temporaryFolder();
    const run = ({ entrypoint, command, environment }: any, env: object) =>
      inNamespace(
        [...entrypoint, ...command].map((word) =>
          word.replaceAll("$$", "$").replace(/\/(tmp|capture)\//g, `${folder}/`),
        ),
        { stage, env: { ...environment, ...env, TMPDIR: folder } },
      );

    const made = await run(services.environment, { PATH: pathWithSoundstage(folder), SOUNDSTAGE_BASE_URL: stage.url });
    expect(made).toMatchObject({ status: 0, stderr: "" });
    expect(readFileSync(`${folder}/capture.sh`, "utf8")).not.toContain(SECRETS.SOUNDSTAGE_API_KEY);
    expect(await run(services.agent, {})).toMatchObject({ status: 0, stderr: "" });
    const { inserts } = await stage.client.diffEnv(made.stdout.trim().split(" ").at(-1)!);
    expect(inserts).toMatchObject([{ message_text: "Hello" }]);
  });
});
