// What a task's folder and the sidecar that runs from it agree on.
import { z } from "zod";
import type { Placement } from "../../../capture/apply.js";
import { initEnvRequest } from "../../../protocol/environments.js";
import { createTemplateRequest } from "../../../protocol/templates.js";

/** The sidecar's name in Compose, and so its host's. */
export const SIDECAR = "soundstage";
export const RELAY_PORT = 3128;

/** Shared with the agent, as is the workspace. The rest is in the sidecar alone. */
export const CAPTURE_DIR = "/capture";
export const WORKSPACE = "/workspace";
export const ANSWER_FILE = `${WORKSPACE}/answer.txt`;
export const TASK_DIR = "/task";
export const GRADE_DIR = "/tmp/grade";
/** Exists once the agent may begin. */
export const RUN_FILE = `${GRADE_DIR}/run.json`;
export const REWARD_FILE = `${GRADE_DIR}/reward.json`;
export const RESULT_FILE = `${GRADE_DIR}/result.json`;

/** The relay adds the real credential, so the agent's variables can be written before there is one. */
export const PLACEMENT: Placement = {
  dir: CAPTURE_DIR,
  proxyUrl: `http://agent:sidecar@${SIDECAR}:${RELAY_PORT}`,
  relay: { host: SIDECAR, port: RELAY_PORT },
  inherited: {},
};

/** `episode.json`: all that it takes to make a test's environment on a new server, and to grade it. */
export const episodeFile = z.object({
  templates: z.array(createTemplateRequest),
  init: initEnvRequest,
  expectedOutput: z.unknown().optional(),
});

export type EpisodeFile = z.infer<typeof episodeFile>;
