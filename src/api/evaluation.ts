import type { Route } from "./route.js";

export const evaluationRoutes: readonly Route[] = [];
