import { createReadStream, existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { messageOf, Refusal } from "../../errors.js";
import { type Episode, readEpisode } from "./episode.js";
import { RESULTS } from "./file-names.js";

/** The results file that `path` is, or holds. */
export function resultsFile(path: string): string {
  const file = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? join(path, RESULTS) : path;
  if (existsSync(file)) return file;
  throw new Refusal(404, `${file}: no such file; expected a folder that "soundstage eval" wrote`);
}

/** The episodes of a result folder, or of a results file. A last line that was cut short by a crash is skipped. */
export async function* savedEpisodes(path: string): AsyncGenerator<Episode> {
  const file = resultsFile(path);
  const input = createReadStream(file, "utf8");
  let number = 0;
  let unparsed: Refusal | undefined;
  try {
    for await (const line of createInterface({ input, crlfDelay: Infinity })) {
      number += 1;
      if (line.trim() === "") continue;
      if (unparsed) throw unparsed;
      try {
        yield readEpisode(JSON.parse(line), `${file}:${number}`);
      } catch (error) {
        if (!(error instanceof SyntaxError)) throw error;
        unparsed = new Refusal(400, `${file}:${number}: is not JSON: ${messageOf(error)}`);
        if (!line.startsWith('{"format"'.slice(0, line.length))) throw unparsed;
      }
    }
  } finally {
    input.destroy();
  }
}
