import { linear } from "./linear/index.js";
import { slack } from "./slack/index.js";
import type { ServiceView } from "./view.js";

const VIEWS: Readonly<Record<string, ServiceView>> = { slack, linear };

export const viewOf = (service: string): ServiceView => VIEWS[service] ?? {};
