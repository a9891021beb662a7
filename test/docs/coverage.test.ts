import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { currentPage, pageOf } from "../../scripts/coverage.mjs";
import { services } from "../../src/services/registry.js";

test.each([...services].map((service) => [service.name, service] as const))(
  "the coverage of %s is current",
  async (_, service) => {
    const cure = "run `npm run build && node scripts/coverage.mjs`";
    expect(readFileSync(pageOf(service), "utf8"), cure).toBe(await currentPage(service));
  },
);
