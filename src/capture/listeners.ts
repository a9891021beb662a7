import type { Server, Socket } from "node:net";

/** The servers of one capture, and their connections, so that all can be ended together. */
export class Listeners {
  readonly #servers: Server[] = [];
  readonly #sockets = new Set<Socket>();

  serve(server: Server, handle: (socket: Socket) => void): void {
    this.#servers.push(server);
    server.on("connection", (socket) => {
      socket.allowHalfOpen = true;
      this.#sockets.add(socket);
      // A failure also closes the socket, which is all that anyone here acts on.
      socket.on("error", () => {}).once("close", () => this.#sockets.delete(socket));
      handle(socket.setNoDelay());
    });
  }

  close(): void {
    for (const server of this.#servers) server.close();
    for (const socket of this.#sockets) socket.destroy();
  }
}
