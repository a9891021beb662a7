import type { ServiceActions } from "../../actions.js";
import { install } from "../oauth/authorize.js";
import type { SlackTables } from "../tables.js";
import { acknowledge } from "./acknowledge.js";
import { appHomeActions } from "./app-home.js";
import { blockActions } from "./block-actions.js";
import { commandActions } from "./commands.js";
import { modalActions } from "./modals.js";
import { lapse } from "./triggers.js";

export const actions: ServiceActions<SlackTables> = {
  byName: { ...commandActions, ...blockActions, ...modalActions, ...appHomeActions, install },
  acknowledge,
  lapse,
};
