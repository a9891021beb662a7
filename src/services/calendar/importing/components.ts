// Reads iCalendar files into components that know their lines. Values stay as written, to be judged one by one.
import { readdir, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import ICAL from "ical.js";
import { DocumentProblems, readBytes } from "../../../files/document.js";
import { decodeText } from "../../../files/encoding.js";
import { Archive } from "../../kit/importing/archive.js";
import { type ImportLimits, sizeText } from "../../kit/importing/limits.js";
import { isIcsName } from "./names.js";

export interface Property {
  /** In lower case, as are the names of its parameters. */
  readonly name: string;
  readonly parameters: Readonly<Record<string, unknown>>;
  readonly value: string;
  readonly line: number;
}

export class Component {
  readonly properties: Property[] = [];
  readonly children: Component[] = [];

  constructor(
    readonly name: string,
    readonly file: string,
    readonly line: number,
  ) {}

  all(name: string): Property[] {
    return this.properties.filter((property) => property.name === name && property.value.trim() !== "");
  }

  one(name: string): Property | undefined {
    return this.all(name)[0];
  }

  /** With its escapes undone. */
  text(name: string): string | undefined {
    const value = this.one(name)?.value;
    return value
      ?.replace(/\\([\\;,nN])/g, (_, character: string) => (/n/i.test(character) ? "\n" : character))
      .normalize();
  }

  word(name: string): string | undefined {
    return this.one(name)?.value.trim().toUpperCase();
  }

  within(name: string): Component[] {
    return this.children.filter((child) => child.name === name);
  }
}

const AS_WRITTEN = { value: {}, param: {}, property: {}, propertyGroups: false };

function refuse(place: string, cause: string): never {
  throw new DocumentProblems([`${place}: ${cause}`]);
}

/** A line that begins with a space goes on from the one before. */
function* unfolded(text: string): Generator<{ text: string; line: number }> {
  let current = { text: "", line: 0 };
  for (const [index, part] of text.split(/\r*\n|\r/).entries()) {
    if (/^[ \t]/.test(part) && current.text) current.text += part.slice(1);
    else if (part.trim()) {
      if (current.text) yield current;
      current = { text: part.trimStart(), line: index + 1 };
    }
  }
  if (current.text) yield current;
}

function propertyOf(file: string, text: string, line: number): Property {
  try {
    const [name, parameters, , value] = ICAL.parse.property(text, AS_WRITTEN as never) as [
      string,
      Property["parameters"],
      string,
      string,
    ];
    return { name: name.trim(), parameters, value, line };
  } catch {
    return refuse(`${file}:${line}`, `${JSON.stringify(text.slice(0, 60))} is not a property such as SUMMARY:Lunch`);
  }
}

function calendarsIn(file: string, bytes: Buffer, limits: ImportLimits): Component[] {
  // The format folds lines by the byte, which may split a character.
  const joined = (): Buffer =>
    Buffer.from(bytes.toString("latin1").replace(/\r?\n[ \t](?=[\x80-\xbf])/g, ""), "latin1");
  const text =
    decodeText(bytes) ?? decodeText(joined()) ?? refuse(file, "is not UTF-8 or UTF-16 text; save it as UTF-8");
  const open = [new Component("", file, 0)];
  let count = 0;
  for (const { text: content, line } of unfolded(text)) {
    if (++count > limits.valuesPerFile) refuse(file, `has more than ${limits.valuesPerFile} properties; export less`);
    const parent = open.at(-1)!;
    const [, mark, name = ""] = /^\uFEFF?(BEGIN|END):\s*(\S+)\s*$/.exec(content.slice(0, 200).toUpperCase()) ?? [];
    if (mark === "BEGIN") {
      open.push(new Component(name, file, line));
      parent.children.push(open.at(-1)!);
    } else if (mark === "END") {
      if (name !== parent.name)
        refuse(`${file}:${line}`, `END:${name} has no BEGIN${parent.name && `, and ${parent.name} is still open`}`);
      open.pop();
    } else if (open.length > 1) {
      parent.properties.push(propertyOf(file, content, line));
    }
  }
  if (open.length > 1)
    refuse(`${file}:${open.at(-1)!.line}`, `BEGIN:${open.at(-1)!.name} has no END; the file may be cut short`);
  const calendars = open[0]!.within("VCALENDAR");
  return calendars.length > 0 ? calendars : refuse(file, "is not an iCalendar file, as it has no BEGIN:VCALENDAR");
}

async function readPlain(file: string, limits: ImportLimits): Promise<Buffer> {
  if ((await stat(file)).size > limits.fileBytes)
    refuse(file, `is larger than ${sizeText(limits.fileBytes)}; export less`);
  return readBytes(file);
}

/** Every calendar in a file, a zip or a folder. */
export async function readCalendars(path: string, limits: ImportLimits): Promise<Component[]> {
  const calendars: Component[] = [];
  if ((await stat(path)).isDirectory()) {
    const names = (await readdir(path)).filter((name) => isIcsName(name) && !name.startsWith("._")).sort();
    let total = 0;
    for (const file of names.map((name) => join(path, name))) {
      const bytes = await readPlain(file, limits);
      if ((total += bytes.length) > limits.unpackedBytes)
        refuse(path, `holds more than ${sizeText(limits.unpackedBytes)}; export less`);
      calendars.push(...calendarsIn(file, bytes, limits));
    }
  } else {
    const bytes = await readPlain(path, limits);
    if (bytes.toString("latin1", 0, 2) !== "PK") return calendarsIn(path, bytes, limits);
    const archive = await Archive.open(path, limits);
    try {
      const names = archive.names.filter(isIcsName);
      archive.checkSizes(names);
      for (const name of names) calendars.push(...calendarsIn(`${path}/${name}`, await archive.read(name), limits));
    } finally {
      archive.close();
    }
  }
  return calendars.length > 0 ? calendars : refuse(path, "holds no .ics file");
}

export const calendarName = (calendar: Component): string =>
  (calendar.text("x-wr-calname") ?? calendar.text("name") ?? basename(calendar.file).replace(/\.\w+$/, "")).trim();
