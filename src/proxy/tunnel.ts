import type { Socket } from "node:net";
import type { Target } from "../net/target.js";
import type { Claims, Routes } from "../services/routing.js";

/** Whose requests a connection carries. */
export interface Caller {
  readonly environmentId: string;
  readonly routes: Routes<Claims>;
  /** Whether the egress rules decide about what is not simulated. Otherwise it is refused. */
  readonly mayLeave: boolean;
}

/** A connection to a host that is simulated, wholly or in part. Fixed when it opens. */
export interface Tunnel extends Caller, Target {}

// A property, not a WeakMap, since an HTTP/2 request shows only a stand-in for its socket.
const TUNNEL = Symbol("tunnel");
type Marked = Socket & { [TUNNEL]?: Tunnel | undefined };

export const tunnelOf = (socket: Socket): Tunnel | undefined => (socket as Marked)[TUNNEL];

export function markTunnel(socket: Socket, tunnel: Tunnel): void {
  (socket as Marked)[TUNNEL] = tunnel;
}
