// Sends Node's TLS connections to simulated hosts through the proxy. Every HTTP client ends in tls.connect, whatever
// agent it uses, and most of them ignore HTTPS_PROXY. Other hosts are left alone.
"use strict";

// Deno and Bun may load this too, but their fetch follows HTTPS_PROXY by itself.
if (!process.versions.deno && !process.versions.bun) install(require("./settings.json"));

function install({ proxyUrl, domains, hosts }) {
  const net = require("node:net");
  const tls = require("node:tls");
  const proxy = new URL(proxyUrl);

  function isSimulated(name) {
    const host = String(name).toLowerCase().replace(/\.+$/, "");
    return hosts.includes(host) || domains.some((domain) => host === domain || host.endsWith(`.${domain}`));
  }

  const connectTls = tls.connect;
  tls.connect = function connect(...args) {
    const options = optionsOf(args);
    // A client that resolves the name itself gives an address, and the name apart.
    const host = [options.host, options.servername].find(isSimulated);
    if (!host || options.socket || options.path) return connectTls.apply(this, args);

    const { wire, stream } = openTunnel(proxy, `${host}:${options.port || 443}`);
    const onSecure = args.filter((arg) => typeof arg === "function");
    const socket = connectTls({ ...options, socket: stream }, ...onSecure);
    // An idle connection in a pool must not keep the process alive.
    socket.ref = () => (wire.ref(), socket);
    socket.unref = () => (wire.unref(), socket);
    if (options.timeout) socket.setTimeout(options.timeout);
    return socket;
  };

  // What is left cannot be sent through a tunnel from here, and must not reach the real host.
  const connectPlain = net.Socket.prototype.connect;
  net.Socket.prototype.connect = function connect(...args) {
    const given = Array.isArray(args[0]) ? args[0] : args;
    const options = optionsOf(given);
    if (!isSimulated(options.host) || options.path) return connectPlain.apply(this, args);
    const refusal = new Error(`Soundstage captures ${options.host} in Node only over https:// or wss://`);
    const lookup = (_host, _options, done) => process.nextTick(done, refusal);
    return connectPlain.call(this, { ...options, lookup });
  };

  require("node:module").syncBuiltinESMExports();
}

/** Reads `(options)` and `(port, host?, options?)`. */
function optionsOf(args) {
  const positional = typeof args[0] === "object" ? {} : { port: args[0] };
  if (typeof args[1] === "string") positional.host = args[1];
  return Object.assign(positional, ...args.filter((arg) => typeof arg === "object"));
}

/** tls.connect must return at once, so it gets a stream that holds its writes until the proxy has agreed. */
function openTunnel(proxy, target) {
  const { Duplex } = require("node:stream");
  const host = proxy.hostname.replace(/^\[|\]$/g, "");
  const overTls = proxy.protocol === "https:";
  const port = Number(proxy.port) || (overTls ? 443 : 80);
  const wire = require(overTls ? "node:tls" : "node:net").connect({ host, port, noDelay: true });
  const stream = new Duplex({
    read: () => wire.resume(),
    write: (chunk, _encoding, done) => wire.write(chunk, () => done()),
    final: (done) => wire.end(() => done()),
    destroy(error, done) {
      wire.destroy();
      done(error);
    },
  });
  stream.cork();

  let reply = "";
  wire.on("data", function onReply(chunk) {
    reply += chunk.toString("latin1");
    if (!reply.includes("\r\n\r\n")) return;
    if (!/^HTTP\/1\.\d 200/.test(reply)) {
      return stream.destroy(new Error(`Soundstage's proxy refused ${target}: ${reply.split("\r\n")[0]}`));
    }
    wire.off("data", onReply).on("data", (bytes) => stream.push(bytes) || wire.pause());
    stream.uncork();
  });
  wire.on("end", () => stream.push(null)).on("error", (error) => stream.destroy(error));

  const credential = Buffer.from(decodeURIComponent(`${proxy.username}:${proxy.password}`)).toString("base64");
  wire.write(`CONNECT ${target} HTTP/1.1\r\nHost: ${target}\r\nProxy-Authorization: Basic ${credential}\r\n\r\n`);
  return { wire, stream };
}
