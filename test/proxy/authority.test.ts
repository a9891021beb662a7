import { execFile } from "node:child_process";
import { createPrivateKey, X509Certificate } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connect, createServer } from "node:tls";
import { promisify } from "node:util";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { type Leaf, loadAuthority } from "../../src/proxy/authority.js";
import { DAY_MS, permittedDomains } from "../../src/proxy/certificates.js";
import { listen, recordingLogger } from "./harness.js";

// Root can write to any folder, so a read-only one has to be played.
const disk = vi.hoisted(() => ({ readOnly: false }));
vi.mock("node:fs", async (original) => {
  const real = await original<typeof fs>();
  const writeFileSync: typeof fs.writeFileSync = (...args) => {
    if (disk.readOnly) throw Object.assign(new Error("read-only file system"), { code: "EROFS" });
    real.writeFileSync(...args);
  };
  return { ...real, writeFileSync };
});

let dir: string;
beforeEach(() => void (dir = fs.mkdtempSync(join(tmpdir(), "soundstage-ca-"))));
afterEach(() => {
  disk.readOnly = false;
  vi.useRealTimers();
  fs.rmSync(dir, { recursive: true });
});

const load = (domains = ["slack.com"]) => loadAuthority({ dir, domains, logger: recordingLogger().logger });
const stored = () => fs.readFileSync(join(dir, "ca.pem"), "utf8");

async function handshake(ca: string, leaf: Leaf, servername: string) {
  const port = await listen(createServer(leaf));
  const socket = connect({ host: "127.0.0.1", port, ca, servername });
  await once(socket, "secureConnect");
  socket.destroy();
}

test("the CA is made once, with a key that only its owner can read", async () => {
  const first = (await load()).certificate();
  expect((await load()).certificate()).toBe(first);
  expect(fs.readdirSync(dir).sort()).toEqual(["ca-key.pem", "ca.pem"]);
  expect(fs.statSync(join(dir, "ca-key.pem")).mode & 0o777).toBe(0o600);
});

test("processes that start together share one CA", async () => {
  const script = `
    const { loadAuthority } = await import(${JSON.stringify(new URL("../../dist/proxy/authority.js", import.meta.url))});
    await new Promise((go) => setTimeout(go, 500 - (Date.now() % 500)));
    process.stdout.write((await loadAuthority({ dir: process.argv[1], domains: ["slack.com"] })).certificate());`;
  const start = () => promisify(execFile)(process.execPath, ["--input-type=module", "-e", script, dir]);
  const results = await Promise.all([start(), start(), start(), start()]);
  expect(new Set(results.map(({ stdout }) => stdout))).toEqual(new Set([stored()]));
  const key = createPrivateKey(fs.readFileSync(join(dir, "ca-key.pem")));
  expect(new X509Certificate(stored()).checkPrivateKey(key)).toBe(true);
});

test("it can vouch for the simulated domains alone", async () => {
  const authority = await load();
  await handshake(authority.certificate(), authority.leaf("api.slack.com"), "api.slack.com");
  const forged = handshake(authority.certificate(), authority.leaf("example.com"), "example.com");
  await expect(forged).rejects.toThrow(/subtree|UNSPECIFIED/i);
});

test("serial numbers are positive and differ", async () => {
  const authority = await load();
  const serials = Array.from(
    { length: 20 },
    (_, n) => new X509Certificate(authority.leaf(`h${n}.slack.com`).cert).serialNumber,
  );
  expect(new Set(serials).size).toBe(20);
  for (const serial of serials) expect(serial).toMatch(/^[0-7]/);
});

test("a new domain reissues the certificate, and an old copy still serves the old domains", async () => {
  const old = (await load()).certificate();
  const grown = await load(["linear.app"]);
  expect(permittedDomains(new X509Certificate(stored()))).toEqual(["slack.com", "linear.app"]);
  await handshake(old, grown.leaf("slack.com"), "slack.com");
  await handshake(stored(), grown.leaf("api.linear.app"), "api.linear.app");
});

test("a running server renews its certificates before they expire", async () => {
  const authority = await load();
  const [before, leaf] = [new X509Certificate(stored()), authority.leaf("slack.com")];
  expect(authority.leaf("slack.com")).toBe(leaf);
  vi.setSystemTime(Date.parse(before.validTo) - 100 * DAY_MS);

  const renewedLeaf = new X509Certificate(authority.leaf("slack.com").cert);
  expect(Date.parse(renewedLeaf.validTo)).toBeGreaterThan(Date.now());
  const after = new X509Certificate(stored());
  expect(authority.certificate()).toBe(stored());
  expect(Date.parse(after.validTo)).toBeGreaterThan(Date.parse(before.validTo) + 365 * DAY_MS);
  expect(after.subject).toBe(before.subject);
  expect(after.publicKey.equals(before.publicKey)).toBe(true);
});

test("a read-only folder serves, even when a reissue is due", async () => {
  const first = (await load()).certificate();
  disk.readOnly = true;
  expect((await load()).certificate()).toBe(first);
  const grown = await load(["slack.com", "linear.app"]);
  await handshake(grown.certificate(), grown.leaf("linear.app"), "linear.app");
  expect(stored()).toBe(first);
});

test.each([
  ["a lost key", () => fs.rmSync(join(dir, "ca-key.pem")), "ca-key.pem is missing"],
  ["a damaged key", () => fs.writeFileSync(join(dir, "ca-key.pem"), "junk"), "Cannot use the CA folder"],
])("%s is reported, and the certificate is left alone", async (_, damage, message) => {
  const first = (await load()).certificate();
  damage();
  await expect(load()).rejects.toThrow(message);
  expect(stored()).toBe(first);
});
