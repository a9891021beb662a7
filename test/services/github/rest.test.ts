import { describe, expect, test } from "vitest";
import { api } from "../../../src/services/github/rest/api.js";
import { useStage } from "../../support/stage.js";
import { exercised } from "./oracle.js";
import { accountTests } from "./rest/accounts.js";
import { automationTests } from "./rest/automation.js";
import { codeTests } from "./rest/code.js";
import { issueTests } from "./rest/issues.js";
import { pullTests } from "./rest/pulls.js";
import { wireTests } from "./rest/wire.js";

const stage = useStage();

describe("the wire", () => wireTests(stage));
describe("accounts", () => accountTests(stage));
describe("code", () => codeTests(stage));
describe("issues", () => issueTests(stage));
describe("pull requests", () => pullTests(stage));
describe("automation", () => automationTests(stage));

test("every operation that is served has succeeded above", () => {
  const served = new Set(api.definition.operations.map(({ name }) => name));
  expect([...served].filter((name) => !exercised.has(name) && !name.startsWith("transport/"))).toEqual([]);
});
