import type { ServiceView } from "../../../inspector/services/view.js";
import { nameOf, pathOf } from "./names.js";
import { SlackView } from "./view.js";

export const view: ServiceView = { View: SlackView, nameOf, pathOf };
