// Sends each request to the part of Linear that answers it.
import type { ServiceContext, WireRequest, WireResponse } from "../contract.js";
import { lazy } from "../kit/lazy.js";
import { isMcpUrl } from "../kit/mcp-url.js";
import { OTHER_OPERATIONS, otherOperationAt } from "./addresses.js";
import * as graphql from "./graphql/endpoint.js";
import { authorizePage } from "./oauth/authorize.js";
import { revoke, token } from "./oauth/tokens.js";
import type { LinearTables } from "./tables/index.js";
import { download, upload } from "./uploads.js";

const HANDLERS = {
  oauth_authorize: authorizePage,
  oauth_token: token,
  oauth_revoke: revoke,
  file_upload: upload,
  file_download: download,
};

const mcp = lazy(async () => (await import("./mcp/index.js")).server);

export async function handle(request: WireRequest, context: ServiceContext<LinearTables>): Promise<WireResponse> {
  const other = otherOperationAt(request.url);
  if (other) return HANDLERS[other](request, context);
  return isMcpUrl(request.url) ? (await mcp()).handle(request, context) : graphql.handle(request, context);
}

export async function operationsOf(request: WireRequest): Promise<string[]> {
  const other = otherOperationAt(request.url);
  if (other) return [other];
  return isMcpUrl(request.url) ? (await mcp()).operationsOf(request) : graphql.operationsOf(request);
}

export const hasOperation = (name: string): boolean =>
  OTHER_OPERATIONS.some((other) => other === name) || graphql.hasOperation(name);
