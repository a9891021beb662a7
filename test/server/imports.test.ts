// Large seeds are checked on another thread, wherever they come from.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { loadSeed } from "../../src/environments/seeds/load.js";
import { packSeed } from "../../src/environments/templates/packed-seed.js";
import { documentOf } from "../../src/files/document.js";
import { Imports } from "../../src/server/imports.js";
import { builtIn } from "../../src/services/registry.js";
import { roster } from "../../src/tasks/companies/roster.js";
import { findCompanyService, seedOf, templateName } from "../../src/tasks/services/index.js";
import { temporaryFolder } from "../support/process.js";

function newImports() {
  const imports = new Imports(builtIn, []);
  onTestFinished(() => imports.close());
  return imports;
}

test("a large seed file gives the same template as a small one, and the same refusal", async () => {
  const [imports, folder] = [newImports(), temporaryFolder()];
  const load = (text: string, padding: number) => {
    const path = join(folder, "box_mine.yaml");
    writeFileSync(path, `${text}\n#${"x".repeat(padding)}\n`);
    return imports.loadFile(path, [folder]).catch(({ status, message }) => [status, message]);
  };
  const seed = readFileSync(new URL("../../seeds/box_default.yaml", import.meta.url), "utf8");
  const [small, large] = [await load(seed, 0), await load(seed, 300_000)];
  expect((small as any).contents.size).toBeGreaterThan(0);
  expect(large).toEqual(small);

  const refusal = await load("box_fils: []", 0);
  expect(refusal).toEqual([400, expect.stringContaining("box_fils")]);
  expect(await load("box_fils: []", 300_000)).toEqual(refusal);
});

test("a company's template is the one that its seed gives, and other names give none", async () => {
  const [imports, company] = [newImports(), roster()[0]!];
  const name = templateName("github", company);
  const seed = loadSeed(documentOf(name, seedOf(findCompanyService("github")!, company)), builtIn.get("github"));
  expect(await imports.make(name)).toEqual(packSeed(seed));
  expect([await imports.make(`${name}x`), await imports.make("github_other")]).toEqual([undefined, undefined]);
});
