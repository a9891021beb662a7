import type { Soundstage } from "../client/soundstage.js";
import { StartupError } from "../errors.js";
import { type CaptureDocument, captureDocument } from "./document.js";

/** The document is checked, since its files are written to disk and it may come from another release. */
export async function fetchCapture(client: Soundstage, environmentId: string): Promise<CaptureDocument> {
  const parsed = captureDocument.safeParse(
    await client.transport.get(`/env/${encodeURIComponent(environmentId)}/capture`),
  );
  if (parsed.success) return parsed.data;
  throw new StartupError(
    `This release cannot read the capture settings of ${client.baseUrl}. Use the server's release.`,
  );
}
