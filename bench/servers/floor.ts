// The floor: a bare Hono server that answers an episode's calls, and its tunnel, with one trivial statement each.
// Once it is given replies, it sends those instead, and commits each to a log as Soundstage must.
import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import pg from "pg";
import { pino } from "pino";
import { loadAuthority } from "../../dist/proxy/authority.js";

const pool = new pg.Pool({ connectionString: process.argv[2], max: 8 });
const authority = await loadAuthority({ domains: ["slack.com"], logger: pino({ level: "silent" }) });

const LOG = { name: "log", text: "INSERT INTO log (reply) VALUES ($1)" };
const FORGET = {
  name: "forget",
  text: "DELETE FROM log WHERE id = ANY (ARRAY(SELECT id FROM log ORDER BY id LIMIT $1 FOR UPDATE SKIP LOCKED))",
};
/** By path. */
let replies = new Map<string, unknown>();

const app = new Hono();
app.put("/replies", async (context) => {
  await pool.query(`
    CREATE TABLE log (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, reply text);
    ALTER TABLE log ALTER reply SET STORAGE EXTERNAL`);
  replies = new Map(Object.entries(await context.req.json<object>()));
  return context.json({});
});
app.get("/ca.pem", (context) => context.text(authority.certificate()));
app.all("*", async (context) => {
  if (context.req.method === "POST") await context.req.json();
  if (replies.has(context.req.path)) {
    const reply = JSON.stringify(replies.get(context.req.path));
    await pool.query(LOG, [reply]);
    return context.body(reply);
  }
  await (replies.size > 0 && context.req.method === "DELETE"
    ? pool.query(FORGET, [replies.size])
    : pool.query("SELECT 1"));
  const proxyUrl = `http://agent:floor@127.0.0.1:${port}`;
  return context.json({ ok: true, environmentId: "floor", runId: "floor", ts: "1.0", passed: true, proxyUrl });
});

const listener = getRequestListener(app.fetch);
const secure = createHttpsServer(authority.leaf("slack.com"), listener);
const server = createServer({ keepAliveTimeout: 600_000 }, listener).on("connect", (_request, socket) => {
  socket.on("error", () => {});
  void pool.query("SELECT 1").then(() => {
    socket.write("HTTP/1.1 200 Connection established\r\n\r\n");
    secure.emit("connection", socket);
  });
});
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = server.address() as AddressInfo;
process.on("disconnect", () => process.exit());
process.send!({ url: `http://127.0.0.1:${port}` });
