import { builtFile } from "../report/assets.js";
import type { WireResponse } from "../services/contract.js";

/** By path: the file's name and its type. */
const FILES = new Map<string, readonly [string, string]>([
  ["/", ["index.html", "text/html"]],
  ["/inspector/inspector.js", ["inspector.js", "text/javascript"]],
  ["/inspector/inspector.css", ["inspector.css", "text/css"]],
  ["/inspector/icon.svg", ["icon.svg", "image/svg+xml"]],
]);

// The page shows what agents wrote, so it may run only its own script and reach only this server.
const POLICY = [
  "default-src 'none'",
  ...["script-src", "style-src", "img-src", "connect-src"].map((directive) => `${directive} 'self'`),
  ...["base-uri", "form-action", "frame-ancestors"].map((directive) => `${directive} 'none'`),
  "require-trusted-types-for 'script'",
].join("; ");

/** The inspector's file at a URL's path, if it has one. */
export async function inspectorFile(path: string): Promise<WireResponse | undefined> {
  const file = FILES.get(path);
  if (!file) return undefined;
  const [name, type] = file;
  const headers = {
    "content-type": `${type}; charset=utf-8`,
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",
  };
  return { status: 200, headers, body: await builtFile(name) };
}
