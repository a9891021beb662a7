import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { dirname } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { openCapture } from "../../src/capture/capture.js";
import { describeCapture } from "../../src/capture/describe.js";
import { loopbackNetwork } from "../../src/capture/isolation/loopback.js";
import { launch, spawnIn } from "../../src/capture/launch.js";
import { testProxy } from "../proxy/harness.js";
import { finished, lacksNamespaces } from "../support/namespace.js";
import { folderWith, WAIT } from "./support.js";
import { services } from "../../src/services/registry.js";

async function newDocument() {
  const { port, ca } = await testProxy();
  return describeCapture({
    proxyUrl: `http://agent:key-a@127.0.0.1:${port}`,
    certificate: ca,
    services,
    held: [],
    seedTokens: [],
  });
}

function isRunning(pid: string) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

for (const isolate of [false, true]) {
  describe.skipIf(isolate && lacksNamespaces())(isolate ? "isolated" : "not isolated", () => {
    const start = async (script: string, options = {}) =>
      launch(await newDocument(), ["sh", "-c", script], { isolate, stdio: "pipe", ...options });

    test("input, folder, added variables and exit status pass through", async () => {
      const cwd = folderWith({ note: "here" });
      const variables = { SOUNDSTAGE_PROMPT: "do it" };
      const { child, exited } = await start('cat - note; echo " $SOUNDSTAGE_PROMPT $(id -u)"; exit 7', {
        cwd,
        variables,
      });
      expect((await finished(child, "input ")).stdout).toBe(`input here do it ${process.getuid!()}\n`);
      expect(await exited).toEqual({ status: 7, signal: null, aborted: false });
    });

    test("a command that cannot start rejects", async () => {
      const [document, cwd] = [await newDocument(), folderWith({ plain: "" })];
      await expect(launch(document, ["no-such-program"], { isolate })).rejects.toMatchObject({ code: "ENOENT" });
      await expect(launch(document, ["./plain"], { isolate, cwd })).rejects.toMatchObject({ code: "EACCES" });
    });

    test.runIf(process.platform === "linux")("an abort kills the whole tree", async () => {
      const abort = new AbortController();
      const script = "sleep 600 & a=$!; setsid sleep 600 & b=$!; c=$(sleep 600 >&- & echo $!); echo $a $b $c; wait";
      const { child, exited } = await start(script, { signal: abort.signal });
      const pids = String(await once(child.stdout!, "data"))
        .trim()
        .split(" ");
      expect(pids.map(isRunning)).toEqual([true, true, true]);
      abort.abort();
      expect(await exited).toEqual({ status: 137, signal: "SIGKILL", aborted: true });
      await vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]), WAIT);
    });

    test.runIf(process.platform === "linux")("with a signal, nothing is left running after an exit", async () => {
      const { child, exited } = await start("sleep 600 & echo $!", { signal: new AbortController().signal });
      const pid = (await finished(child)).stdout.trim();
      expect(await exited).toMatchObject({ status: 0, aborted: false });
      await vi.waitFor(() => expect(isRunning(pid)).toBe(false), WAIT);
    });
  });
}

test.skipIf(lacksNamespaces())("a Node client is told when the proxy refuses it", async () => {
  const document = await newDocument();
  const capture = await openCapture({ ...document, proxyUrl: document.proxyUrl.replace("key-a", "stale") });
  const network = await loopbackNetwork([Number(new URL(document.proxyUrl).port)]);
  onTestFinished(async () => void (await Promise.all([capture.close(), network.close()])));
  const script = 'fetch("https://slack.com/").catch((error) => console.log(error.cause.message))';
  const { child } = await spawnIn({ ...capture, wrap: network.wrap }, [process.execPath, "-e", script], {
    stdio: "pipe",
  });
  expect((await finished(child)).stdout).toMatch(/refused slack.com:443: HTTP\/1.1 407/);
});

test("the files and the relay's port last as long as the command", async () => {
  const script = 'echo "$WGETRC $JAVA_TOOL_OPTIONS"; read -r _';
  const { child, exited } = await launch(await newDocument(), ["sh", "-c", script], { stdio: "pipe" });
  const printed = String(await once(child.stdout!, "data"));
  const [dir, port] = [dirname(printed.split(" ")[0]!), Number(printed.match(/proxyPort=(\d+)/)![1])];

  const socket = connect(port, "127.0.0.1").on("error", () => {});
  socket.write("GET http://slack.com/ HTTP/1.1\r\nHost: slack.com\r\n\r\n");
  let reply = "";
  socket.on("data", (chunk) => (reply += chunk));
  await vi.waitFor(() => expect(reply).toContain('"environmentId":"a"'), WAIT);
  expect(existsSync(dir)).toBe(true);

  const closed = once(socket, "close");
  child.stdin!.end();
  await Promise.all([exited, closed]);
  expect(existsSync(dir)).toBe(false);
});
