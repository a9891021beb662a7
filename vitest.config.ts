import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "soundstage/plugin": fileURLToPath(new URL("src/plugin.ts", import.meta.url)) } },
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/global-setup.ts"],
    // Generous, because a limit is only there to end a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
    server: { deps: { fallbackCJS: true } },
  },
});
