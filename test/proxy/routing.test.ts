import { createServer } from "node:http";
import { connect, createServer as createTcpServer } from "node:net";
import { describe, expect, test } from "vitest";
import { createRelay } from "../../src/capture/relay.js";
import { type Claims, coveringDomains, Routes } from "../../src/services/routing.js";
import { listen, readAll, reply, testProxy } from "./harness.js";

const tokenEndpoints = { "auth.cloud.example": ["/token"] };
const office = { vendor: "cloud", domains: [], tokenEndpoints };
const services: Claims[] = [
  { name: "chat", neverForwarded: true, domains: ["chat.example"], hosts: ["chat.example"] },
  { name: "mail", ...office, hosts: ["mail.cloud.example"], sharedHosts: { "www.cloud.example": ["/mail/"] } },
  { name: "diary", ...office, hosts: [], sharedHosts: { "www.cloud.example": ["/diary/", "/mail/diary/"] } },
  { name: "code", domains: [], hosts: ["code.example", "api.code.example"] },
  { name: "tickets", domains: ["sites.example"], hosts: [] },
];

describe("routes", () => {
  test.each([
    ["", "https://a.chat.example./x", "chat"],
    ["chat", "https://code.example/x", undefined],
    ["code", "https://code.example/x", "code"],
    ["code", "https://docs.code.example/x", undefined],
    ["tickets", "https://any.sites.example/x", "tickets"],
    ["mail", "https://www.cloud.example/mail/x", "mail"],
    ["mail", "https://www.cloud.example/diary/x", "diary"],
    ["mail", "https://www.cloud.example/mail/diary/x", "diary"],
    ["mail", "https://www.cloud.example//%44iary/x", "diary"],
    ["mail", "https://www.cloud.example/drive%2F..%2Fdiary/x", "diary"],
    ["mail", "https://www.cloud.example/drive/x", undefined],
    ["mail", "https://model.cloud.example/x", undefined],
    ["mail", "https://auth.cloud.example/token", "mail"],
    ["diary", "https://auth.cloud.example/token", "diary"],
    ["diary", "https://mail.cloud.example/x", "mail"],
    ["code", "https://auth.cloud.example/token", undefined],
    ["mail", "https://constructor/x", undefined],
  ])("holding [%s], %s goes to %s", (held, url, name) => {
    expect(new Routes(services, [held]).serviceAt(new URL(url))?.name).toBe(name);
  });

  test("the CA covers each claimed host once, and not its parent", () => {
    expect(coveringDomains(services).sort()).toEqual([
      ...["auth.cloud.example", "chat.example", "code.example"],
      ...["mail.cloud.example", "sites.example", "www.cloud.example"],
    ]);
  });
});

/** A proxy whose every outside host is one local server. */
async function proxyHolding(held: string[], egress = {}) {
  const port = await listen(
    createServer((request, response) => response.end(`real ${request.headers.host}${request.url}`)),
  );
  const dialled: number[] = [];
  const network = {
    resolve: async () => ["93.184.216.34"],
    dial: async (_addresses, wanted) => (dialled.push(wanted), connect(port, "127.0.0.1")),
  };
  const serve = async (_id, _request, service) => reply(`replica ${service}`);
  const proxy = await testProxy({ services, held, serve, egress: { network, ...egress } });
  return { ...proxy, dialled, text: async (url: string) => (await proxy.fetch(url)).text() };
}

describe("the proxy", () => {
  test("forwards a vendor's host unless the environment holds its service", async () => {
    expect(await (await proxyHolding(["chat"])).text("http://code.example/a")).toBe("real code.example/a");
    expect(await (await proxyHolding(["code"])).text("https://code.example/a")).toBe("replica code");
  });

  test("splits a shared host by path, and leaves the rest to the egress rules", async () => {
    const open = await proxyHolding(["mail"]);
    expect(await open.text("https://www.cloud.example/mail/a")).toBe("replica mail");
    expect(await open.text("http://www.cloud.example/diary/a")).toBe("replica diary");
    expect(open.dialled).toEqual([]);
    expect(await open.text("http://www.cloud.example/drive/a?b")).toBe("real www.cloud.example/drive/a?b");
    // The stand-in speaks no TLS, so it cannot prove to be the host.
    expect((await open.fetch("https://www.cloud.example/drive/a")).status).toBe(502);
    expect(open.dialled).toEqual([80, 443]);

    const denied = await proxyHolding(["mail"], { mode: "deny" });
    expect(await denied.text("https://www.cloud.example/drive/a")).toContain("Egress is denied");
    expect(await denied.text("https://www.cloud.example/mail/a")).toBe("replica mail");
  });

  test("--allow-host releases a token endpoint, and nothing else", async () => {
    expect(await (await proxyHolding(["mail"])).text("https://auth.cloud.example/token")).toBe("replica mail");
    const released = await proxyHolding(["mail"], { allowHosts: ["*.cloud.example"] });
    expect(await released.text("http://auth.cloud.example/token")).toBe("real auth.cloud.example/token");
    expect(await released.text("https://www.cloud.example/mail/a")).toBe("replica mail");
    expect(await released.text("https://mail.cloud.example/a")).toBe("replica mail");
  });

  test("passes nothing on for a private network that does not allow the host", async () => {
    const proxy = await proxyHolding(["mail"]);
    const proxyUrl = `http://agent:key-a@127.0.0.1:${proxy.port}`;
    const port = await listen(
      createTcpServer(createRelay({ proxyUrl, permits: () => true, mayLeave: () => false }).accept),
    );
    const get = (path: string) => {
      const socket = connect(port, "127.0.0.1");
      socket.write(`GET ${path} HTTP/1.1\r\nHost: www.cloud.example\r\nConnection: close\r\n\r\n`);
      return readAll(socket);
    };
    expect(await get("/mail/a")).toContain("replica mail");
    expect(await get("/drive/a")).toMatch(/^HTTP\/1.1 403/);
    expect(proxy.dialled).toEqual([]);
  });
});
