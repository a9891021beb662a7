// The part of the service contract that tells apps of what happened.
import type { Change } from "../store/changes.js";
import type { Tables } from "../store/tables.js";
import type { ServiceContext } from "./context.js";

/** What one request wrote. */
export interface Write {
  readonly changes: readonly Change[];
  /** Whether the request's Authorization header held this token, and so acted as its user. */
  carriedToken(token: string): boolean;
}

/** Who is listening. */
export interface Audience {
  /** The users whose apps have a subscription. */
  readonly userIds: readonly string[];
  /** The keys of the webhook rows that were made or changed through the vendor's API. */
  readonly webhookIds: readonly string[];
}

export interface Webhook {
  readonly id: string;
  readonly url: string;
  readonly secret: string;
}

export interface VendorEvent {
  /** A subscription that lists any of these gets it. */
  readonly names: readonly string[];
  /** Lacks whatever depends on the listener, the attempt or the wall clock. */
  readonly payload: object;
  /** Those of the audience who may know of it. */
  readonly userIds: readonly string[];
  readonly webhooks?: readonly Webhook[];
  /**
   * Set if a person waits for the app's answer. One subscription then gets it, once, and the answer goes to the
   * service's `acknowledge` with this key.
   */
  readonly question?: string;
}

export type FailureReason = "timeout" | "connection" | "status";

/** One try at delivering one event. */
export interface Attempt {
  /** Hexadecimal digits that follow from the environment's seed and the event. The same in every try. */
  readonly eventId: string;
  /** The id of the subscription or webhook. */
  readonly listenerId: string;
  readonly payload: object;
  /** 0 for the first try. */
  readonly retry: number;
  /** Why the try before this one failed. */
  readonly reason: FailureReason | null;
}

/** Verifiers compare a signature's time with their own clock, so it is the machine's and not the environment's. */
export interface Signer {
  readonly secret: string;
  readonly wallTime: Date;
}

export interface SignedPost {
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string;
}

/** Events over a WebSocket that the app opens. */
export interface SocketProtocol<T extends Tables = Tables> {
  /** Serves nothing else. */
  readonly host: string;
  readonly mostSockets: number;
  /** Whose app holds this URL, and what it is told first. Undefined if the URL is not valid. Writes nothing. */
  admit(url: URL, context: ServiceContext<T>): Promise<{ userId: string; greeting(open: number): string } | undefined>;
  /** The app acknowledges the frame by sending back `receipt`. */
  frame(attempt: Attempt): { text: string; receipt: string };
  receiptIn(text: string): string | undefined;
  /** What the app sent with its receipt, as it would be in the body of an HTTP reply. */
  answerIn?(text: string): string;
  /** The last frame: the app should connect again if the server is only `restarting`. */
  farewell(cause: "restarting" | "ended" | "full"): string;
}

export interface ServiceEvents<T extends Tables = Tables> {
  /** All that a subscription may list. */
  readonly names: readonly string[];
  /** Where the vendor's examples read the signing secret from. */
  readonly secretVariable: string;
  readonly timeLimitSeconds: number;
  /** The wait before each retry. */
  readonly retrySeconds: readonly number[];
  /** Where the vendor's API keeps webhooks, and the operations that set one going. */
  readonly webhooks?: { readonly table: string; readonly operations: readonly string[] };
  readonly socket?: SocketProtocol<T>;

  /** The events of one request, in order. `context` shows the rows as that request left them. Writes nothing. */
  derive(write: Write, audience: Audience, context: ServiceContext<T>): Promise<VendorEvent[]>;
  post(attempt: Attempt, signer: Signer): SignedPost;
  isAccepted(status: number): boolean;
  /** Whether the receiver asked, in a refusal's headers, not to be tried again. */
  declinesRetry?(headers: Readonly<Record<string, unknown>>): boolean;
  /** The vendor's test of a new URL, whose reply must hold `challenge`. */
  handshake?(challenge: string, signer: Signer): SignedPost;
}
