import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

/** Folders of test/, by project. Run one with `npx vitest run --project NAME`. */
const PROJECTS = {
  services: ["services", "contract", "content", "importing"],
  agents: ["capture", "cli", "client", "mcp"],
  suites: ["suites", "tasks", "drafting", "report", "plugins"],
  manual: ["docs", "deploy", "inspector"],
};

const filesIn = (folders: string[]) => folders.map((folder) => `test/${folder}/**/*.test.ts`);

const project = (name: string, settings: object) => ({
  resolve: { alias: { "soundstage/plugin": fileURLToPath(new URL("src/plugin.ts", import.meta.url)) } },
  test: {
    name,
    // Generous, because a limit is only there to end a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000 } },
    setupFiles: ["test/support/drop-databases.ts"],
    server: { deps: { fallbackCJS: true } },
    ...settings,
  },
});

/** A worker keeps its modules and its server from file to file, so such a file must undo whatever it patches. */
const SHARING = { isolate: false, setupFiles: [], env: { SOUNDSTAGE_TEST_SHARED: "1" } };

export default defineConfig({
  test: {
    globalSetup: ["test/support/global-setup.ts"],
    maxWorkers: 2,
    projects: [
      ...Object.entries(PROJECTS).map(([name, folders]) =>
        project(name, { include: filesIn(folders), ...(name === "services" && SHARING) }),
      ),
      project("core", { include: ["test/**/*.test.ts"], exclude: filesIn(Object.values(PROJECTS).flat()) }),
    ],
  },
});
