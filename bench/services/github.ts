import { execFile, execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { initEnv, manage } from "../episode.js";
import { send } from "../http.js";
import { startServer } from "../processes.js";
import { compareTimes } from "../report.js";
import type { Measure, Scenario } from "../scenario.js";
import { interleave, timed } from "../statistics.js";

const API = "/repos/puffinway/api";
const FILES = 2000;

export const scenario: Scenario = {
  service: "github",
  host: "api.github.com",
  async act(client) {
    await send(client, "GET", `${API}/issues`);
    await send(client, "GET", `${API}/issues/2210/comments`);
    await send(client, "GET", `${API}/contents/src/limits.js`);
    await send(client, "POST", `${API}/issues/2210/comments`, { body: "Hello" });
    await send(client, "POST", `${API}/issues/2210/labels`, { labels: ["bug"] });
  },
  assertions: [
    { diff_type: "added", entity: "comments", where: { body: "Hello" }, expected_count: 1 },
    {
      diff_type: "changed",
      entity: "issues",
      expected_changes: { labels: { to: { same_items: ["bug"] } } },
      expected_count: 1,
    },
  ],
};

/** For `git fast-import`: one commit of files of about 3 KB, twenty to a folder. */
function history(): string {
  const files = Array.from({ length: FILES }, (_, index) => {
    const word = (line: number): string => createHash("sha1").update(`${index} ${line}`).digest("hex").slice(0, 12);
    const text = Array.from(
      { length: 60 },
      (_line, line) => `export const value${line} = lookUp("${word(line)}");\n`,
    ).join("");
    return `M 100644 inline src/part${index % 100}/file${index}.js\ndata ${text.length}\n${text}\n`;
  });
  return `commit refs/heads/main\ncommitter Ada <ada@bench.example> 1700000000 +0000\ndata 5\nStart\n${files.join("")}`;
}

/** Runs `git http-backend` as a CGI program. It has no TLS and no proxy, which is to its advantage. */
async function serveBackend(root: string, env: NodeJS.ProcessEnv): Promise<Server> {
  const server = createServer((request, response) => {
    const { pathname, search } = new URL(request.url!, "http://localhost");
    const {
      "content-type": CONTENT_TYPE,
      "content-encoding": HTTP_CONTENT_ENCODING,
      "git-protocol": protocol,
    } = request.headers;
    const cgi = {
      REQUEST_METHOD: request.method,
      PATH_INFO: pathname,
      QUERY_STRING: search.slice(1),
      CONTENT_TYPE,
      HTTP_CONTENT_ENCODING,
    };
    const backend = spawn("git", ["http-backend"], {
      env: {
        ...env,
        ...cgi,
        GIT_PROTOCOL: protocol as string | undefined,
        GIT_PROJECT_ROOT: root,
        GIT_HTTP_EXPORT_ALL: "1",
      },
    });
    request.pipe(backend.stdin);
    let head = Buffer.alloc(0);
    backend.stdout.on("data", function readHead(chunk: Buffer) {
      head = Buffer.concat([head, chunk]);
      const end = head.indexOf("\r\n\r\n");
      if (end < 0) return;
      response.writeHead(
        200,
        head
          .toString("latin1", 0, end)
          .split("\r\n")
          .flatMap((line) => line.split(": ", 2)),
      );
      response.write(head.subarray(end + 4));
      backend.stdout.off("data", readHead).pipe(response);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

export const measure: Measure = async (scale) => {
  const folder = mkdtempSync(join(tmpdir(), "soundstage-bench-"));
  const env = { PATH: process.env.PATH, HOME: folder, GIT_CONFIG_NOSYSTEM: "1" };
  const origin = join(folder, "app.git");
  const git = (input: string, ...command: string[]): Buffer =>
    execFileSync("git", ["-C", origin, ...command], { env, input, maxBuffer: 1 << 28 });
  execFileSync("git", ["init", "-q", "--bare", "-b", "main", origin], { env });
  git(history(), "fast-import", "--quiet");
  git("", "gc", "-q");
  const sha = git("", "rev-parse", "main").toString().trim();
  const pack = { base64: git("main\n", "pack-objects", "--revs", "--stdout", "-q").toString("base64") };

  const [server, backend] = [await startServer("soundstage", "durable"), await serveBackend(folder, env)];
  const seed = {
    users: [{ login: "ada" }],
    repositories: [{ full_name: "ada/app", pack }],
    branches: [{ repo: "app", name: "main", sha }],
  };
  await manage(server, "/templates", { service: "github", name: "github_large", seed });
  const { proxyUrl } = await initEnv(server, "github_large");
  writeFileSync(join(folder, "ca.pem"), server.certificate);
  const remotes = [
    [
      "-c",
      `http.proxy=${proxyUrl}`,
      "-c",
      "http.proxyAuthMethod=basic",
      "-c",
      `http.sslCAInfo=${join(folder, "ca.pem")}`,
      "clone",
      "https://github.com/ada/app.git",
    ],
    ["clone", `http://127.0.0.1:${(backend.address() as AddressInfo).port}/app.git`],
  ];
  for (const [name, flags] of Object.entries({ Clone: [], "Bare clone": ["--bare"] })) {
    const clones = remotes.map((remote) => async () => {
      const target = join(folder, "clone");
      const time = await timed(() => promisify(execFile)("git", [...remote, "-q", ...flags, target], { env }));
      rmSync(target, { recursive: true });
      return time;
    });
    await interleave(2, clones);
    const [ours, theirs] = await interleave(Math.ceil(15 * scale), clones);
    compareTimes(`${name} of 2,000 files, github; git http-backend`, ours!, theirs!, { atMost: 3 });
  }
  backend.close();
  await server.stop();
  rmSync(folder, { recursive: true });
};
