/** A vendor's hosted MCP server. A direct URL has no host of its own, so there the path tells. */
export const isMcpUrl = ({ hostname, pathname }: URL): boolean => hostname.startsWith("mcp.") || pathname === "/mcp";
