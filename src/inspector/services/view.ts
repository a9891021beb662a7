// What a service's view implements.
export type { ServiceView, ViewProps } from "../model/world.js";
