import type { Server, Socket } from "node:net";
import { splice, systemNetwork } from "../../net/network.js";
import { Listeners } from "../listeners.js";
import { Keeper, requireProgram } from "./keeper.js";

export interface Isolation {
  /** The command line that runs `command` inside. */
  wrap(command: readonly string[], cwd: string): string[];
  close(): Promise<void>;
}

/** Joins a connection from inside to a port of this machine's loopback. */
export function dialLocally(socket: Socket, port: number): void {
  systemNetwork.dial(["127.0.0.1", "::1"], port).then(
    (remote) => splice(socket, remote),
    () => socket.destroy(),
  );
}

/** A network that captures nothing by itself: loopback alone, on which `ports` lead to the same ports outside. */
export async function loopbackNetwork(ports: readonly number[]): Promise<Isolation> {
  const commands = [[requireProgram("ip"), "link", "set", "lo", "up"]];
  const keeper = new Keeper();
  const listeners = new Listeners();
  const close = (): Promise<void> => keeper.close().then(() => listeners.close());
  const onHandle = (server: unknown, index = 0): void =>
    listeners.serve(server as Server, (socket) => dialLocally(socket, ports[index]!));
  try {
    await keeper.order({ commands, listeners: ports.map((port) => ({ host: "127.0.0.1", port })) }, { onHandle });
  } catch (error) {
    await close();
    throw error;
  }
  return { wrap: (command, cwd) => keeper.wrap(command, cwd), close };
}
