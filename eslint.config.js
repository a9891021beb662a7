import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const ABOVE_THE_CORE = [
  ...["cli", "server", "proxy", "api", "mcp", "capture", "client", "executors"],
  ...["suites", "drafting", "importing", "report", "inspector"],
];

const forbidImports = (folder, forbidden, more = []) => ({
  files: [`src/${folder}/**`],
  // A service's view is a part of the inspector.
  ignores: ["src/services/*/view/**"],
  rules: {
    "no-restricted-imports": [
      "error",
      {
        patterns: [
          {
            regex: `^(\\.\\./)+(${forbidden.join("|")})/`,
            message: "Imports run one way: entrances, then environments, then services and store.",
          },
          ...more,
        ],
      },
    ],
  },
});

const noVendors = { regex: "/services/(?!kit/)[^/]+/", message: "The core knows no vendor." };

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
  forbidImports("environments", ABOVE_THE_CORE, [noVendors]),
  forbidImports("grading", ABOVE_THE_CORE, [noVendors]),
  forbidImports("services", [...ABOVE_THE_CORE, "environments", "grading"]),
  forbidImports("store", [...ABOVE_THE_CORE, "environments", "grading", "services"]),
  forbidImports("files", [...ABOVE_THE_CORE, "environments", "grading", "services", "store"]),
);
