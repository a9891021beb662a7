import type { ServiceView } from "../../../inspector/services/view.js";
import { missingAt, nameOf, pathOf } from "./names.js";
import { BoxView } from "./view.js";
import "./box.css";

export const view: ServiceView = { View: BoxView, nameOf, pathOf, missingAt };
