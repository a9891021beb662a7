import { serviceOfTables } from "../environments/seeds/files.js";
import { loadSeed } from "../environments/seeds/load.js";
import { type PackedSeed, packSeed } from "../environments/templates/packed-seed.js";
import { parseDocument, subdocument } from "../files/document.js";
import { createTemplateRequest } from "../protocol/templates.js";
import type { Registry } from "../services/registry.js";
import { parseBody } from "./validation.js";

export interface TemplateRequest {
  readonly name: string;
  readonly seed: PackedSeed;
}

/** Checks the body of a request to make a template. It needs no database, and may run on another thread. */
export async function readTemplateRequest(bytes: Buffer, registry: Registry): Promise<TemplateRequest> {
  const { name, service, description } = parseBody(createTemplateRequest, bytes);
  // Read again as a document, which knows lines, duplicate keys and the digits of unquoted numbers.
  const whole = await parseDocument("body", bytes);
  const document = subdocument(whole, ["seed"], (whole.value as { seed: unknown }).seed);
  const seed = loadSeed(
    document,
    service === undefined ? serviceOfTables(document, registry) : registry.require(service),
  );
  return { name, seed: packSeed({ ...seed, description: description ?? seed.description }) };
}
