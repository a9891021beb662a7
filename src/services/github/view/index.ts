import type { ServiceView } from "../../../inspector/services/view.js";
import { nameOf, pathOf } from "./names.js";
import { GitHubView } from "./view.js";
import "./github.css";

export const view: ServiceView = { View: GitHubView, nameOf, pathOf };
