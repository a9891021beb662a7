import { stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import yauzl, { type Entry, type Options, type ZipFile } from "yauzl";
import { messageOf } from "../../../errors.js";
import { DocumentProblems } from "../../../files/document.js";
import { type ImportLimits, sizeText } from "./limits.js";

/** What macOS and Windows leave in a folder. */
export const LITTER = /(^|\/)(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/;
const LONGEST_NAME_BYTES = 1024;

const openZip = promisify<string, Options, ZipFile>(yauzl.open);

/** A zip file, read an entry at a time. Nothing is written to disk, so an entry's name can do no harm. */
export class Archive {
  private readonly entries = new Map<string, Entry>();

  private constructor(
    private readonly file: string,
    private readonly zip: ZipFile,
    private readonly limits: ImportLimits,
  ) {}

  static async open(file: string, limits: ImportLimits): Promise<Archive> {
    if ((await stat(file)).size > limits.archiveBytes) {
      throw new DocumentProblems([`${file}: is larger than ${sizeText(limits.archiveBytes)}; export less`]);
    }
    let zip: ZipFile | undefined;
    try {
      // Sizes are checked as entries inflate, so one that understates its size is cut short.
      zip = await openZip(file, {
        lazyEntries: true,
        autoClose: false,
        decodeStrings: false,
        validateEntrySizes: true,
      });
      const archive = new Archive(file, zip, limits);
      if (zip.entryCount > limits.entries) archive.refuse(`has more than ${limits.entries} entries; export less`);
      await archive.list();
      return archive;
    } catch (error) {
      zip?.close();
      if (error instanceof DocumentProblems) throw error;
      throw new DocumentProblems([`${file}: is not a whole zip file (${messageOf(error)})`]);
    }
  }

  get names(): string[] {
    return [...this.entries.keys()].sort();
  }

  /** Refuses, before any is unpacked, entries that would be too large. */
  checkSizes(names: readonly string[]): void {
    const { fileBytes, unpackedBytes } = this.limits;
    let total = 0;
    for (const name of names) {
      const size = this.entries.get(name)!.uncompressedSize;
      if (size > fileBytes) this.refuse(`${name} unpacks to more than ${sizeText(fileBytes)}`);
      total += size;
    }
    if (total > unpackedBytes) this.refuse(`unpacks to more than ${sizeText(unpackedBytes)}; export less`);
  }

  async read(name: string): Promise<Buffer> {
    this.checkSizes([name]);
    const entry = this.entries.get(name)!;
    if (entry.isEncrypted()) this.refuse("is encrypted; zip it again with no password");
    try {
      return await new Promise<Buffer>((resolve, reject) =>
        this.zip.openReadStream(entry, (error, stream) => (error ? reject(error) : resolve(buffer(stream)))),
      );
    } catch (error) {
      return this.refuse(`${name} is damaged (${messageOf(error)})`);
    }
  }

  close(): void {
    this.zip.close();
  }

  private refuse(cause: string): never {
    throw new DocumentProblems([`${this.file}: ${cause}`]);
  }

  private list(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.zip.on("end", resolve).on("error", reject);
      this.zip.on("entry", (entry: Entry) => {
        const raw = entry.fileName as unknown as Buffer;
        if (raw.length + entry.extraFieldLength + entry.fileCommentLength > LONGEST_NAME_BYTES) {
          return reject(new Error(`an entry's name and remarks pass ${LONGEST_NAME_BYTES} bytes`));
        }
        // Names are UTF-8 whether or not the archive says so, and macOS takes accented letters apart.
        const name = raw.toString().replaceAll("\\", "/").normalize();
        if (!name.endsWith("/") && !LITTER.test(name)) this.entries.set(name, entry);
        this.zip.readEntry();
      });
      this.zip.readEntry();
    });
  }
}
