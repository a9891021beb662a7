// What Google's APIs share, tried through Gmail.
import { createServer } from "node:https";
import { connect } from "node:net";
import { once } from "node:events";
import { connect as connectTls } from "node:tls";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { methodsOf } from "../../../src/services/google/discovery.js";
import { applyFields, parseFields } from "../../../src/services/google/fields.js";
import { partsOf } from "../../../src/services/google/multipart.js";
import { ApiError } from "../../../src/services/kit/errors.js";
import { readGeneratedJson } from "../../../src/services/kit/generated.js";
import { loadAuthority } from "../../../src/proxy/authority.js";
import { listen, readAll, recordingLogger, testProxy } from "../../proxy/harness.js";
import { useStage } from "../../support/stage.js";
import { lacks } from "../../support/toolchains.js";
import { encode, mail, ME, openMail, ROOT, SMALL } from "../gmail/support.js";
import { officialDiscovery } from "./discovery.js";

const stage = useStage();
const MESSAGE = mail({ To: "bob@x.example", Subject: "Tides" });

describe("discovery", () => {
  test
    .skipIf(lacks("Google's discovery documents", officialDiscovery("gmail.v1")))
    .each(["gmail.v1", "calendar.v3"] as const)(
    "the derived document of %s has Google's methods and schemas",
    (api) => {
      const outline = (document: any) => ({
        methods: Object.fromEntries(
          [...methodsOf(document)].map(([name, one]) => [
            name,
            [
              one.httpMethod,
              one.path,
              Object.keys(one.parameters ?? {}).sort(),
              one.request?.$ref,
              one.response,
              one.mediaUpload?.maxSize,
            ],
          ]),
        ),
        schemas: Object.fromEntries(
          Object.entries<any>(document.schemas).map(([name, { properties = {} }]) => [
            name,
            Object.fromEntries(Object.entries<any>(properties).map(([key, one]) => [key, one.$ref ?? one.type])),
          ]),
        ),
        urls: [document.baseUrl, document.batchPath],
      });
      const [derived, official] = [readGeneratedJson(api.split(".")[0]!, "discovery.json"), officialDiscovery(api)].map(
        outline,
      );
      expect(derived!.methods).toEqual(official!.methods);
      // The Python client is the newer, and may know a field more.
      expect(official).toMatchObject(derived!);
    },
  );
});

