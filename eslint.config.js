import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";
import imports from "./scripts/lint/imports.mjs";

/** Each imports only from those after it. */
const LAYERS = [
  ["index.ts", "plugin.ts", "cli", "inspector"],
  ["conformance"],
  ["server", "doctor"],
  ["api", "mcp"],
  ["proxy", "drafting", "report", "importing", "plugins"],
  ["tasks"],
  ["suites"],
  ["sdk"],
  ["executors"],
  ["client"],
  ["capture"],
  ["net"],
  ["protocol"],
  ["environments"],
  ["grading"],
  ["services"],
  ["store"],
  ["files"],
  ["errors.ts", "escape-pattern.ts", "group-by.ts", "printable.ts", "uuid.ts", "version.ts"],
];

/** The SDK speaks HTTP, and knows nothing of the core but through the protocol. */
const ONLY = {
  sdk: ["executors", "client", "capture", "protocol"],
  executors: ["client", "capture", "protocol"],
  client: ["capture", "protocol"],
};

export default defineConfig(
  globalIgnores(["dist", "generated", ".bench", "**/.venv"]),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }] },
  },
  { files: ["**/*.cjs"], rules: { "@typescript-eslint/no-require-imports": "off" } },
  { files: ["src/**/*.ts"], rules: { "@typescript-eslint/explicit-module-boundary-types": "error" } },
  { files: ["test/**"], rules: { "@typescript-eslint/no-explicit-any": "off" } },
  {
    files: ["src/**/*.{ts,tsx}"],
    plugins: { imports },
    rules: { "imports/no-cycle": "error", "imports/one-direction": ["error", { layers: LAYERS, only: ONLY }] },
  },
);
