import type { Importer } from "../../importer.js";
import { folderVerdict } from "../../kit/importing/folders.js";
import { isIcsName } from "./names.js";

export const importer: Importer = {
  takes: "calendars (.ics, or a zip or folder of them)",
  recognises({ extension, entries, start }) {
    if (entries) return folderVerdict(entries, isIcsName);
    const text = start.toString("latin1");
    // A zip's first entry has its name at byte 30.
    const isZipOfThem =
      text.startsWith("PK") && start.length > 30 && isIcsName(text.slice(30, 30 + start.readUInt16LE(26)));
    const isIcs = isIcsName(extension) || /^\W*BEGIN:VCALENDAR/i.test(text.replaceAll("\0", ""));
    return isIcs || isZipOfThem ? "surely" : text.startsWith("PK") && /\.ics/i.test(text) ? "perhaps" : "no";
  },
  convert: async (path, options) => (await import("./convert.js")).convertCalendars(path, options),
};
