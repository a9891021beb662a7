// bridge.cjs PORT SOCKET LIFELINE PID: joins PORT to SOCKET, and kills the command, PID, when LIFELINE closes.
"use strict";

const fs = require("node:fs");
const net = require("node:net");
const { pipeline } = require("node:stream");

const [port, path, lifeline, pid] = process.argv.slice(2);

// Node undoes the shell's ignoring of signals.
for (const name of ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGUSR2"]) process.on(name, () => {});

function ready() {
  fs.writeSync(1, "ready");
  fs.closeSync(1);
  fs.openSync("/dev/null", "w");
}

net
  .createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
    pipeline(client, net.connect({ path, allowHalfOpen: true }), client, () => {});
  })
  .listen(Number(port), "127.0.0.1", () => {
    const connection = net.connect(lifeline, ready);
    connection.on("error", () => {}).on("close", () => process.kill(Number(pid), "SIGKILL"));
    connection.resume();
  });
