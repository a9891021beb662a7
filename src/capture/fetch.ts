import { StartupError } from "../errors.js";
import { type CaptureDocument, captureDocument } from "../protocol/capture.js";
import { isCredential, ownCapture } from "./credential.js";

/** What is needed of the SDK's client. */
interface Client {
  readonly baseUrl: string;
  readonly transport: { get(path: string): Promise<unknown> };
}

/** The document is checked, since its files are written to disk and it may come from another release. */
export async function fetchCapture(client: Client, environmentId: string): Promise<CaptureDocument> {
  const parsed = captureDocument.safeParse(
    await (isCredential(environmentId)
      ? ownCapture(environmentId)
      : client.transport.get(`/env/${encodeURIComponent(environmentId)}/capture`)),
  );
  if (parsed.success) return parsed.data;
  throw new StartupError(
    `This release cannot read the capture settings of ${client.baseUrl}. Use the server's release.`,
  );
}
