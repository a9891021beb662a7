import type { ServiceView } from "../../../inspector/services/view.js";
import { missingAt, nameOf, pathOf } from "./names.js";
import { CalendarView } from "./view.js";
import "./calendar.css";

export const view: ServiceView = { View: CalendarView, nameOf, pathOf, missingAt };
