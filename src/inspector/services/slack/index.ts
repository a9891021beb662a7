import type { ServiceView } from "../view.js";
import { nameOf, pathOf } from "./names.js";
import { SlackView } from "./view.js";

export const slack: ServiceView = { View: SlackView, nameOf, pathOf };
