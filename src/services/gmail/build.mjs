import { deriveDiscovery } from "../google/derive-discovery.mjs";

const MIB = 1024 * 1024;

await deriveDiscovery(import.meta.url, {
  name: "gmail",
  version: "v1",
  title: "Gmail API",
  servicePath: "",
  batchPath: "batch",
  mediaUpload: (id) => ({ accept: ["message/*"], maxSize: String((/\.(import|insert)$/.test(id) ? 150 : 35) * MIB) }),
});
