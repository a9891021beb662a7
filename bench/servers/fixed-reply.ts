// One fixed reply, by Soundstage's proxy and by a plain HTTPS server with the same certificate.
import { once } from "node:events";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { pino } from "pino";
import { loadAuthority } from "../../dist/proxy/authority.js";
import { startProxy } from "../../dist/proxy/listener.js";
import { services } from "../../dist/services/registry.js";

const logger = pino({ level: "silent" });
const authority = await loadAuthority({ domains: ["slack.com"], logger });
const response = { status: 200, headers: { "content-type": "application/json" }, body: '{"ok":true}' };

const proxy = await startProxy({
  ...{ host: "127.0.0.1", port: 0, authority, logger, maxBodyBytes: 1_000_000 },
  services,
  gateway: {
    authenticate: async () => ({ environmentId: "fixed", services: [] }),
    serve: async () => ({ type: "reply", response }),
  },
  egress: { mode: "deny", allowHosts: [], managementPort: 0 },
});
const direct = createServer(authority.leaf("slack.com"), (request, reply) => {
  const headers = { ...response.headers, "content-length": response.body.length };
  request.resume().on("end", () => reply.writeHead(response.status, headers).end(response.body));
});
direct.keepAliveTimeout = 600_000;
await once(direct.listen(0, "127.0.0.1"), "listening");
process.on("disconnect", () => process.exit());
process.send!({
  proxyPort: proxy.port,
  directPort: (direct.address() as AddressInfo).port,
  certificate: authority.certificate(),
});
