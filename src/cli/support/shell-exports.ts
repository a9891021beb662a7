import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { applyCapture } from "../../capture/apply.js";
import type { CaptureDocument } from "../../protocol/capture.js";
import { quote } from "../../capture/shell.js";
import type { Soundstage } from "../../client/soundstage.js";
import { targetOfUrl } from "../../net/target.js";

/**
 * `export` lines that capture a shell's commands. The files that they name are left in a temporary folder. Nothing
 * is unset, so the shell keeps the management key: it is the operator's, not an agent's.
 */
export async function exportLines(client: Soundstage, environmentId: string): Promise<string> {
  const document = await client.transport.get<CaptureDocument>(`/env/${encodeURIComponent(environmentId)}/capture`);
  const { proxyUrl } = document;
  const dir = await mkdtemp(join(tmpdir(), "soundstage-shell-"));
  // A shell opens no relay, so a client that cannot send the credential meets the proxy's refusal.
  const relay = targetOfUrl(new URL(proxyUrl))!;
  const variables = await applyCapture(document, { dir, proxyUrl, relay, inherited: process.env });
  const changed = Object.entries(variables).filter(
    ([name, value]) => value !== process.env[name] && /^\w+$/.test(name),
  );
  return [["SOUNDSTAGE_ENVIRONMENT_ID", environmentId] as const, ...changed]
    .map(([name, value]) => `export ${name}=${quote(value)}\n`)
    .join("");
}
