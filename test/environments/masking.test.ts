import { expect, test } from "vitest";
import { maskExchange, tokensIssuedIn, unmaskRequest } from "../../src/environments/log/masking.js";

const service: any = { tokenPrefixes: ["key_", "1//"], tokenFields: ["access_token", "refresh_token", "assertion"] };
const [SECRET, BARE, REFRESH] = ["key_hush0123456789", "hush+0123456789/0123456789=", "1//hush0123456789"];
const basic = (pair: string) => `Basic ${btoa(pair)}`;
const FORM = { "content-type": "application/x-www-form-urlencoded" };

const requestOf = ({ path = "/", headers = {}, body = "" }) => ({
  method: "POST",
  url: new URL(`https://api.example${path}`),
  headers,
  body: Buffer.from(body),
  directBase: undefined,
});

test.each<[string, object]>([
  ["Bearer", { headers: { authorization: `Bearer ${SECRET}` } }],
  ["token", { headers: { authorization: `token ${SECRET}` } }],
  ["no scheme", { headers: { authorization: BARE } }],
  ["Basic with an address", { headers: { authorization: basic(`someone.with.a.long.name@mail.example:${BARE}`) } }],
  ["Basic as git sends it", { headers: { authorization: basic(`x-access-token:${SECRET}`) } }],
  ["Basic with the token as the user", { headers: { authorization: basic(`${SECRET}:x-oauth-basic`) } }],
  ["Basic with no password", { headers: { authorization: basic(`${SECRET}:`) } }],
  ["a header of its own, beside a switch", { headers: { "x-api-key": BARE, "x-vendor-token": "no-check" } }],
  ["the query", { path: `/a?b=1&access_token=${encodeURIComponent(BARE)}` }],
  ["a refresh", { headers: FORM, body: `grant_type=refresh_token&refresh_token=${encodeURIComponent(REFRESH)}` }],
  ["a batch", { headers: { "content-type": "multipart/mixed" }, body: `--b\r\nAuthorization: Bearer ${BARE}\r\n` }],
])("%s: the token is hidden, and a replay that knows it sends the same request", (_, parts) => {
  const request = requestOf(parts);
  const logged = maskExchange(service, request, undefined).request!;
  const pair = atob(/^Basic (.*)/.exec(logged.headers.authorization ?? "")?.[1] ?? "");
  expect(JSON.stringify(logged) + pair).not.toContain("hush");
  expect(unmaskRequest(service, logged, [SECRET, BARE, REFRESH])).toEqual(request);
  // With a token that it does not know, the replay's own log line is the same.
  expect(maskExchange(service, unmaskRequest(service, logged, []), undefined).request).toEqual(logged);
});

test("a JWT keeps its claims and loses its signature", () => {
  const request = requestOf({ headers: FORM, body: "assertion=eyJhbGciOiJSUzI1NiJ9.eyJzdWIiOiJhIn0.hushhushhush" });
  expect(maskExchange(service, request, undefined).request!.body).toMatch(/\.eyJzdWIiOiJhIn0\.masked-\w{12}$/);
});

test("an uploaded file is left as it is", () => {
  const request = requestOf({ headers: { "content-type": "application/octet-stream" }, body: "access_token=abc" });
  expect(maskExchange(service, request, undefined).request!.body).toBe("access_token=abc");
});

test("tokens that a reply hands out are found in its fields, URLs and Location", () => {
  const body = JSON.stringify({ access_token: "one", url: "https://api.example/f?access_token=t%2Bwo&x=1" });
  const reply = { status: 200, headers: { location: "/next?refresh_token=three" }, body };
  expect(tokensIssuedIn(reply, service).sort()).toEqual(["one", "t+wo", "three"]);
});
