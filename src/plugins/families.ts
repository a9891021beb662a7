import { z } from "zod";
import { pathText } from "../files/document.js";
import type { Family } from "../tasks/family.js";

const familyShape = z.object({
  name: z.string().regex(/^[a-z][a-z0-9-]{0,59}$/, "must be small letters, digits and hyphens"),
  summary: z.string(),
  services: z.array(z.string()).min(1),
  templates: z.record(z.string(), z.string()).optional(),
  heldOut: z.boolean().optional(),
  twins: z.boolean().optional(),
  build: z.custom((value) => typeof value === "function", "must be a function"),
});

/** What is wrong with the families that a plug-in exports. `earlier` are those of other plug-ins. */
export async function familyProblems(exported: readonly unknown[], earlier: readonly Family[]): Promise<string[]> {
  const { error } = z.array(familyShape).safeParse(exported);
  if (error)
    return error.issues.map(({ path, message }) => `${pathText(["families", ...(path as string[])])}: ${message}`);
  if (exported.length === 0) return [];
  const [{ FAMILIES }, { findCompanyService }] = await Promise.all([
    import("../tasks/families/index.js"),
    import("../tasks/services/index.js"),
  ]);
  const names = [...FAMILIES, ...earlier].map(({ name }) => name);
  return (exported as Family[]).flatMap(({ name, services, templates = {} }) => {
    const isTaken = names.includes(name);
    names.push(name);
    const unwritten = services.filter((service) => !findCompanyService(service) && !templates[service]);
    return [
      ...(isTaken ? [`the family name ${name} is taken`] : []),
      ...unwritten.map((service) => `the family ${name} must name its template of ${service} in \`templates\``),
    ];
  });
}
