import { expect, test } from "vitest";
import { soundstage } from "../support/process.js";
import { PAGES, readPage } from "./pages.js";

const helps = new Map<string, Promise<string>>();

function helpOf(path: string[]) {
  const key = path.join(" ");
  if (!helps.has(key))
    helps.set(
      key,
      soundstage([...path, "--help"]).then(({ stdout }) => stdout),
    );
  return helps.get(key)!;
}

/** The words after each `soundstage` that starts a command, up to the agent's own command. */
function invocations(script: string) {
  const start = /(?:^|[(|;&])\s*(?:\w+=\S*\s+)*(?:npx\s+|docker .*\bexec soundstage )?soundstage +(.*)/gm;
  return [...script.replaceAll("\\\n", " ").matchAll(start)].map(([, rest]) =>
    rest!
      .replace(/'[^']*'|"[^"]*"/g, "TEXT")
      .split(/ --(?: |$)| #|[|;&)]/)[0]!
      .trim()
      .split(/\s+/),
  );
}

async function unknownWords(words: string[]) {
  const path: string[] = [];
  let help = await helpOf(path);
  for (const word of words) {
    const commands = help.split("\nCommands:\n")[1];
    if (commands === undefined || !/^[a-z][a-z-]*$/.test(word)) break;
    if (!commands.match(/(?<=^ {2})[a-z-]+/gm)!.includes(word)) return [[...path, word].join(" ")];
    help = await helpOf((path.push(word), path));
  }
  const known: string[] = help.match(/(?<=^ {2}(?:-\w, )?)--[a-z-]+/gm)!;
  const flags = words.flatMap((word) => /^\[?(--[a-z-]+)/.exec(word)?.[1] ?? []);
  return flags.filter((flag) => !known.includes(flag)).map((flag) => [...path, flag].join(" "));
}

async function unknownIn(scripts: string[]) {
  const unknown: string[] = [];
  for (const words of scripts.flatMap(invocations)) unknown.push(...(await unknownWords(words)));
  return unknown;
}

test.each(PAGES)("%s names only commands and flags that --help lists", async (name) => {
  const { blocks, spans } = readPage(name);
  expect(await unknownIn([...blocks.filter(({ saveAs }) => !saveAs).map(({ text }) => text), ...spans])).toEqual([]);
});

test("a wrong command or flag is noticed", async () => {
  const scripts = ["A=1 npx soundstage run \\\n --templates x -- curl --json y", 'eval "$(soundstage env make)"'];
  expect(await unknownIn(scripts)).toEqual(["run --templates", "env make"]);
});
