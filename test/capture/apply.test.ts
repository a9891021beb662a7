import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { rootCertificates } from "node:tls";
import { pino } from "pino";
import { describe, expect, test } from "vitest";
import { applyCapture } from "../../src/capture/apply.js";
import { describeCapture } from "../../src/capture/describe.js";
import { captureDocument } from "../../src/protocol/capture.js";
import { captureScript } from "../../src/capture/shell.js";
import { loadAuthority } from "../../src/proxy/authority.js";
import { folderWith } from "./support.js";
import { services } from "../../src/services/registry.js";

const newCertificate = async () => (await loadAuthority({ domains: ["slack.com"], logger: pino() })).certificate();

// Built in pieces, so that no scanner takes them for secrets.
const REAL_SLACK = ["xoxb", "1234567890", "1234567890123", "a".repeat(24)].join("-");
const REAL_LINEAR = `lin_api_${"b".repeat(40)}`;
const SEEDED = `xoxp-${"c".repeat(30)}`;

const proxyUrl = "http://agent:secret@proxy.example:8080";
const certificate = await newCertificate();
const document = describeCapture({ proxyUrl, certificate, services, held: [], seedTokens: [SEEDED, "xoxb-short"] });

type Variables = Record<string, string>;

/** Two readers of one document, which must agree. A space in the folder's name must not matter. */
const launchers = {
  "the launcher": (inherited: Variables, applied = document) =>
    applyCapture(applied, {
      dir: folderWith({}, "a b-"),
      proxyUrl,
      relay: { host: "proxy.example", port: 8080 },
      inherited,
    }),
  async "the shell script"(inherited: Variables, applied = document): Promise<Variables> {
    const dir = folderWith({ "capture.sh": captureScript(applied) }, "a b-");
    const print = "console.log(JSON.stringify(process.env))";
    const args = ["-euc", '. ./capture.sh; exec "$0" -e "$1"', process.execPath, print];
    const env = { PATH: process.env.PATH, TMPDIR: dir, ...inherited };
    return JSON.parse(execFileSync("/bin/sh", args, { cwd: dir, env, encoding: "utf8" }));
  },
};

test("the document fits its schema, and holds no token that it need not", () => {
  expect(captureDocument.parse(document)).toEqual(document);
  expect(document.tokens.keep).toEqual([SEEDED]);
});

test("a file cannot be placed outside the folder", () => {
  const files = [{ ...document.files[0], path: "../x" }];
  expect(captureDocument.safeParse({ ...document, files }).success).toBe(false);
});

