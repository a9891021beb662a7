/** What a request can ask for that is not a field of the GraphQL API. */
export const OTHER_OPERATIONS = [
  "oauth_authorize",
  "oauth_token",
  "oauth_revoke",
  "file_upload",
  "file_download",
] as const;

export type OtherOperation = (typeof OTHER_OPERATIONS)[number];

/** By the path alone where that will do, since a direct URL has one host for all. */
export function otherOperationAt({ hostname, pathname }: URL): OtherOperation | undefined {
  const oauth = /^(\/oauth)?\/(authorize|token|revoke)$/.exec(pathname);
  if (oauth && (oauth[1] || hostname === "mcp.linear.app"))
    return `oauth_${oauth[2] as "authorize" | "token" | "revoke"}`;
  if (pathname.startsWith("/upload/")) return "file_upload";
  return /^(uploads|public)\./.test(hostname) ? "file_download" : undefined;
}
