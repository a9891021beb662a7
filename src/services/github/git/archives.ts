// A tree as a zip or a gzipped tar.
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { MODE } from "./objects.js";

export interface ArchivedFile {
  readonly path: string;
  readonly content: Buffer;
  readonly mode?: string;
}

/** Zip keeps local time, so a date is made that reads the same in every zone. */
const ZIP_TIME = new Date(2000, 0, 1);
const BLOCK = 512;

export function zipOf(files: readonly ArchivedFile[]): Buffer {
  const entries = files.map(({ path, content, mode = MODE.file }) => [
    path,
    [content, { os: 3, attrs: parseInt(mode, 8) << 16 }],
  ]);
  return Buffer.from(
    zipSync(Object.fromEntries(entries) as Parameters<typeof zipSync>[0], { mtime: ZIP_TIME, level: 1 }),
  );
}

function tarEntry(kind: string, name: string, mode: number, seconds: number, content: Buffer): Buffer[] {
  const header = Buffer.alloc(BLOCK);
  const octal = (value: number, at: number, digits: number): number =>
    header.write(value.toString(8).padStart(digits, "0").slice(-digits), at);
  header.write(name, 0, 100);
  octal(mode, 100, 7);
  octal(0, 108, 7);
  octal(0, 116, 7);
  octal(content.length, 124, 11);
  octal(seconds, 136, 11);
  header.write(`        ${kind}`, 148);
  header.write("ustar\x0000", 257);
  octal(
    header.reduce((sum, byte) => sum + byte, 0),
    148,
    7,
  );
  return [header, content, Buffer.alloc(-content.length & (BLOCK - 1))];
}

/** A pax record begins with its own length. */
function paxRecord(key: string, value: string): string {
  const rest = Buffer.byteLength(` ${key}=${value}\n`);
  return `${rest + String(rest + String(rest).length).length} ${key}=${value}\n`;
}

export function tarballOf(files: readonly ArchivedFile[], seconds: number): Buffer {
  const blocks = files.flatMap(({ path, content, mode }) => {
    const isLink = mode === MODE.link;
    const records =
      (Buffer.byteLength(path) > 100 ? paxRecord("path", path) : "") +
      (isLink ? paxRecord("linkpath", content.toString()) : "");
    return [
      ...(records ? tarEntry("x", "pax_header", 0o644, seconds, Buffer.from(records)) : []),
      ...tarEntry(
        isLink ? "2" : "0",
        path,
        mode === MODE.file ? 0o664 : 0o775,
        seconds,
        isLink ? Buffer.alloc(0) : content,
      ),
    ];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(2 * BLOCK)]), { level: 1 });
}