describe.each(Object.entries(launchers))("%s", (_, apply) => {
  test("sets both cases, and leaves no empty entry in a list", async () => {
    const variables = await apply({ https_proxy: "http://other" });
    expect(variables).toMatchObject({ HTTPS_PROXY: proxyUrl, https_proxy: proxyUrl, http_proxy: proxyUrl });
    expect(variables.NO_PROXY).toBe("localhost,127.0.0.1,::1");
    expect(variables.PYTHONPATH).toMatch(/^[^:]+\/python$/);
    expect(variables.PHP_INI_SCAN_DIR).toMatch(/^:[^:]+\/php$/);
  });

  test("cleans NO_PROXY of whatever would cover a simulated host", async () => {
    const NO_PROXY = "slack.com, .SLACK.com,*.slack.com,api.linear.app:443,com,.app,k.com,*,0.0.0.0/0,intranet.com";
    const variables = await apply({ NO_PROXY, no_proxy: "10.0.0.0/8 notslack.com,slack.com." });
    expect(variables.NO_PROXY).toBe("localhost,127.0.0.1,::1,intranet.com,10.0.0.0/8,notslack.com");
    expect(variables.no_proxy).toBe(variables.NO_PROXY);
  });

  test("keeps the user's own options", async () => {
    const variables = await apply({
      NODE_OPTIONS: "--no-warnings",
      PYTHONPATH: "/a:/b c",
      JAVA_TOOL_OPTIONS: "-Dx='$1'",
    });
    expect(variables.NODE_OPTIONS).toMatch(/^--require ".+" --no-warnings$/);
    expect(variables.PYTHONPATH).toMatch(/\/python:\/a:\/b c$/);
    expect(variables.JAVA_TOOL_OPTIONS).toMatch(/^-Dx='\$1' -Dhttps.proxyHost=proxy.example -Dhttps.proxyPort=8080 /);
  });

  test("withholds the management key and the database", async () => {
    const secrets = ["SOUNDSTAGE_API_KEY", "AGENT_DIFF_API_KEY", "DATABASE_URL", "SOUNDSTAGE_DATABASE_URL"];
    const variables = await apply({
      ...Object.fromEntries(secrets.map((name) => [name, "hidden"])),
      MODEL_KEY: "kept",
    });
    expect(Object.values(variables)).not.toContain("hidden");
    expect(variables.MODEL_KEY).toBe("kept");
  });

  test("replaces real-looking tokens wherever they are, but not the seed's", async () => {
    const CONFIG = `{"slack":"${REAL_SLACK}",\n"linear":"Bearer ${REAL_LINEAR}"}`;
    expect(await apply({ A: REAL_SLACK, CONFIG, B: SEEDED, C: "xoxb-short" })).toMatchObject({
      A: "xoxb-soundstage",
      CONFIG: '{"slack":"xoxb-soundstage",\n"linear":"Bearer lin_api_soundstage"}',
      B: SEEDED,
      C: "xoxb-short",
    });
  });

  describe("with a vendor that is simulated only where it is held", () => {
    const code = {
      ...{
        name: "code",
        title: "Code",
        domains: [],
        hosts: ["api.code.example"],
        vendorUrl: () => new URL("https://api.code.example"),
      },
      tokenPrefixes: ["1//"],
      tokenVariables: ["CODE_TOKEN", "CD_TOKEN"],
      variables: { CD_TOKEN: "1//given", CODE_ROOTS: "{{dir}}/bundle.pem" },
    };
    const [real, bare, seeded] = [`1//${"r".repeat(30)}`, "b".repeat(40), "s".repeat(40)];
    const holding = (...held: string[]) =>
      describeCapture({ proxyUrl, certificate, services: [...services, code], held, seedTokens: [seeded] });
    const inherited = { A: real, CODE_TOKEN: bare, NO_PROXY: "code.example" };

    test("leaves its tokens and hosts alone otherwise", async () => {
      const variables = await apply(inherited, holding());
      expect(variables).toMatchObject({ A: real, CODE_TOKEN: bare, NO_PROXY: expect.stringContaining("code.example") });
      expect(variables).not.toHaveProperty("CODE_ROOTS");
    });

    test("replaces its tokens, with or without a prefix", async () => {
      const variables = await apply(inherited, holding("code"));
      expect(variables).toMatchObject({
        A: "1//soundstage",
        CODE_TOKEN: "1//soundstage",
        NO_PROXY: "localhost,127.0.0.1,::1",
      });
    });

    test("sets its variables, but hides no token that the agent was given", async () => {
      const variables = await apply({}, holding("code"));
      expect(variables).toMatchObject({ CD_TOKEN: "1//given", CODE_ROOTS: variables.SSL_CERT_FILE });
      const given = await apply({ CODE_TOKEN: seeded }, holding("code"));
      expect([given.CODE_TOKEN, given.CD_TOKEN]).toEqual([seeded, undefined]);
    });
  });

  test("bundles the CA with the public roots and the machine's own, each once", async () => {
    const company = await newCertificate();
    const home = folderWith({ "company.pem": `not a certificate\n${company}`, ".wgetrc": "tries = 7" });
    const path = join(home, "company.pem");
    const variables = await apply({ HOME: home, SSL_CERT_FILE: path, CURL_CA_BUNDLE: path, NODE_EXTRA_CA_CERTS: path });
    const bundle = readFileSync(variables.REQUESTS_CA_BUNDLE!, "utf8");
    expect([certificate, company].map((pem) => bundle.split(pem).length - 1)).toEqual([1, 1]);
    expect(bundle.replaceAll("\n", "")).toContain(rootCertificates[0]!.replaceAll("\n", ""));
    expect(readFileSync(variables.NODE_EXTRA_CA_CERTS!, "utf8")).toBe(company + certificate);
    expect(readFileSync(variables.WGETRC!, "utf8")).toMatch(/^tries = 7\n.*ca_certificate = .*a b-.*bundle.pem\n$/s);
  });
});