describe("fields", () => {
  const { schemas } = readGeneratedJson<any>("gmail", "discovery.json");
  const thread = {
    id: "t",
    messages: [{ id: "m", snippet: "s", payload: { mimeType: "a/b", headers: [{ name: "To", value: "x" }] } }],
  };
  const select = (fields: string) => applyFields(thread, parseFields(fields, { $ref: "Thread" }, schemas));

  test.each([
    ["*", thread],
    ["id, snippet", { id: "t" }],
    ["messages(id,payload/headers(name))", { messages: [{ id: "m", payload: { headers: [{ name: "To" }] } }] }],
    ["messages/id,messages/snippet", { messages: [{ id: "m", snippet: "s" }] }],
    ["messages/*/mimeType", { messages: [{ payload: { mimeType: "a/b" } }] }],
    ["messages/id,messages", { messages: thread.messages }],
  ])("%s", (fields, expected) => expect(select(fields)).toEqual(expected));

  test.each(["subject", "id/id", "messages(id", "id,", "id)", "constructor"])("%s is refused", (fields) => {
    expect(() => select(fields)).toThrow(/Invalid field selection/);
  });

  test("a bad mask stops the write", async () => {
    const { post, environment } = await openMail(stage);
    expect(await post("/labels?fields=nope", { name: "A" })).toMatchObject({
      code: 400,
      errors: [{ reason: "invalidParameter", location: "fields" }],
    });
    expect((await environment.diff()).inserts).toEqual([]);
    expect(await post("/labels?fields=name", { name: "A" })).toEqual({ name: "A" });
  });

  test("masks and multipart bodies are read or refused, whatever they hold", () => {
    const text = (...pieces: string[]) =>
      fc.array(fc.constantFrom(...pieces), { maxLength: 20 }).map((some) => some.join(""));
    const property = fc.property(
      text(..."id messages payload parts * , / ( ) . __proto__".split(" ")),
      text("--b", "--", "\r\n", "\n", "a: b", " ", "\0"),
      (fields, body) => {
        expect(
          partsOf({ headers: { "content-type": "multipart/mixed; boundary=b" }, body: Buffer.from(body) }, 2).length,
        ).toBeLessThan(4);
        try {
          select(fields);
        } catch (error) {
          expect(error).toBeInstanceOf(ApiError);
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

describe("batches and uploads", () => {
  const batch = (calls: string[]) => ({
    method: "POST",
    headers: { "content-type": "multipart/mixed; boundary=b", authorization: "Bearer ya29.bob" },
    body: `${calls.map((call, index) => `--b\r\nContent-Type: application/http\r\nContent-ID: <a + ${index}>\r\n\r\n${call}\r\n`).join("")}--b--`,
  });

  test("each call of a batch succeeds or fails alone, in order", async () => {
    const { fetch, bob, environment } = await openMail(stage);
    const create = 'POST /gmail/v1/users/me/labels HTTP/1.1\r\nContent-Type: application/json\r\n\r\n{"name":"A"}';
    const reply = await (
      await fetch(
        "https://www.googleapis.com/batch/gmail/v1",
        batch([create, create, "GET /gmail/v1/users/me/profile", "nonsense"]),
      )
    ).text();
    expect(reply.match(/<response-a \+ \d>|HTTP\/1.1 \d+/g)!.join()).toBe(
      [200, 409, 200, 400].map((status, index) => `<response-a + ${index}>,HTTP/1.1 ${status}`).join(),
    );
    expect((await environment.requests())[0]!.calls.map(({ error }) => error)).toEqual([
      undefined,
      "aborted",
      undefined,
    ]);
    expect((await bob.get("/labels")).labels.at(-1).name).toBe("A");
    expect((await fetch(`${ROOT}/batch`, batch(Array(101).fill(create)))).status).toBe(400);
  });

  test("media must be a message", async () => {
    const { fetch, bob } = await openMail(stage);
    const upload = (type: string) =>
      fetch(`${ROOT}/upload/gmail/v1/users/me/messages/send?uploadType=media`, {
        method: "POST",
        headers: { "content-type": type },
        body: MESSAGE,
      });
    expect([
      (await upload("text/plain")).status,
      (await upload("message/rfc822")).status,
      (await bob.search()).length,
    ]).toEqual([400, 200, 1]);
  });

  test("a resumable upload bears repeats and questions, and sends once, as whoever began it", async () => {
    const { fetch, bob, environment } = await openMail(stage);
    const begun = await fetch(`${ROOT}/resumable/upload/gmail/v1/users/me/messages/send?uploadType=resumable`, {
      method: "POST",
      headers: { authorization: "Bearer ya29.cy" },
    });
    const put = (range: string, body?: string) =>
      fetch(begun.headers.get("location")!, {
        method: "PUT",
        headers: { "content-range": `bytes ${range}` },
        body,
        redirect: "manual",
      });
    const size = MESSAGE.length;
    expect((await put("0-9/*", MESSAGE.slice(0, 10))).status).toBe(308);
    expect((await put(`20-${size - 1}/${size}`, MESSAGE.slice(20))).status).toBe(400);
    expect((await put(`*/${size}`)).headers.get("range")).toBe("bytes=0-9");
    const sent = await (await put(`5-${size - 1}/${size}`, MESSAGE.slice(5))).json();
    expect(await (await put(`*/${size}`)).json()).toEqual(sent);
    expect((await bob.search("from:cy")).map(({ snippet }) => snippet)).toEqual(["Hello."]);
    expect((await environment.diff()).inserts.filter((row: any) => !row.__bookkeeping__)).toHaveLength(1);
  });
});

describe("signing in", () => {
  const jwt = (claims: object) => ({
    grant_type: "urn:ietf:params:oauth:grant-type:jwt-bearer",
    assertion: `eyJhbGciOiJSUzI1NiJ9.${encode(JSON.stringify(claims))}.c2ln`,
  });
  const refresh = (refresh_token: string) => ({ grant_type: "refresh_token", refresh_token });
  const exchange = async (fetch: any, fields: Record<string, string>) =>
    (await fetch("https://oauth2.googleapis.com/token", { method: "POST", body: new URLSearchParams(fields) })).json();
  const guarded = {
    ...SMALL,
    gmail_tokens: [
      { token: "robot@iam.example", type: "service_account" },
      { token: "1//bob", type: "refresh", user_id: "bob", scopes: ["https://www.googleapis.com/auth/gmail.metadata"] },
    ],
  };

  test("an issued token works on both services, and its episode replays", async () => {
    const { fetch, as, environment } = await openMail(stage, { templates: ["gmail_default", "calendar_default"] });
    for (const [fields, email] of [
      [refresh("1//any"), "pip"],
      [jwt({ iss: "a@b", sub: "Rosa.Quintero@puffinway.example" }), "rosa.quintero"],
    ] as const) {
      const { access_token } = await exchange(fetch, fields);
      const read = async (url: string): Promise<any> =>
        (await fetch(url, { headers: { authorization: `Bearer ${access_token}` } })).json();
      const names = [
        (await as(access_token).get("/profile")).emailAddress,
        (await read("https://www.googleapis.com/calendar/v3/calendars/primary")).id,
        (await read("https://www.googleapis.com/oauth2/v2/userinfo")).email,
        (await read("https://oauth2.googleapis.com/tokeninfo")).email,
      ];
      expect(names).toEqual(Array(4).fill(`${email}@puffinway.example`));
    }
    expect((await exchange(fetch, jwt({ iss: "a@b", sub: "nobody@puffinway.example" }))).error).toBe("invalid_grant");
    expect((await exchange(fetch, { grant_type: "password" })).error).toBe("unsupported_grant_type");
    expect(JSON.stringify(await environment.requests())).not.toContain("1//any");
    const log = { environment: await stage.client.getEnv(environment.id), requests: await environment.requests() };
    expect(await stage.client.replay(log)).toMatchObject({ difference: null });
  });

  test("once a seed lists a service account, no other can name a user, nor can a made-up token", async () => {
    const { fetch, as } = await openMail(stage, { service: "gmail", seed: guarded });
    expect((await exchange(fetch, jwt({ iss: "other@iam.example", sub: "bob@x.example" }))).error).toBe(
      "invalid_grant",
    );
    const { access_token } = await exchange(fetch, jwt({ iss: "robot@iam.example", sub: "bob@x.example" }));
    expect((await as(access_token).get("/profile")).emailAddress).toBe("bob@x.example");
    const madeUp = `ya29.soundstage.${encode(JSON.stringify({ source: "0".repeat(64), email: "bob@x.example" }))}`;
    expect(await as(madeUp).get("/profile")).toMatchObject({ code: 401, reason: "authError" });
  });

  test("strictAuth takes listed credentials alone, with their scopes, for an hour, until revoked", async () => {
    const { fetch, as, get, environment } = await openMail(stage, {
      service: "gmail",
      seed: guarded,
      strictAuth: true,
    });
    expect([
      (await get("/profile")).code,
      (await as("1//bob").get("/profile")).code,
      (await exchange(fetch, refresh("1//other"))).error,
    ]).toEqual([401, 401, "invalid_grant"]);
    const bob = as((await exchange(fetch, refresh("1//bob"))).access_token);
    expect([
      (await bob.get("/messages")).resultSizeEstimate,
      (await bob.get("/messages", { q: "a" })).code,
      (await bob.send(MESSAGE)).reason,
    ]).toEqual([0, 403, "insufficientPermissions"]);
    await environment.advance(3601);
    expect((await bob.get("/profile")).code).toBe(401);
    await fetch("https://oauth2.googleapis.com/revoke?token=1//bob", { method: "POST" });
    expect((await exchange(fetch, refresh("1//bob"))).error).toBe("invalid_grant");
  });
});

test("faults take Google's form", async () => {
  const { fetch, get } = await openMail(stage, {
    service: "gmail",
    seed: SMALL,
    faults: [{ type: "rate_limit", operation: "users.getProfile", times: 1 }],
  });
  const limited = await fetch(`${ME}/profile`);
  expect([
    limited.status,
    limited.headers.has("retry-after"),
    ((await limited.json()) as any).error.errors[0].reason,
  ]).toEqual([429, true, "rateLimitExceeded"]);
  expect((await get("/profile")).messagesTotal).toBe(0);
});

test("in a Gmail episode a call to Gemini reaches its host untouched, and one to Calendar does not leave", async () => {
  const host = "generativelanguage.googleapis.com";
  // The stand-in for Gemini has an authority of its own, which the proxy knows nothing of.
  const authority = await loadAuthority({ domains: [host], logger: recordingLogger().logger });
  const gemini = createServer(authority.leaf(host), (request, response) =>
    response.end(`model saw ${request.url} ${request.headers["x-goog-api-key"]}`),
  );
  const port = await listen(gemini);
  const asked: string[] = [];
  const network = {
    resolve: async (name: string) => (asked.push(name), ["93.184.216.34"]),
    async dial() {
      const socket = connect(port, "127.0.0.1");
      await once(socket, "connect");
      return socket;
    },
  };
  const proxy = await testProxy({ held: ["gmail"], egress: { network } });
  const { socket, text } = await proxy.tunnel(`${host}:443`);
  expect(text).toMatch(/^HTTP\/1.1 200/);
  const secure = connectTls({ socket, servername: host, ca: authority.certificate() });
  secure.write(
    `GET /v1beta/models HTTP/1.1\r\nHost: ${host}\r\nx-goog-api-key: AIza-mine\r\nConnection: close\r\n\r\n`,
  );
  expect(await readAll(secure)).toContain("model saw /v1beta/models AIza-mine");
  await proxy.fetch(`${ME}/profile`);
  await proxy.fetch("https://www.googleapis.com/calendar/v3/colors");
  expect([asked, proxy.served.map(({ url }) => url.pathname)]).toEqual([
    [host],
    ["/gmail/v1/users/me/profile", "/calendar/v3/colors"],
  ]);
});
