import type { Importer } from "../../importer.js";

export const importer: Importer = {
  takes: "a Slack export (zip)",
  recognises: ({ extension, start }) =>
    extension === ".zip" || start.toString("latin1", 0, 2) === "PK" ? "perhaps" : "no",
  convert: async (path, options) => (await import("./convert.js")).convertSlackExport(path, options),
};
