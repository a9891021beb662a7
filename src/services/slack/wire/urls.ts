/** Where a direct URL's path leads. The first part of a path tells Slack's hosts apart. */
export function vendorUrl(directPath: string): URL {
  const path = directPath.replace(/^\/+/, "");
  if (/^(upload|files-pri)\//.test(path)) return new URL(`https://files.slack.com/${path}`);
  if (path.startsWith("services/")) return new URL(`https://hooks.slack.com/${path}`);
  return new URL(`https://slack.com/api/${path.replace(/^api\/+/, "")}`);
}

/** The operation that a URL asks for: a Web API method, or one of the three things that are not methods. */
export function operationAt(url: URL): string | undefined {
  if (url.pathname.startsWith("/api/")) return url.pathname.slice("/api/".length).replace(/\/$/, "");
  if (url.pathname.startsWith("/upload/")) return "file_upload";
  if (url.pathname.startsWith("/files-pri/")) return "file_download";
  return url.pathname.startsWith("/services/") ? "incoming_webhook" : undefined;
}
