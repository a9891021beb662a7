import type { WireResponse } from "../services/contract.js";

/** The inspector's file at a URL's path, if it has one. */
export async function inspectorFile(_path: string): Promise<WireResponse | undefined> {
  return undefined;
}
