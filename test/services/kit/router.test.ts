import { expect, test } from "vitest";
import { z } from "zod";
import { parameter } from "../../../src/services/kit/rest/operation.js";
import { Router } from "../../../src/services/kit/rest/router.js";

const ROUTES = [
  "GET /repos/{repo}/branches/{+branch}",
  "GET /repos/{repo}/branches/{+branch}/protection",
  "GET /items/{id}",
  "GET /items/latest",
  "GET /{repo}.git/info/refs",
  "GET /compare/{base}...{head}",
  "POST /items",
];
const router = new Router<string>();
for (const route of ROUTES) router.add(route, route);

test.each([
  ["/repos/a/branches/fix/login", 0, { repo: "a", branch: "fix/login" }],
  ["/repos/a/branches/fix/login/protection", 1, { repo: "a", branch: "fix/login" }],
  ["/items/a%40b%2Fc", 2, { id: "a@b/c" }],
  ["/items/%zz%00", 2, { id: "%zz%00" }],
  ["/items/latest/", 3, {}],
  ["/app.js.git/info/refs", 4, { repo: "app.js" }],
  ["/compare/v1.0...main", 5, { base: "v1.0", head: "main" }],
])("%s takes the most exact route", (path, index, params) => {
  expect(router.find("GET", path)).toEqual({ target: ROUTES[index], params });
});

test.each(["/items", "/app/info/refs", "/compare/main", "/"])("%s fits no route", (path) => {
  expect(router.find("GET", path)).toBeUndefined();
});

test("query parameters are read from text, and may be left out", () => {
  const { text, flag, integer, repeated, commaList } = parameter;
  const shape = z.object({ text, flag, integer, repeated, commaList, order: parameter.oneOf("asc", "desc") });
  expect(shape.parse({})).toEqual({ repeated: [], commaList: [] });
  expect(
    shape.parse({
      text: ["a", "b"],
      flag: "False",
      integer: "0",
      repeated: "x",
      commaList: ["a, b", "c"],
      order: "asc",
    }),
  ).toEqual({ text: "b", flag: false, integer: 0, repeated: ["x"], commaList: ["a", "b", "c"], order: "asc" });
  for (const wrong of [{ flag: "maybe" }, { integer: "1.5" }, { order: "up" }]) {
    expect(shape.safeParse(wrong).success).toBe(false);
  }
});
