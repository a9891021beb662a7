import type { WireRequest } from "../../contract.js";

/** The site of a direct URL, which names none. Any site's host reaches the environment's one site. */
export const USUAL_HOST = "puffinway.atlassian.net";
export const GATEWAY_HOST = "api.atlassian.com";
export const TOKEN_HOST = "auth.atlassian.com";

export const vendorUrl = (directPath: string): URL => new URL(`https://${USUAL_HOST}${directPath}`);

export interface Address {
  /** What the client's URLs begin with. */
  readonly base: string;
  /** What follows that. */
  readonly path: string;
  /** The same in version 3, by which operations are declared. */
  readonly route: string;
  readonly version: 2 | 3;
  /** Of the OAuth form. */
  readonly cloudId: string | undefined;
}

export function addressOf({ url, directBase }: WireRequest): Address {
  const [prefix = "", cloudId] = /^\/ex\/jira\/([^/]+)/.exec(url.pathname) ?? [];
  const path = url.pathname.slice(prefix.length).replace(/^\/+/, "/");
  const route = path
    .replace(/^\/rest\/api\/(2|latest)\//, "/rest/api/3/")
    .replace(/^\/rest\/agile\/latest\//, "/rest/agile/1.0/");
  return {
    base: (directBase ?? url.origin) + prefix,
    path,
    route,
    version: path.startsWith("/rest/api/3/") ? 3 : 2,
    cloudId,
  };
}
