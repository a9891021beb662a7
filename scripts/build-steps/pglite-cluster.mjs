// Saves an empty PGlite cluster into generated/pglite/. Loading it takes a third of the time of making one.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { unlessCurrent } from "../unless-current.mjs";

const manifest = new URL("../package.json", import.meta.resolve("@electric-sql/pglite"));

await unlessCurrent("generated/pglite", [fileURLToPath(manifest), fileURLToPath(import.meta.url)], async (output) => {
  const { PGlite } = await import("@electric-sql/pglite");
  const pglite = await PGlite.create();
  const archive = await pglite.dumpDataDir("gzip");
  await pglite.close();
  mkdirSync(output, { recursive: true });
  writeFileSync(join(output, "empty.tgz"), Buffer.from(await archive.arrayBuffer()));
});
