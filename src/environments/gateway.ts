import type { WebSocket } from "ws";
import type { WireRequest, WireResponse } from "../services/contract.js";

/** What an entrance does with the client's connection. */
export type Outcome =
  | { readonly type: "reply"; readonly response: WireResponse }
  /** An injected fault: end the connection without a reply. */
  | { readonly type: "drop" }
  /** The environment was deleted or has expired. */
  | { readonly type: "gone" };

/** The environment that a proxy credential opens. */
export interface Admission {
  readonly environmentId: string;
  /** The names of those that it holds. */
  readonly services: readonly string[];
}

/** All that the agent's entrances may do with environments. */
export interface Gateway {
  /** The live environment that a proxy password opens. Rejects only if the database is out of reach. */
  authenticate(password: string): Promise<Admission | undefined>;
  /**
   * Has a service answer a request; by default the one that claims its URL. Never rejects: an outage is a 503 reply.
   * `isAbandoned` tells whether the client has stopped waiting.
   */
  serve(environmentId: string, request: WireRequest, service?: string, isAbandoned?: () => boolean): Promise<Outcome>;
}

/** The way to events that a vendor sends over a WebSocket. */
export interface SocketGateway {
  servesSockets(host: string): boolean;
  /** Resolves with what takes the socket once it is open. Rejects with a `Refusal` if it may not open. */
  admitSocket(environmentId: string, url: URL): Promise<(socket: WebSocket) => void>;
}
