import type { Importer } from "../../importer.js";
import { SEPARATOR, withoutMark } from "./mbox.js";

/** Apple Mail exports a folder that holds a file named `mbox`. */
export const isMailFile = (name: string): boolean => /^(?!\.)(.*\.(mbox|mbx|eml)|mbox)$/i.test(name);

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
