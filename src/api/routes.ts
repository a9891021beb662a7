import { botRoutes } from "./bots.js";
import { captureRoutes } from "./capture.js";
import { draftingRoutes } from "./drafting.js";
import { environmentRoutes } from "./environments.js";
import { episodeRoutes } from "./episodes.js";
import { evaluationRoutes } from "./evaluation.js";
import { openApiRoute } from "./openapi.js";
import type { Route } from "./route.js";
import { runRoutes } from "./runs.js";
import { serverRoutes } from "./server.js";
import { subscriptionRoutes } from "./subscriptions.js";
import { suiteRoutes } from "./suites.js";
import { taskRoutes } from "./tasks.js";
import { templateRoutes } from "./templates.js";

export const routes: readonly Route[] = [
  ...serverRoutes,
  openApiRoute(() => routes),
  ...templateRoutes,
  ...environmentRoutes,
  ...captureRoutes,
  ...episodeRoutes,
  ...subscriptionRoutes,
  ...botRoutes,
  ...runRoutes,
  ...suiteRoutes,
  ...taskRoutes,
  ...evaluationRoutes,
  ...draftingRoutes,
];
