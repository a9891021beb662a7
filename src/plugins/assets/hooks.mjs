// Module hooks by which a plug-in needs no install step and no build.
import { readFile } from "node:fs/promises";

let kitUrl;

export function initialize(data) {
  kitUrl = data.kitUrl;
}

const isTypeScript = (url) => /^file:.*\.m?ts$/.test(url ?? "") && !url.includes("/node_modules/");

export async function resolve(specifier, context, next) {
  // Always the running server's own copy, whose errors and replies it can recognise.
  if (specifier === "soundstage/plugin") return { url: kitUrl, shortCircuit: true };
  try {
    return await next(specifier, context);
  } catch (error) {
    // TypeScript has "./tables.ts" imported as "./tables.js".
    if (!isTypeScript(context.parentURL) || !/^\..*\.m?js$/.test(specifier)) throw error;
    return next(specifier.replace(/js$/, "ts"), context);
  }
}

export async function load(url, context, next) {
  if (!isTypeScript(url)) return next(url, context);
  const { transform } = await import("sucrase");
  const options = { transforms: ["typescript"], disableESTransforms: true, filePath: url };
  return {
    format: "module",
    source: transform(await readFile(new URL(url), "utf8"), options).code,
    shortCircuit: true,
  };
}
