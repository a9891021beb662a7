import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { extractCodeBlocks } from "../../src/index.js";
import { lacksNamespaces, runIsolated } from "../support/namespace.js";
import { useStage } from "../support/stage.js";

const stage = useStage();
const skill = (name: string) => readFileSync(new URL(`../../skills/${name}/SKILL.md`, import.meta.url), "utf8");

test("the Slack skill names only methods that are served", async () => {
  const env = await stage.environment({ template: "slack_default" });
  const methods = new Set(
    skill("slack").match(/(?<=`)(auth|chat|conversations|files|pins|reactions|search|users)\.\w+/g),
  );
  expect(methods.size).toBeGreaterThan(20);
  for (const method of methods) expect((await env.slack(method)).error, method).not.toBe("unknown_method");
  expect((await env.requests()).flatMap(({ gaps }) => gaps)).toEqual([]);
});

test("the Linear skill's documents run", async () => {
  const env = await stage.environment({ template: "linear_default" });
  const [query, mutation] = extractCodeBlocks(skill("linear")).filter(({ language }) => language === "graphql");
  expect((await env.linear(query!.code)).data.issues.nodes).not.toEqual([]);
  const [{ id: teamId }] = (await env.linear("{ teams { nodes { id } } }")).data.teams.nodes;
  expect((await env.linear(mutation!.code, { input: { teamId, title: "New" } })).data.issueCreate.success).toBe(true);
});

test.skipIf(lacksNamespaces()).each(["gmail", "calendar", "github", "box"])(
  "the commands of the %s skill work",
  async (name) => {
    const env = await stage.environment({ template: `${name}_default` });
    const { code } = extractCodeBlocks(skill(name)).find(({ language }) => language === "bash")!;
    expect(await runIsolated(stage, env.id, ["bash", "-ec", code])).toMatchObject({ status: 0 });
    expect(await env.requests()).toMatchObject(Array(2).fill({ response: { status: 200 }, gaps: [] }));
  },
);
