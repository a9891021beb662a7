import { createHash } from "node:crypto";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { builtFile } from "./assets.js";

const hashOf = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** Base64 has no character that means anything to HTML, so nothing that an agent wrote can end the element. */
export async function part(id: string, value: unknown): Promise<string> {
  const packed = await promisify(gzip)(JSON.stringify(value));
  return `<script type="application/gzip" id="${id}">${packed.toString("base64")}</script>\n`;
}

/** A page around `parts` that may run its own script and nothing else, and may load nothing at all. */
export async function* page(parts: AsyncIterable<string>): AsyncGenerator<string> {
  const [script, style, icon] = await Promise.all([
    builtFile("report.js"),
    builtFile("report.css"),
    builtFile("icon.svg"),
  ]);
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  yield `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Soundstage report</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(icon)}">
<style>${style}</style>
</head>
<body>
<noscript>This report needs JavaScript.</noscript>
<div id="app"></div>
`;
  yield* parts;
  yield `<script>${script}</script>\n</body>\n</html>\n`;
}
