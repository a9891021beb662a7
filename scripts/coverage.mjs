// Fills in the coverage section of each service's page, from the built code: `node scripts/coverage.mjs [service...]`.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { format, resolveConfig } from "prettier";

const SECTION = /(<!-- coverage -->\n)[\s\S]*(<!-- end of coverage -->)/;

export const pageOf = ({ name }) => fileURLToPath(new URL(`../docs/services/${name}.md`, import.meta.url));

/** The service's page as it should be. */
export async function currentPage(service) {
  const [filepath, text] = [pageOf(service), await service.coverage()];
  const page = readFileSync(filepath, "utf8");
  if (!SECTION.test(page)) throw new Error(`${filepath} lacks <!-- coverage --> and <!-- end of coverage -->`);
  const filled = page.replace(SECTION, (_section, start, end) => `${start}\n${text}\n\n${end}`);
  return format(filled, { ...(await resolveConfig(filepath)), filepath });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { services } = await import("../dist/services/registry.js");
  const wanted = process.argv.slice(2);
  for (const service of services) {
    if (!service.coverage || (wanted.length > 0 && !wanted.includes(service.name))) continue;
    writeFileSync(pageOf(service), await currentPage(service));
  }
}
