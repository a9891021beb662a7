// Reads a GraphQL request out of an HTTP one.
import type { WireRequest } from "../../contract.js";
import { UnreadableQuery } from "../../kit/graphql/documents.js";
import { type GraphQLRequest, readParameters } from "../../kit/graphql/request.js";
import { badRequest, tooComplex } from "../errors.js";

const CODES = { parameters: "BAD_REQUEST", syntax: "GRAPHQL_PARSE_FAILED", operation: "OPERATION_RESOLUTION_FAILURE" };

function parseJson(text: string, what: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw badRequest(`${what} is not valid JSON.`);
  }
}

function parametersOf({ method, url, headers, body }: WireRequest): unknown {
  if (method !== "POST" && method !== "GET") throw badRequest("GraphQL only supports GET and POST requests.");
  if (!/^application\/json\b/i.test(headers["content-type"] ?? "")) {
    throw badRequest(
      "This operation has been blocked as a potential Cross-Site Request Forgery (CSRF). Send the header `Content-Type: application/json`.",
    );
  }
  if (method === "POST") return parseJson(body.toString(), "The body");
  const variables = url.searchParams.get("variables");
  return { ...Object.fromEntries(url.searchParams), variables: variables ? parseJson(variables, "`variables`") : null };
}

export function readRequest(request: WireRequest): GraphQLRequest {
  try {
    const graphql = readParameters(parametersOf(request));
    if (request.method === "GET" && graphql.operation.operation !== "query")
      throw badRequest("GET requests only support query operations.");
    return graphql;
  } catch (error) {
    if (!(error instanceof UnreadableQuery)) throw error;
    const { kind, message, locations } = error;
    throw kind === "complexity" ? tooComplex(message) : Object.assign(badRequest(message, CODES[kind]), { locations });
  }
}
