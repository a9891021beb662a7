import fc from "fast-check";
import { expect, test } from "vitest";
import { isDocument } from "../../../src/services/jira/text/check.js";
import { fromWiki } from "../../../src/services/jira/text/from-wiki.js";
import { toWiki } from "../../../src/services/jira/text/to-wiki.js";
import { visibleText } from "../../../src/services/jira/text/visible.js";
import { textOf } from "../../../src/services/jira/text/stored.js";

const nameOf = (id: string) => (id === "1:a" ? "Ann Lee" : undefined);
const seen = (document: any) => visibleText(document, nameOf);
const pieces = (words: string[]) =>
  fc.array(fc.constantFrom(...words), { maxLength: 14 }).map((parts) => parts.join(""));

test.each([
  ["h2. Plan\n# *One*\n## _two_\n\nbq. Said", "Plan\nOne\ntwo\nSaid"],
  [
    "snake_case_name, 2*3*4, IT-1 - IT-2, -5 to 3, C++ [urgent]",
    "snake_case_name, 2*3*4, IT-1 - IT-2, -5 to 3, C++ [urgent]",
  ],
  [
    "[~accountid:1:a] see [this|https://a.example/x_y] or https://a.example.",
    "@Ann Lee see this (https://a.example/x_y) or https://a.example.",
  ],
  ["||Who||What||\n|Ann|[a|https://a.example]|", "Who | What\nAnn | a (https://a.example)"],
  ["{code:js}a = *b*{code}{{x_y}} {color:red}hot{color}{anchor:unseen} \\*star\\*", "a = *b*\nx_y hot *star*"],
])("%j reads as %j", (markup, text) => expect(textOf(markup, nameOf)).toBe(text));

test("any markup makes a valid document, and the shortcut for plain text agrees with the parser", () => {
  const markup = pieces([
    ..."*_-+^~|[]{}\\!# \n\na1",
    "{{",
    "}}",
    "{code}",
    "{quote}",
    "{panel}",
    "h1. ",
    "bq. ",
    "* ",
    "||",
    "??",
    "[~accountid:1:a]",
    "https://a.example",
    "----",
  ]);
  fc.assert(
    fc.property(markup, (given) => {
      expect(isDocument(fromWiki(given))).toBe(true);
      expect(textOf(given, nameOf)).toBe(seen(fromWiki(given)));
    }),
    { seed: 1, numRuns: 5000 },
  );
});

test("a document written as markup reads back as the same text", () => {
  const words = pieces([..."*_-+^~|[]{}\\!#?.  ab1", "h1. ", "IT-1", "{code}"]).filter(Boolean);
  const marks = fc.constantFrom(
    undefined,
    undefined,
    [{ type: "strong" }],
    [{ type: "code" }],
    [{ type: "em" }, { type: "underline" }],
  );
  const inline = fc.array(
    fc.oneof(
      fc.record({ type: fc.constant("text"), text: words, marks }),
      fc.constant({ type: "mention", attrs: { id: "1:a" } }),
    ),
    { minLength: 1, maxLength: 3 },
  );
  const block = fc.tuple(inline, fc.nat(3)).map(([content, kind]) => {
    const paragraph = { type: "paragraph", content };
    const boxes = [
      { type: "bulletList", content: [{ type: "listItem", content: [paragraph] }] },
      { type: "blockquote", content: [paragraph] },
    ];
    return [paragraph, { type: "heading", attrs: { level: 2 }, content }, ...boxes][kind];
  });
  fc.assert(
    fc.property(fc.array(block, { maxLength: 2 }), (content) => {
      const document: any = { type: "doc", version: 1, content };
      expect(seen(fromWiki(toWiki(document))), toWiki(document)).toBe(seen(document));
    }),
    { seed: 2, numRuns: 3000 },
  );
});

test.each(["*a ", "[", "{{", "{code:", "{quote}", "|[", "\\\\", "!a", "http://", " ", "{color:red}"])(
  "the longest text of %j is read",
  (piece) => {
    expect(isDocument(fromWiki(`x${piece.repeat(32_000 / piece.length)}x`))).toBe(true);
  },
);
