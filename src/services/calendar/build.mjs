import { deriveDiscovery } from "../google/derive-discovery.mjs";

await deriveDiscovery(import.meta.url, {
  name: "calendar",
  version: "v3",
  title: "Calendar API",
  servicePath: "calendar/v3/",
  batchPath: "batch/calendar/v3",
});
