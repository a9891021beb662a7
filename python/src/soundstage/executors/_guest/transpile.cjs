// Reads TypeScript and writes JavaScript. The arguments are places from which sucrase may be found.
const { readFileSync } = require("node:fs");
const { createRequire, stripTypeScriptTypes } = require("node:module");

const BAD_CODE = 10;
const NO_TRANSPILER = 11;

function findTranspiler() {
  for (const place of process.argv.slice(2)) {
    try {
      const { transform } = createRequire(place)("sucrase");
      return (code) => transform(code, { transforms: ["typescript"], disableESTransforms: true }).code;
    } catch {
      // The next place may have it.
    }
  }
  return stripTypeScriptTypes ?? process.exit(NO_TRANSPILER);
}

const transpile = findTranspiler();
try {
  process.stdout.write(transpile(readFileSync(0, "utf8")));
} catch (error) {
  process.stdout.write(`SyntaxError: ${error.message}`);
  process.exitCode = BAD_CODE;
}
