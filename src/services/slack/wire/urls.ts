/** Where a direct URL's path leads. The first part of a path tells Slack's hosts apart. */
export function vendorUrl(directPath: string): URL {
  const path = directPath.replace(/^\/+/, "");
  if (/^(upload|files-pri)\//.test(path)) return new URL(`https://files.slack.com/${path}`);
  if (/^(services|commands|actions|app)\//.test(path)) return new URL(`https://hooks.slack.com/${path}`);
  if (path === "mcp") return new URL("https://mcp.slack.com/mcp");
  if (path.startsWith("oauth/")) return new URL(`https://slack.com/${path}`);
  return new URL(`https://slack.com/api/${path.replace(/^api\/+/, "")}`);
}

/** The operation that a URL asks for: a Web API method, or one of the things that are not methods. */
export function operationAt(url: URL): string | undefined {
  if (url.pathname.startsWith("/api/")) return url.pathname.slice("/api/".length).replace(/\/$/, "");
  if (url.pathname.startsWith("/upload/")) return "file_upload";
  if (url.pathname.startsWith("/files-pri/")) return "file_download";
  if (/^\/(commands|actions|app)\//.test(url.pathname)) return "response_url";
  if (url.pathname.startsWith("/oauth/")) return "oauth_authorize";
  return url.pathname.startsWith("/services/") ? "incoming_webhook" : undefined;
}
