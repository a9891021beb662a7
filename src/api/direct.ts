import type { IncomingMessage } from "node:http";
import { parseEnvironmentId } from "../environments/environment.js";
import { LIMITS } from "../environments/limits.js";
import { Refusal } from "../errors.js";
import { isAbandoned, readBody, wireHeaders } from "../net/wire.js";
import type { WireResponse } from "../services/contract.js";
import { urlOfPath } from "../services/written-call.js";
import { serviceAuthorization } from "./access.js";
import type { Platform } from "./platform.js";
import { jsonResponse } from "./route.js";

const DIRECT_URL = /^\/api\/env\/([^/]+)\/services\/([^/?]+)(.*)$/s;

export const directPath = (environmentId: string, service: string): string =>
  `/api/env/${environmentId}/services/${service}`;

/** Serves a call that came by a service's direct URL. Undefined means that the connection is to be dropped. */
export async function serveDirect(
  { environments, registry, apiKey }: Platform,
  incoming: IncomingMessage,
  base: URL,
): Promise<WireResponse | undefined> {
  const [, given = "", name = "", rest = ""] = DIRECT_URL.exec(incoming.url ?? "") ?? [];
  const service = registry.find(name);
  if (!service) throw new Refusal(404, "service not found");
  const id = parseEnvironmentId(given);
  const url = urlOfPath(service, rest);
  if (!url) throw new Refusal(400, `${rest.slice(1, 200)} is not a URL of ${name}`);
  const body = await readBody(incoming, LIMITS.serviceBodyBytes);
  const { "x-api-key": _key, authorization: _first, ...headers } = wireHeaders(incoming, body);
  const authorization = serviceAuthorization(incoming, apiKey);
  const request = {
    method: incoming.method ?? "GET",
    url,
    headers: authorization === undefined ? headers : { ...headers, authorization },
    body,
    directBase: base.origin + directPath(id, name),
  };
  const outcome = await environments.serve(id, request, name, () => isAbandoned(incoming));
  if (outcome.type !== "gone") return outcome.type === "reply" ? outcome.response : undefined;
  const detail = `environment '${given}' not found, deleted or expired`;
  return jsonResponse(401, { ok: false, error: detail, detail });
}
