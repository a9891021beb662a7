import fc from "fast-check";
import { expect, test } from "vitest";
import { serverName } from "../../src/net/client-hello.js";
import { proxyAuthorization, proxyPassword } from "../../src/net/credential.js";
import { parseHostPattern } from "../../src/net/host-patterns.js";
import { formatTarget, parseTarget } from "../../src/net/target.js";

const runs = { seed: 6, numRuns: 2000 };
const encode = (bytes: string | Uint8Array) => `Basic ${Buffer.from(bytes).toString("base64")}`;

test("a password comes back whatever the user name", () => {
  const user = fc.string({ unit: "binary" }).filter((name) => !name.includes(":"));
  fc.assert(
    fc.property(user, fc.stringMatching(/^[!-~]{1,80}$/), (name, password) => {
      expect(proxyPassword(encode(`${name}:${password}`))).toBe(password);
    }),
    runs,
  );
});

test("any header gives printable text that it really holds, or nothing", () => {
  const header = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.string().map((text) => `Basic ${text}`),
    fc.uint8Array().map((bytes) => encode(Buffer.concat([Buffer.from("a:"), bytes]))),
  );
  fc.assert(
    fc.property(header, (text) => {
      const password = proxyPassword(text);
      if (password === undefined) return;
      expect(password).toMatch(/^[!-~]+$/);
      expect(Buffer.from(text.trim().slice(6), "base64").toString("latin1").endsWith(`:${password}`)).toBe(true);
    }),
    runs,
  );
});

test.each([undefined, "", "Basic", encode("secret"), encode("a:"), encode("a:b\0"), encode(`a:${"b".repeat(2000)}`)])(
  "header %# holds no password",
  (header) => expect(proxyPassword(header)).toBeUndefined(),
);

test("a proxy URL's credential is decoded", () => {
  expect(proxyPassword(proxyAuthorization(new URL("http://me:p%40ss@proxy")))).toBe("p@ss");
});

test.each([
  ["Example.COM.:443", "example.com"],
  ["0x7f.1:443", "127.0.0.1"],
  ["2130706433:443", "127.0.0.1"],
  ["[0:0::1]:443", "::1"],
  ["sl%61ck.com:443", "slack.com"],
])("%s means %s", (text, host) => expect(parseTarget(text)).toEqual({ host, port: 443 }));

test("a target that parses has one spelling", () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[a-cA-C0-9x.:%@[\]-]{1,12}:[0-9]{1,5}$/), (text) => {
      const target = parseTarget(text);
      if (target) expect(parseTarget(formatTarget(target))).toEqual(target);
    }),
    runs,
  );
});

test.each(["", "*", "https://example.com", "example.com/v1", "example.com:x", "10.0.0.0/8"])(
  "%j is refused as a host to allow",
  (text) => expect(() => parseHostPattern(text)).toThrow("is not a host to allow"),
);

test("no damaged hello makes the server name's parser throw", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 0, max: 3 }), { maxLength: 120, size: "max" }), (bytes) => {
      expect(serverName(Buffer.from([0x16, ...bytes]))).toBeUndefined();
    }),
    runs,
  );
});
