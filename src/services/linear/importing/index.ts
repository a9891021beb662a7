import type { Importer } from "../../importer.js";

export const importer: Importer = {
  takes: "a Linear export (CSV)",
  recognises: ({ extension, start }) =>
    [".csv", ".tsv"].includes(extension) && start.toString("latin1", 0, 2) !== "PK" ? "perhaps" : "no",
  convert: async (path, options) => (await import("./convert.js")).convertLinearExport(path, options),
};
