import type { ServiceView } from "../../../inspector/services/view.js";
import { nameOf, pathOf } from "./names.js";
import { GitHubView, missingAt } from "./view.js";
import "./github.css";

export const view: ServiceView = { label: "GitHub", View: GitHubView, nameOf, pathOf, missingAt };
