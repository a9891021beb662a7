// The in-memory peer. It refuses a token's 5,000th call, so it is given many.
import { once } from "node:events";
import { type AddressInfo, Server } from "node:net";
import { createEmulator } from "emulate";

const TOKENS = 64;
const ISSUES = 120;

// It takes no address, and would listen on all of them.
const { listen } = Server.prototype;
const listening = new Promise<Server>((resolve) => {
  Server.prototype.listen = function (this: Server) {
    resolve(this);
    return listen.call(this, { port: 0, host: "127.0.0.1" });
  };
});

const service = process.argv[2] as "slack" | "linear";
const tokens = Array.from({ length: TOKENS }, (_, index) => `bench_token_${index}`);
const user = "agent@bench.example";
const seed = {
  slack: { tokens: Object.fromEntries(tokens.map((token) => [token, { login: "admin" }])) },
  linear: {
    linear: {
      users: [{ email: user, name: "Agent", admin: true }],
      teams: [{ key: "ENG", name: "Engineering" }],
      issues: Array.from({ length: ISSUES }, (_, index) => ({ team: "ENG", title: `Issue ${index}`, assignee: user })),
      tokens: tokens.map((token) => ({ token, user, scopes: ["read", "write"] })),
    },
  },
}[service];

await createEmulator({ service, seed });
const server = await listening;
if (!server.listening) await once(server, "listening");
process.on("disconnect", () => process.exit());
process.send!({ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, tokens });
