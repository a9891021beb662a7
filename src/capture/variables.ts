import { escapePattern } from "../escape-pattern.js";
import { LOCAL_HOSTS } from "../net/host-patterns.js";
import type { CaptureVariable } from "../protocol/capture.js";
import { BUNDLE_FILE, BUNDLE_VARIABLES, EXTRA_ROOT_VARIABLES, JAVA_STORE_FILE } from "./files.js";

/** Our own settings, which hold the management key and the way to the assertions, and rival proxy settings. */
export const REMOVED_VARIABLES =
  "^((SOUNDSTAGE|AGENT_DIFF)_.*|DATABASE_URL|ALL_PROXY|all_proxy|npm_config_(https?_|no_?)?proxy|NPM_CONFIG_(HTTPS?_|NO_?)?PROXY)$";

/** Matches an entry of NO_PROXY that some client would take to cover a simulated host. */
function bypassPattern(domains: readonly string[]): string {
  // Some clients compare bare suffixes, so "com" and even "e.com" cover example.com.
  const suffixes = new Set(domains.flatMap((domain) => [...domain].map((_, start) => domain.slice(start))));
  const names = [...suffixes, ...domains.map((domain) => `*.${domain}`)].map(escapePattern).join("|");
  return `^(https?://)?[*.]*(${names.replaceAll("\\*", ".*")})?[.]*(:[0-9]+)?$|[*]$|/0$`;
}

const joined = (name: string, separator: string, ...parts: CaptureVariable["parts"]): CaptureVariable => ({
  name,
  parts,
  separator,
});
const each = (names: string[], value: string): CaptureVariable[] => names.map((name) => joined(name, "", value));

// Java's clients cannot send a proxy credential, so they go to the relay, which adds it.
const JAVA_OPTIONS = [
  ...["https", "http"].map((scheme) => `-D${scheme}.proxyHost={{relayHost}} -D${scheme}.proxyPort={{relayPort}}`),
  `"-Djavax.net.ssl.trustStore={{dir}}/${JAVA_STORE_FILE}"`,
  "-Djavax.net.ssl.trustStoreType=JKS -Djavax.net.ssl.trustStorePassword=changeit",
].join(" ");

export function captureVariables(domains: readonly string[]): CaptureVariable[] {
  const noProxyNames = ["NO_PROXY", "no_proxy"];
  const exempt = noProxyNames.map((inherit) => ({ inherit, drop: bypassPattern(domains) }));
  return [
    // Clients disagree on which case wins, and Ruby reads http_proxy for HTTPS too.
    ...each(["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"], "{{proxyUrl}}"),
    ...noProxyNames.map((name) => joined(name, ",", LOCAL_HOSTS.join(","), ...exempt)),
    ...each(BUNDLE_VARIABLES, `{{dir}}/${BUNDLE_FILE}`),
    ...each(EXTRA_ROOT_VARIABLES, "{{dir}}/extra-roots.pem"),
    // First, so that the user's own preloads are captured too.
    joined("NODE_OPTIONS", " ", '--require "{{dir}}/node-preload.cjs"', { inherit: "NODE_OPTIONS" }),
    joined("PYTHONPATH", "{{pathSeparator}}", "{{dir}}/python", { inherit: "PYTHONPATH" }),
    // Last, since the last value of a property wins.
    joined("JAVA_TOOL_OPTIONS", " ", { inherit: "JAVA_TOOL_OPTIONS" }, JAVA_OPTIONS),
    // To PHP, an empty first entry stands for its own folder.
    joined("PHP_INI_SCAN_DIR", "", { inherit: "PHP_INI_SCAN_DIR" }, "{{pathSeparator}}{{dir}}/php"),
    ...each(["WGETRC"], "{{dir}}/wgetrc"),
  ];
}
