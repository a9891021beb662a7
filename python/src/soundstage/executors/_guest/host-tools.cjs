// The host's functions: `await name(argument)`.
const { readFileSync } = require("node:fs");
const { request } = require("node:http");
const { join } = require("node:path");

function call(name, args) {
  const headers = { "content-type": "application/json" };
  const options = { socketPath: join(__dirname, "host-tools.sock"), method: "POST", path: `/${name}`, headers };
  return new Promise((resolve, reject) => {
    request(options, async (response) => {
      let text = "";
      for await (const piece of response.setEncoding("utf8")) text += piece;
      if (response.statusCode === 200) resolve(JSON.parse(text));
      else reject(new Error(text));
    })
      .on("error", reject)
      .end(JSON.stringify({ args }));
  });
}

for (const name of readFileSync(join(__dirname, "host-tools.txt"), "utf8").split("\n")) {
  globalThis[name] = (...args) => call(name, args);
}
