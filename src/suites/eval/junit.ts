import type { Outline } from "./episode.js";

// XML 1.0 cannot hold these at all, not even as references. C1 controls could, but would act on a terminal.
const FORBIDDEN = /[^\t\n\r\x20-\x7e\xa0-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

function escape(text: string): string {
  return text.replace(FORBIDDEN, "\ufffd").replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function element(name: string, attributes: Record<string, string | number>, content: string): string {
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${escape(String(value))}"`);
  return `<${name}${written.join("")}>${content}</${name}>\n`;
}

const seconds = (ms: number) => (ms / 1000).toFixed(3);

function testCase(episode: Outline, showTrial: boolean): string {
  const { suite, testId, name, trial, status, failures, answer, gaps } = episode;
  const verdict = { message: failures[0] ?? status };
  const notes = [
    ...(episode.timedOut ? ["The agent hit the time limit."] : []),
    ...gaps.map((operation) => `Not implemented: ${operation}`),
  ];
  return element(
    "testcase",
    {
      classname: suite,
      name: `${testId}: ${name}${showTrial ? ` (trial ${trial})` : ""}`,
      time: seconds(episode.durationMs),
    },
    [
      status === "passed"
        ? ""
        : element(status === "error" ? "error" : "failure", verdict, escape(failures.join("\n"))),
      answer && element("system-out", {}, escape(answer)),
      notes.length ? element("system-err", {}, escape(notes.join("\n"))) : "",
    ].join(""),
  );
}

export function junitXml(episodes: readonly Outline[]): string {
  const showTrial = episodes.some(({ trial }) => trial > 1);
  const totals = {
    name: episodes[0]?.suite ?? "",
    tests: episodes.length,
    failures: episodes.filter(({ status }) => status === "failed").length,
    errors: episodes.filter(({ status }) => status === "error").length,
    time: seconds(episodes.reduce((total, { durationMs }) => total + durationMs, 0)),
  };
  const cases = episodes.map((episode) => testCase(episode, showTrial)).join("");
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element("testsuites", totals, element("testsuite", totals, `\n${cases}`))}`;
}
