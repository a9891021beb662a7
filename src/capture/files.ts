import { readFileSync } from "node:fs";
import { assetPath } from "./assets.js";
import type { CaptureDocument, CaptureFile } from "../protocol/capture.js";
import { javaTrustStore, pemBundle, SYSTEM_BUNDLES } from "./trust.js";

export const BUNDLE_FILE = "bundle.pem";
export const JAVA_STORE_FILE = "truststore.jks";

/** These replace a runtime's roots. */
export const BUNDLE_VARIABLES = [
  "SSL_CERT_FILE",
  "REQUESTS_CA_BUNDLE",
  "CURL_CA_BUNDLE",
  "GIT_SSL_CAINFO",
  "HTTPLIB2_CA_CERTS",
];
/** These add to them. */
export const EXTRA_ROOT_VARIABLES = ["NODE_EXTRA_CA_CERTS", "DENO_CERT"];

const CERTIFICATE = "-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----";

const text = (path: string, content: string, include: string[] = []): CaptureFile => ({
  path,
  encoding: "utf8",
  content,
  include,
});

/** What the machine already trusts is kept, such as a company's own root. */
const roots = (path: string, content: string, variables: string[], paths: readonly string[] = []): CaptureFile => ({
  ...text(path, content, [...variables.map((name) => `$${name}`), ...paths]),
  only: CERTIFICATE,
});

/** The same for every environment of a server. */
export function captureFiles(certificate: string): CaptureFile[] {
  const bundle = `{{dir}}/${BUNDLE_FILE}`;
  const wgetSettings = `use_proxy = on\nhttps_proxy = {{proxyUrl}}\nca_certificate = ${bundle}\n`;
  return [
    text("ca.pem", certificate),
    roots("extra-roots.pem", certificate, EXTRA_ROOT_VARIABLES),
    roots(BUNDLE_FILE, pemBundle(certificate), BUNDLE_VARIABLES, SYSTEM_BUNDLES),
    { ...text(JAVA_STORE_FILE, javaTrustStore(certificate).toString("base64")), encoding: "base64" },
    text("node-preload.cjs", readFileSync(assetPath("node-preload.cjs"), "utf8")),
    text("python/sitecustomize.py", readFileSync(assetPath("sitecustomize.py"), "utf8")),
    text("php/soundstage.ini", `curl.cainfo = "${bundle}"\nopenssl.cafile = "${bundle}"\n`),
    text("wgetrc", wgetSettings, ["$HOME/.wgetrc", "$WGETRC"]),
  ];
}

/** What the preloads, and `soundstage mcp`, know of the environment. */
export interface CaptureSettings {
  readonly domains: readonly string[];
  readonly hosts: readonly string[];
  /** Those that the environment holds. `url` is where the root of a service's direct URL leads. */
  readonly services: readonly { readonly name: string; readonly title: string; readonly url: string }[];
}

export function settingsFile(settings: CaptureSettings): CaptureFile {
  const proxy = { proxyUrl: "{{proxyUrl}}", relayHost: "{{relayHost}}", relayPort: "{{relayPort}}" };
  return text("settings.json", `${JSON.stringify({ ...settings, ...proxy })}\n`);
}

/** Reads them back from a document. The proxy's and the relay's addresses are still placeholders. */
export function settingsOf({ files }: Pick<CaptureDocument, "files">): CaptureSettings {
  return JSON.parse(files.find(({ path }) => path === "settings.json")!.content) as CaptureSettings;
}
