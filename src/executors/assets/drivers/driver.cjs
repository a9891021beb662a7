// Runs the files of code that standard input names. See executors/session.ts.
// They run as in a browser's console, where `await` works at the top and a name may be declared again.
"use strict";

const { readFileSync } = require("node:fs");
const { request } = require("node:http");
const { Session } = require("node:inspector");
const { join } = require("node:path");
const { createInterface } = require("node:readline");
const { text } = require("node:stream/consumers");
const { inspect, promisify } = require("node:util");

/** Node's status for a top-level `await` that nothing will ever settle. */
const UNSETTLED = 13;
/** Stack frames that say how the code was run, not where it failed. */
const PLUMBING = /^\s+at .*(node:inspector|node:internal\/(util|process)|new Promise \(<anonymous>).*[^{]$/;

async function callHost(name, ...args) {
  const socketPath = join(__dirname, "tools.sock");
  const options = { socketPath, path: `/${name}`, method: "POST", headers: { "content-type": "application/json" } };
  const response = await new Promise((resolve, reject) => {
    request({ ...options, agent: false }, resolve)
      .on("error", reject)
      .end(JSON.stringify(args));
  });
  const body = await text(response);
  if (response.statusCode !== 200) throw new Error(body);
  return JSON.parse(body);
}

function report(error) {
  const lines = inspect(error).split("\n");
  const ours = (line) => line.includes(__filename) || PLUMBING.test(line);
  process.stderr.write(`${lines.filter((line) => !ours(line)).join("\n")}\n`);
}

async function run(post, file) {
  const expression = `${readFileSync(join(__dirname, file), "utf8")}\n//# sourceURL=${file}`;
  const { exceptionDetails } = await post("Runtime.evaluate", { expression, replMode: true });
  if (!exceptionDetails) return 0;
  const { objectId, value } = exceptionDetails.exception;
  if (!objectId) report(value);
  else await post("Runtime.callFunctionOn", { objectId, functionDeclaration: "function(){__report(this)}" });
  return 1;
}

/** `load` imports a module as a file in the workspace would. */
module.exports = async function main(mode, load) {
  const session = new Session();
  session.connect();
  // An image may have Node 18, which lacks node:inspector/promises.
  const post = promisify(session.post).bind(session);
  Object.defineProperties(globalThis, { __import: { value: load }, __report: { value: report } });
  for (const name of readFileSync(join(__dirname, "tools.txt"), "utf8").split("\n").filter(Boolean)) {
    globalThis[name] = callHost.bind(null, name);
  }
  const [out, err] = [process.stdout, process.stderr].map((stream) => stream.write.bind(stream));
  let failedLate = false;
  if (mode === "stateful") process.on("uncaughtException", (error) => ((failedLate = true), report(error)));

  for await (const line of createInterface(process.stdin)) {
    const [mark, file] = line.split(" ");
    if (mode !== "stateful") {
      const unsettled = () => (process.exitCode ??= UNSETTLED);
      process.once("beforeExit", unsettled);
      if (await run(post, file)) process.exit(1);
      return void process.off("beforeExit", unsettled);
    }
    const status = await run(post, file);
    // A rejection that nothing handles is noticed a turn later.
    await new Promise(setImmediate);
    out(`${mark}${status || Number(failedLate)}\n`);
    err(`${mark}\n`);
    failedLate = false;
  }
  process.exit();
};
