import type { z } from "zod";
import { documentOf, DocumentProblems, parseDocument, problemAt } from "../../../files/document.js";
import { decodeText } from "../../../files/encoding.js";
import type { Archive } from "../../kit/importing/archive.js";
import type { SlackDraft } from "./records.js";

const LISTS = ["users.json", "org_users.json", "channels.json", "groups.json", "dms.json", "mpims.json"];
const DAY_FILE = /^([^/]+)\/\d{4}-\d\d-\d\d\.json$/;
/** An export's links to files carry a token that downloads them from the real workspace. */
const FILE_TOKEN = /\?t=xox[a-z]-[\w-]+/g;
const MOST_PROBLEMS = 1000;
/** Finding a fault's line takes many times the file's size in memory. */
const LARGEST_LOCATED_BYTES = 1024 * 1024;

function countValues(text: string): number {
  let [count, quoted] = [0, false];
  for (let index = 0; index < text.length; index += 1) {
    const character = text[index];
    if (character === '"') quoted = !quoted;
    else if (quoted) index += Number(character === "\\");
    else if (character === "," || character === "{" || character === "[") count += 1;
  }
  return count;
}

/** The files of a Slack export, named from its top folder. */
export class ExportReader {
  private readonly top: string;
  private readonly unread = new Set<string>();
  private readonly days = new Map<string, string[]>();
  private values = 0;

  constructor(
    private readonly archive: Archive,
    private readonly draft: SlackDraft,
  ) {
    const { names } = archive;
    const [top] = names
      .flatMap(
        (name) =>
          /^(.*\/)?channels\.json$/
            .exec(name)
            ?.slice(1, 2)
            .map((folder = "") => folder) ?? [],
      )
      .sort((a, b) => a.length - b.length);
    this.top = top ?? this.refuse("has no channels.json, so it is not a Slack workspace export in JSON");
    const inside = names.flatMap((name) => (name.startsWith(this.top) ? name.slice(this.top.length) : []));
    draft.note("left out", "files outside the export's folder", names.length - inside.length);
    for (const name of inside) {
      this.unread.add(name);
      const folder = DAY_FILE.exec(name)?.[1];
      if (folder !== undefined) (this.days.get(folder) ?? this.days.set(folder, []).get(folder)!).push(name);
    }
    archive.checkSizes(inside.flatMap((name) => (LISTS.includes(name) || DAY_FILE.test(name) ? this.top + name : [])));
  }

  /** A conversation's folder has its name or, if it has none, its id. */
  dayFilesOf({ id, name }: { id: string; name?: string | undefined }): readonly string[] {
    return this.days.get(name?.normalize() ?? id) ?? this.days.get(id) ?? [];
  }

  /** The sound records of a file, once; none if there is no such file. The rest are reported. */
  async read<Item>(name: string, schema: z.ZodType<Item>): Promise<Item[]> {
    if (!this.unread.delete(name)) return [];
    const bytes = await this.archive.read(this.top + name);
    const list = this.parse(name, bytes);
    const items: Item[] = [];
    const faults: { path: (string | number)[]; message: string }[] = [];
    if (!Array.isArray(list)) faults.push({ path: [], message: "expected a JSON list" });
    else this.draft.checkRoomFor(list.length);
    for (const [index, item] of Array.isArray(list) ? list.entries() : []) {
      const { data, error } = schema.safeParse(item);
      if (!error) items.push(data);
      else faults.push({ path: [index, ...(error.issues[0]!.path as string[])], message: error.issues[0]!.message });
      if (faults.length > MOST_PROBLEMS) break;
    }
    if (faults.length > 0) await this.report(name, bytes, faults);
    return items;
  }

  noteUnread(): void {
    for (const name of this.unread) {
      const other = name.includes("/") ? "other files in folders" : name;
      this.draft.note("left out", DAY_FILE.test(name) ? "day files of conversations that no list names" : other);
    }
  }

  private parse(name: string, bytes: Buffer): unknown {
    const text = decodeText(bytes) ?? this.refuse(`${name} is neither UTF-8 nor UTF-16`);
    const { valuesPerFile, values } = this.draft.limits;
    const count = countValues(text);
    if (count > valuesPerFile) this.refuse(`${name} has more than ${valuesPerFile} JSON values`);
    if ((this.values += count) > values) this.refuse(`has more than ${values} JSON values; export less`);
    try {
      return JSON.parse(text.replace(FILE_TOKEN, ""));
    } catch {
      return undefined;
    }
  }

  private async report(
    name: string,
    bytes: Buffer,
    faults: { path: (string | number)[]; message: string }[],
  ): Promise<void> {
    const { problems, file } = this.draft;
    const place = `${file}/${this.top}${name}`;
    try {
      const document =
        bytes.length > LARGEST_LOCATED_BYTES ? documentOf(place, null) : await parseDocument(place, bytes);
      problems.push(...faults.map(({ path, message }) => problemAt(document, path, message)));
    } catch (error) {
      if (!(error instanceof DocumentProblems)) throw error;
      problems.push(...error.problems.slice(0, MOST_PROBLEMS));
    }
    if (problems.length > MOST_PROBLEMS) throw new DocumentProblems(problems);
  }

  private refuse(cause: string): never {
    throw new DocumentProblems([`${this.draft.file}: ${cause}`]);
  }
}
