import type { ServiceView } from "../../../inspector/services/view.js";
import { missingAt, nameOf, pathOf } from "./names.js";
import { JiraView } from "./view.js";
import "./jira.css";

export const view: ServiceView = { View: JiraView, nameOf, pathOf, missingAt };
