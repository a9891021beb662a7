import { capital } from "../model/format.js";
import type { ServiceView } from "./view.js";

const VIEWS = import.meta.glob<ServiceView>("../../services/*/view/index.ts", { eager: true, import: "view" });

export const viewOf = (service: string): ServiceView => VIEWS[`../../services/${service}/view/index.ts`] ?? {};

export const labelOf = (service: string): string => viewOf(service).label ?? capital(service);
