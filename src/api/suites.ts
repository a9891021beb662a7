import type { Route } from "./route.js";

export const suiteRoutes: readonly Route[] = [];
