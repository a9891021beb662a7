import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { pathWithSoundstage, ROOT } from "../deploy/support.js";
import { inNamespace, lacksNamespaces } from "../support/namespace.js";
import { temporaryFolder } from "../support/process.js";
import { findProgram, lacks } from "../support/toolchains.js";
import { EXCEPTIONS } from "./exceptions.js";
import { type Block, PAGES, parsePage, readPage } from "./pages.js";
import { type Setup, SETUPS } from "./setups.js";

const PRELUDE = `set -eEo pipefail
trap 'echo "This failed: $BASH_COMMAND" >&2' ERR
trap 'kill $(jobs -p) 2>/dev/null || true; wait' EXIT
until_ready() { until curl -s -o /dev/null http://127.0.0.1:8000/api/platform/ready; do kill -0 $!; sleep 0.2; done; }`;

/** Whatever a page leaves running ends with it. */
const OWN_PROCESSES = ["unshare", "--map-current-user", "--pid", "--ipc", "--kill-child", "--mount-proc"];

const quote = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;

function shellOf({ text, saveAs }: Block) {
  if (saveAs) return `mkdir -p ${quote(dirname(saveAs))}\nprintf '%s\\n' ${quote(text)} >${quote(saveAs)}`;
  // A reader would give a server a terminal of its own.
  return text.replace(/^((?:npx )?soundstage serve\b[^&#\n]*)(#.*)?$/gm, "$1 & until_ready");
}

function runnableBlocks(page: string) {
  const exceptions = EXCEPTIONS.filter((exception) => exception.page === page);
  const runs = (line: string) => !exceptions.some((exception) => exception.line?.test(line));
  return readPage(page)
    .blocks.filter(({ text, saveAs }) => saveAs || !exceptions.some(({ block }) => block?.test(text)))
    .map((block) => (block.saveAs ? block : { text: block.text.split("\n").filter(runs).join("\n") }))
    .filter(({ text }) => text.trim());
}

/** Runs blocks in one shell, in an empty folder of a project that has Soundstage installed. */
function follow(blocks: Block[], { server, filesOf = [], before = "", after = "" }: Setup = {}) {
  const project = temporaryFolder();
  const [cwd, home] = ["empty", "home"].map((name) => join(project, name)) as [string, string];
  for (const folder of [cwd, home]) mkdirSync(folder);
  const PATH = pathWithSoundstage(project);
  symlinkSync(ROOT, join(project, "node_modules/soundstage"));
  symlinkSync(findProgram("python3")!, join(project, "node_modules/.bin/python"));
  // Otherwise curl takes a 404 for success.
  writeFileSync(join(home, ".curlrc"), "fail\n");

  const borrowed = filesOf.flatMap((page) => readPage(page).blocks.filter(({ saveAs }) => saveAs));
  const steps = [
    ...(server ? [{ text: "soundstage serve" }] : []),
    ...borrowed,
    { text: before },
    ...blocks,
    { text: after },
  ];
  const script = join(project, "page.sh");
  writeFileSync(script, [PRELUDE, ...steps.map(shellOf)].join("\n"));
  const variables = { PATH, HOME: home, TMPDIR: project, CHECKOUT: ROOT, npm_config_update_notifier: "false" };
  const settings = Object.entries(variables).map(([name, value]) => `${name}=${value}`);
  return inNamespace([...OWN_PROCESSES, "env", "-i", ...settings, "bash", script], { cwd });
}

const PROGRAMS = ["bash", "bwrap", "curl", "openssl", "python3"];
const withCommands = PAGES.filter((page) => runnableBlocks(page).some(({ saveAs }) => !saveAs));

describe.skipIf(lacksNamespaces() || lacks(PROGRAMS.join(", "), PROGRAMS.every(findProgram)))("the manual", () => {
  test.each(withCommands)(
    "%s can be followed",
    async (page) => {
      const { status, stdout, stderr } = await follow(runnableBlocks(page), SETUPS[page]);
      const output = `${stdout}\n${stderr}`;
      expect(status, output).toBe(0);
      // Slack and Linear refuse with a status of 200.
      expect(output).not.toMatch(/"ok":\s*false|"errors":\s*\[/);
      expect(output).toMatch(SETUPS[page]?.prints ?? "");
    },
    600_000,
  );

  test("a page stops at its first wrong command, with its files saved", async () => {
    const page = "Save this as `a/b.txt`:\n\n```\nit's\n```\n\n```sh\ncat a/b.txt\nfalse | cat\necho late\n```";
    expect(await follow(parsePage(page).blocks)).toMatchObject({ status: 1, stdout: "it's\n" });
  });
});

test.each(EXCEPTIONS)("the exception in $page is still needed: $reason", ({ page, block, line }) => {
  const texts = readPage(page).blocks.flatMap(({ text }) => (line ? text.split("\n") : text));
  expect(texts).toContainEqual(expect.stringMatching((block ?? line)!));
});

test("every setup is of a page with commands", () => {
  expect(withCommands).toEqual(expect.arrayContaining(Object.keys(SETUPS)));
});
