import type { ServiceContext, WireRequest, WireResponse } from "../../contract.js";
import { replies } from "../replies.js";
import type { LinearTables } from "../tables/index.js";

export function handle(request: WireRequest, context: ServiceContext<LinearTables>): WireResponse {
  context.reportGap({ operation: request.url.pathname, detail: "GraphQL is not served yet" });
  return replies.serverError(501);
}

export function operationsOf(_request: WireRequest): string[] {
  return [];
}

export function hasOperation(_name: string): boolean {
  return false;
}
