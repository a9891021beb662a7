import type { ServiceView } from "../../../inspector/services/view.js";
import { missingAt, nameOf, pathOf } from "./names.js";
import { GmailView } from "./view.js";
import "./gmail.css";

export const view: ServiceView = { View: GmailView, nameOf, pathOf, missingAt };
