import { Socket as UdpSocket } from "node:dgram";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { createServer, type Server, type Socket } from "node:net";
import { hostname } from "node:os";
import { join } from "node:path";
import { codeOf, StartupError } from "../../errors.js";
import { BUNDLE_FILE, JAVA_STORE_FILE } from "../files.js";
import { Listeners } from "../listeners.js";
import { createRelay } from "../relay.js";
import { SYSTEM_BUNDLES, SYSTEM_JAVA_STORES } from "../trust.js";
import { Keeper, requireProgram } from "./keeper.js";
import { dialLocally, type Isolation } from "./loopback.js";
import type { Door, Plan } from "./plan.js";
import { answerQuery } from "./resolver.js";

export interface IsolationSetting {
  readonly plan: Plan;
  readonly proxyUrl: string;
  /** Holds the capture's files. */
  readonly dir: string;
  readonly publish: readonly number[];
}

/** Where resolvers look when they have no settings. */
const RESOLVER = "127.0.0.1";

/** With the system's own files covered, even a process that drops its variables finds the proxy and trusts it. */
async function setUpCommands({ plan, dir }: IsolationSetting): Promise<string[][]> {
  const [ip, mount] = [requireProgram("ip"), requireProgram("mount")];
  const settings = {
    hosts: `127.0.0.1 localhost ${hostname()}\n::1 localhost\n${plan.hostsFile}`,
    "resolv.conf": `nameserver ${RESOLVER}\n`,
    // Other sources of names ask a daemon outside.
    "nsswitch.conf": "passwd: files systemd sss\ngroup: files systemd sss\nhosts: files dns\n",
  };
  await Promise.all(Object.entries(settings).map(([name, text]) => writeFile(join(dir, name), text)));
  const covers = [
    ...Object.keys(settings).map((name) => ({ name, path: `/etc/${name}` })),
    ...SYSTEM_BUNDLES.map((path) => ({ name: BUNDLE_FILE, path })),
    ...SYSTEM_JAVA_STORES.map((path) => ({ name: JAVA_STORE_FILE, path })),
  ];
  return [
    [ip, "link", "set", "lo", "up"],
    ...plan.foreignAddresses.map((address) => [ip, "address", "add", address, "dev", "lo"]),
    ...covers
      .filter(({ path }) => existsSync(path))
      .map(({ name, path }) => [mount, "-n", "--bind", join(dir, name), path]),
  ];
}

async function publishPort(keeper: Keeper, port: number): Promise<void> {
  const server = createServer().listen(port, "127.0.0.1");
  await once(server, "listening").catch((error) => {
    throw new StartupError(`Cannot publish port ${port} (${codeOf(error)}). Choose another.`);
  });
  try {
    await keeper.order({ publish: port }, { handle: server });
  } finally {
    server.close();
  }
}

/** Makes a network with loopback alone, whose only ways out are the plan's doors. Rejects rather than do less. */
export async function isolate(setting: IsolationSetting): Promise<Isolation> {
  const { plan, proxyUrl, publish } = setting;
  const commands = await setUpCommands(setting);
  const relay = createRelay({ proxyUrl, permits: plan.permits, mayLeave: plan.mayLeave });
  const listeners = new Listeners();
  const keeper = new Keeper();
  let resolver: UdpSocket | undefined;

  function enter({ target, local }: Door, socket: Socket): void {
    if (!target) relay.accept(socket);
    else if (local) dialLocally(socket, target.port);
    else relay.carry(socket, target);
  }

  function onHandle(handle: unknown, listener = 0): void {
    if (!(handle instanceof UdpSocket)) {
      return listeners.serve(handle as Server, (socket) => enter(plan.doors[listener]!, socket));
    }
    resolver = handle.on("message", (query, { port, address }) => {
      const reply = answerQuery(query, plan.addressOf);
      if (reply && port > 0) handle.send(reply, port, address, () => {});
    });
  }

  async function close(): Promise<void> {
    await keeper.close();
    listeners.close();
    resolver?.close();
  }

  try {
    await keeper.order({ commands, listeners: plan.doors, resolver: RESOLVER }, { onHandle });
    for (const port of new Set(publish)) await publishPort(keeper, port);
  } catch (error) {
    await close();
    throw error;
  }
  return { wrap: (command, cwd) => keeper.wrap(command, cwd), close };
}
