/** Open connections to one proxy process. Further ones get a 503. */
export const MAX_CONNECTIONS = 16_384;
/** Open tunnels of one environment to one proxy process, so that one agent cannot use up the rest's. */
export const MAX_TUNNELS_PER_ENVIRONMENT = 1_024;
/** Requests of one environment in progress in one proxy process. */
export const MAX_REQUESTS_PER_ENVIRONMENT = 2_048;
/** What their bodies may hold together, counted in bodies of the largest size. */
export const MAX_BODIES_PER_ENVIRONMENT = 4;
/** Concurrent requests on one HTTP/2 connection. */
export const MAX_STREAMS = 128;
/** A request's line and headers. Some clients may put a whole message in the query. */
export const MAX_HEADER_BYTES = 256 * 1024;

/** For a TLS handshake, and again for a request's headers. */
export const HANDSHAKE_TIMEOUT_MS = 60_000;
/** For the next byte of a body. */
export const BODY_PAUSE_TIMEOUT_MS = 30_000;
/** For a whole body. */
export const BODY_TIMEOUT_MS = 300_000;
/** Between requests. Longer than clients keep a connection (Go: 90 s), so that they close it first. */
export const IDLE_TIMEOUT_MS = 120_000;
/** For silence while a reply is due, or in a tunnel to another host. A model may think for many minutes. */
export const SILENCE_TIMEOUT_MS = 3_600_000;
/** For a connection to another host. */
export const DIAL_TIMEOUT_MS = 30_000;
/** For requests in progress when the proxy closes. */
export const DRAIN_TIMEOUT_MS = 10_000;
