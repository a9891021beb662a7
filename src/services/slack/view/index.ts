import type { ServiceView } from "../../../inspector/services/view.js";
import { missingAt, nameOf, pathOf } from "./names.js";
import { SlackView } from "./view.js";
import "./slack.css";

export const view: ServiceView = { View: SlackView, nameOf, pathOf, missingAt };
