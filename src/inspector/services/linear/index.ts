import type { ServiceView } from "../view.js";
import { nameOf, pathOf } from "./names.js";
import { LinearView } from "./view.js";

export const linear: ServiceView = { View: LinearView, nameOf, pathOf };
