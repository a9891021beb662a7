import type { Importer } from "../../importer.js";
import { folderVerdict } from "../../kit/importing/folders.js";
import { isMailFile, SEPARATOR, withoutMark } from "./mbox.js";

export const importer: Importer = {
  takes: "mail (mbox or .eml, or a folder of them)",
  recognises({ entries, extension, start }) {
    if (entries) return folderVerdict(entries, isMailFile);
    const isMail = isMailFile(`mail${extension}`) || SEPARATOR.test(withoutMark(start).toString("latin1"));
    return isMail ? "surely" : "no";
  },
  convert: async (path, options) => (await import("./convert.js")).convertMail(path, options),
};
