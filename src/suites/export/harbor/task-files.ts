import { readFileSync } from "node:fs";
import { stringify } from "yaml";
import type { Solution } from "../../../protocol/solution.js";
import type { Test } from "../../../protocol/suite.js";
import type { Service } from "../../../services/contract.js";
import { urlOfPath } from "../../../services/written-call.js";
import * as layout from "./layout.js";

export interface HarborTask {
  readonly test: Test;
  readonly episode: layout.EpisodeFile;
  readonly services: readonly Service[];
  /** The agent's. */
  readonly variables: Readonly<Record<string, string>>;
  /** Soundstage's own, as its Dockerfile builds it. */
  readonly image: string;
  /** How many folders there are in `environment/sidecar/plugins`, named from 0. */
  readonly plugins: number;
}

const AGENT_IMAGE = `FROM python:3.13-slim
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates curl git jq \\
    && rm -rf /var/lib/apt/lists/* && pip install --no-cache-dir requests
WORKDIR ${layout.WORKSPACE}
`;

const TEST_SCRIPT = `#!/bin/sh
# The sidecar has graded the run. After a fault of Soundstage's there is no reward, and the trial is an error.
cat ${layout.RESULT_FILE}
cp ${layout.REWARD_FILE} /logs/verifier/reward.json
`;

// The agent's container is stopped before the grade is taken, and the verifier runs in another.
const SETTINGS = `schema_version = "1.4"
artifacts = [
  { source = "${layout.REWARD_FILE}", service = "${layout.SIDECAR}" },
  { source = "${layout.RESULT_FILE}", service = "${layout.SIDECAR}" },
]

[agent]
timeout_sec = 1800

[verifier]
environment_mode = "separate"

[[verifier.collect]]
service = "${layout.SIDECAR}"
command = "soundstage sidecar grade"
timeout_sec = 300
`;

function instruction({ test, services }: HarborTask): string {
  const titles = services.map(({ title }) => title).join(", ");
  return `${test.prompt.trim()}

You work in ${titles}. Call web APIs at their usual URLs; you are already signed in. When you have finished, write \
your final reply to ${layout.ANSWER_FILE}, since nothing else that you say is read.
`;
}

function compose({ variables, plugins }: HarborTask): string {
  const flags = Array.from({ length: plugins }, (_, index) => `--plugin=${layout.TASK_DIR}/plugins/${index}`);
  const literal = Object.entries(variables).map(([name, value]) => [name, value.replaceAll("$", "$$$$")]);
  return stringify({
    services: {
      main: {
        environment: Object.fromEntries(literal),
        volumes: [`capture:${layout.CAPTURE_DIR}:ro`, `workspace:${layout.WORKSPACE}`],
        // With no route out but the proxy, a client that ignores it fails instead of reaching a real vendor.
        networks: ["agent"],
        depends_on: { [layout.SIDECAR]: { condition: "service_healthy" } },
      },
      [layout.SIDECAR]: {
        build: { context: "sidecar" },
        command: ["sidecar", "start", ...flags],
        volumes: [`capture:${layout.CAPTURE_DIR}`, `workspace:${layout.WORKSPACE}:ro`],
        networks: ["default", "agent"],
        healthcheck: { test: ["CMD", "test", "-f", layout.RUN_FILE], interval: "1s", retries: 300 },
      },
    },
    networks: { agent: { internal: true } },
    volumes: { capture: {}, workspace: {} },
  });
}

/** The vendor's URL for a written path, with its placeholders still in it. */
function urlOf(service: Service, path: string): string {
  if (/^\s*(\{\{|https?:)/.test(path)) return path;
  const held: string[] = [];
  const masked = path.replace(/\{\{[^{}]*\}\}/g, (placeholder) => `placeholder${held.push(placeholder) - 1}x`);
  const url = urlOfPath(service, masked)?.href ?? masked;
  return url.replace(/placeholder(\d+)x/g, (word, index: string) => held[Number(index)] ?? word);
}

function solutionFiles({ calls, answer }: Solution, services: readonly Service[]): Record<string, string> {
  const sent = calls.map(({ id, service, method = "POST", path, headers, body, body_base64 }) => {
    const url = urlOf(services.find(({ name }) => name === service) ?? services[0]!, path);
    return { id, method: method.toUpperCase(), url, headers, body, body_base64 };
  });
  return {
    "solution/solution.json": JSON.stringify({ calls: sent, answer }),
    "solution/solve.py": readFileSync(new URL("assets/solve.py", import.meta.url), "utf8"),
    "solution/solve.sh": `#!/bin/sh\npython3 /solution/solve.py /solution/solution.json >${layout.ANSWER_FILE}\n`,
  };
}

/** The text of each file of a task's folder. The assertions are in `episode.json`, which only the sidecar gets. */
export function taskFiles(task: HarborTask): Record<string, string> {
  const { test, services, image } = task;
  return {
    "instruction.md": instruction(task),
    "task.toml": `${SETTINGS}\n[metadata]\ntags = ${JSON.stringify(test.tags)}\n`,
    "environment/Dockerfile": AGENT_IMAGE,
    "environment/.dockerignore": "*\n",
    "environment/docker-compose.yaml": compose(task),
    "environment/sidecar/Dockerfile": `FROM ${image}\nCOPY --chown=10001:10001 . ${layout.TASK_DIR}\n`,
    "environment/sidecar/episode.json": JSON.stringify(task.episode),
    "tests/Dockerfile": "FROM debian:bookworm-slim\nCOPY test.sh /tests/test.sh\n",
    "tests/test.sh": TEST_SCRIPT,
    ...(test.solution && solutionFiles(test.solution, services)),
  };
}
