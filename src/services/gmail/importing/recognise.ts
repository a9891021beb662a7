import type { Importer } from "../../importer.js";
import { isMailFile, SEPARATOR, withoutMark } from "./mbox.js";

export const importer: Importer = {
  takes: "mail (mbox or .eml, or a folder of them)",
  recognises({ entries, extension, start }) {
    const isMail = entries
      ? entries.some(isMailFile)
      : isMailFile(`mail${extension}`) || SEPARATOR.test(withoutMark(start).toString("latin1"));
    return isMail ? "surely" : "no";
  },
  convert: async (path, options) => (await import("./convert.js")).convertMail(path, options),
};
