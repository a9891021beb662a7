import { readdirSync } from "node:fs";
import { Validator } from "@cfworker/json-schema";
import { format } from "prettier";
import { expect, test } from "vitest";
import { readDocument } from "../../src/files/document.js";
import { jsonSchemas } from "../../src/suites/json-schemas.js";
import { inProject, officeSeed, posted, say, suiteOf } from "./fixtures.js";

const schemas = jsonSchemas();
const errorsOf = (name, value) =>
  new Validator(JSON.parse(JSON.stringify(schemas.get(name))), "2020-12").validate(value).errors;

test.each([...schemas.keys()])("schemas/%s is current; `npx vitest run json-schemas -u` renews it", async (name) => {
  const text = await format(JSON.stringify(schemas.get(name)), { parser: "json", printWidth: 120 });
  await expect(text).toMatchFileSnapshot(inProject(`schemas/${name}`));
});

test.each(readdirSync(inProject("testsuites")))("testsuites/%s meets the schema", async (file) => {
  expect(errorsOf("suite.schema.json", (await readDocument(inProject(`testsuites/${file}`))).value)).toEqual([]);
});

test.each(readdirSync(inProject("seeds")))("seeds/%s meets the schema", async (file) => {
  const { value } = await readDocument(inProject(`seeds/${file}`));
  expect(errorsOf(`${file.split("_")[0]}-seed.schema.json`, value)).toEqual([]);
});

test("the schemas catch a misspelling", () => {
  const withAssertion = (more) => suiteOf([say("x", { assertions: [{ ...posted("x"), ...more }] })]);
  expect(errorsOf("suite.schema.json", withAssertion({ _note: 1 }))).toEqual([]);
  for (const fault of [{ expected_cout: 1 }, { diff_type: "add" }, { where: { text: { contain: "x" } } }]) {
    expect(errorsOf("suite.schema.json", withAssertion(fault))).not.toEqual([]);
  }
  expect(errorsOf("slack-seed.schema.json", { $schema: "slack-seed.schema.json", ...officeSeed })).toEqual([]);
  expect(errorsOf("slack-seed.schema.json", { channels: [{ chanel_id: "C1" }] })).not.toEqual([]);
});
