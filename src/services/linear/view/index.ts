import type { ServiceView } from "../../../inspector/services/view.js";
import { missingAt, nameOf, pathOf } from "./names.js";
import { LinearView } from "./view.js";
import "./linear.css";

export const view: ServiceView = { View: LinearView, nameOf, pathOf, missingAt };
