import { z } from "zod";
import { Refusal } from "../errors.js";
import { addTests, createSuite } from "../suites/posted-suites.js";
import { type SuiteSummary, suiteSummarySchema, testSchema } from "../protocol/suite.js";
import { jsonRoute, type Route } from "./route.js";
import { addTestsRequest, createSuiteRequest, suiteQuery, type SuiteQuery, suiteReply } from "../protocol/suites.js";

const summaryOf = (suite: SuiteSummary): SuiteSummary => suiteSummarySchema.parse(suite);

function matching(suites: readonly SuiteSummary[], { name = "", id, visibility }: SuiteQuery): SuiteSummary[] {
  const wanted = name.toLowerCase();
  const namesOf = (suite: SuiteSummary) => [suite.name.toLowerCase(), suite.slug.toLowerCase()];
  return suites
    .filter((suite) => !id || id.toLowerCase() === suite.id || id === suite.slug)
    .filter((suite) => !visibility || visibility === suite.visibility)
    .filter((suite) => namesOf(suite).some((own) => own.includes(wanted)))
    .sort((a, b) => Number(namesOf(b).includes(wanted)) - Number(namesOf(a).includes(wanted)));
}

export const suiteRoutes: readonly Route[] = [
  jsonRoute({
    method: "get",
    path: "/api/platform/testSuites",
    summary: "List suites",
    query: suiteQuery,
    reply: z.object({ testSuites: z.array(suiteSummarySchema) }),
    handle: async ({ platform, query }) => ({
      testSuites: matching(await platform.suites.list(), query).map(summaryOf),
    }),
  }),
  jsonRoute({
    method: "post",
    path: "/api/platform/testSuites",
    summary: "Store a suite. If any of its tests is wrong, nothing is stored",
    status: 201,
    body: createSuiteRequest,
    reply: suiteSummarySchema,
    handle: async ({ platform, body }) =>
      summaryOf(await createSuite(body, platform.suites.stored, platform.templates)),
  }),
  jsonRoute({
    method: "get",
    path: "/api/platform/testSuites/{suite}",
    summary: "A suite, by id, slug or name: whole with `expand=tests`, otherwise only its tests' ids and prompts",
    query: z.object({ expand: z.string().optional() }),
    reply: suiteReply,
    async handle({ platform, params, query }) {
      const suite = await platform.suites.getSuite(params.suite!);
      return query.expand?.split(",").includes("tests")
        ? suite
        : { tests: suite.tests.map(({ id, prompt }) => ({ id, prompt })) };
    },
  }),
  jsonRoute({
    method: "post",
    path: "/api/platform/testSuites/{suite}/tests",
    summary: "Add tests to a stored suite: all of them, or none",
    status: 201,
    body: addTestsRequest,
    reply: z.object({ tests: z.array(testSchema) }),
    handle: async ({ platform: { suites, templates }, params, body }) => ({
      tests: await addTests(await suites.getSuite(params.suite!), body, suites.stored, templates),
    }),
  }),
  jsonRoute({
    method: "get",
    path: "/api/platform/tests/{testId}",
    summary: "A test, by its UUID or as `<suite>%2F<test>`",
    reply: testSchema,
    handle: ({ platform, params }) => platform.suites.getTest(params.testId!),
  }),
  jsonRoute({
    method: "get",
    path: "/schemas/{file}",
    summary: "A JSON Schema: `suite.schema.json` or `<service>-seed.schema.json`",
    open: true,
    reply: z.record(z.string(), z.unknown()),
    async handle({ params }) {
      const schemas = (await import("../suites/json-schemas.js")).jsonSchemas();
      const schema = schemas.get(params.file!);
      if (!schema) throw new Refusal(404, `schema not found; there are ${[...schemas.keys()].join(", ")}`);
      return schema;
    },
  }),
];
