import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const ENTRANCES = ["cli", "server", "proxy", "api", "capture", "client", "suites", "inspector"];

const forbidImports = (folder, forbidden, more = []) => ({
  files: [`src/${folder}/**`],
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

const noVendors = { regex: "/services/[^/]+/", message: "The core knows no vendor." };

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
  forbidImports("environments", ENTRANCES, [noVendors]),
  forbidImports("grading", ENTRANCES, [noVendors]),
  forbidImports("services", [...ENTRANCES, "environments", "grading"]),
  forbidImports("store", [...ENTRANCES, "environments", "grading", "services"]),
);
