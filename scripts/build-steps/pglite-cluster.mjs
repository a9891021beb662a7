// Saves an empty PGlite cluster into generated/pglite/. Loading it takes a third of the time of making one.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";

const output = new URL("../../generated/pglite/", import.meta.url);
const stamp = new URL("version", output);
const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.resolve("@electric-sql/pglite"))));

if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== version) {
  const { PGlite } = await import("@electric-sql/pglite");
  const pglite = await PGlite.create();
  const archive = await pglite.dumpDataDir("gzip");
  await pglite.close();
  mkdirSync(output, { recursive: true });
  writeFileSync(new URL("empty.tgz", output), Buffer.from(await archive.arrayBuffer()));
  writeFileSync(stamp, version);
}
