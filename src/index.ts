export { Soundstage } from "./client/soundstage.js";
export { SoundstageError, type SoundstageOptions } from "./client/transport.js";
export type { ServerOptions } from "./server/options.js";
export { type RunningServer, startServer } from "./server/start.js";
