// Runs as root of a new user namespace, and keeps its network and mount namespaces alive until the launcher leaves.
// A socket stays in the namespace where it was made, whoever holds it. So the listeners made here are handed to the
// launcher, which serves them from outside, and no way out exists but through it.
"use strict";

const { execFileSync } = require("node:child_process");
const dgram = require("node:dgram");
const { once } = require("node:events");
const net = require("node:net");
const { pipeline } = require("node:stream");

const send = (message, handle) => new Promise((resolve) => process.send(message, handle, resolve));

async function setUp({ commands, listeners, resolver }) {
  for (const [program, ...args] of commands) execFileSync(program, args, { stdio: ["ignore", "ignore", "inherit"] });
  for (const [index, { host, port }] of listeners.entries()) {
    const server = net.createServer().listen({ host, port });
    await once(server, "listening");
    await send({ listener: index }, server);
    server.close();
  }
  if (!resolver) return;
  const udp = dgram.createSocket("udp4").bind(53, resolver);
  await once(udp, "listening");
  await send({ resolver }, udp);
  udp.close();
}

/** `server` listens outside; its connections go to the same port inside. */
function publish(server, port) {
  server.on("connection", (outer) => {
    outer.allowHalfOpen = true;
    const inner = net.connect({ host: "localhost", port, allowHalfOpen: true, autoSelectFamily: true });
    pipeline(outer, inner, outer, () => {});
  });
}

process.on("message", async (message, handle) => {
  try {
    if (message.publish) publish(handle, message.publish);
    else await setUp(message);
    await send({ done: true });
  } catch (error) {
    console.error(error.message);
    process.exit(1);
  }
});
process.on("disconnect", () => process.exit());
