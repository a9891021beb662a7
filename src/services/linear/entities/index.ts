import type { Entities } from "../model/entity.js";
import * as agents from "./agents.js";
import { cycles } from "./cycles.js";
import * as discussion from "./discussion.js";
import { issue_histories } from "./history.js";
import * as issues from "./issues.js";
import * as planning from "./planning.js";
import * as saved from "./saved.js";
import * as workspace from "./workspace.js";

export const entities: Entities = {
  ...workspace,
  ...issues,
  issue_histories,
  ...discussion,
  ...planning,
  cycles,
  ...saved,
  ...agents,
};
