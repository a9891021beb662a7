import type { Route } from "./route.js";

export const captureRoutes: readonly Route[] = [];
