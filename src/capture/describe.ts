import { escapePattern } from "../escape-pattern.js";
import type { Service } from "../services/contract.js";
import { type Claims, coveringDomains, namedHosts, Routes } from "../services/routing.js";
import type { CaptureDocument, CaptureFile } from "../protocol/capture.js";
import { SHORTEST_REAL_TOKEN } from "./real-tokens.js";
import { captureFiles, settingsFile } from "./files.js";
import { captureVariables, REMOVED_VARIABLES } from "./variables.js";

export type CapturedService = Claims &
  Pick<Service, "title" | "tokenPrefixes" | "tokenVariables" | "variables" | "vendorUrl">;

export interface CaptureSubject {
  readonly proxyUrl: string;
  /** The CA's, as PEM. */
  readonly certificate: string;
  /** All of the server's. */
  readonly services: readonly CapturedService[];
  /** The names of those that the environment holds. */
  readonly held: readonly string[];
  /** Tokens that the environment's seeds list. */
  readonly seedTokens: readonly string[];
}

const TOKEN_BODY = `[A-Za-z0-9_-]{${SHORTEST_REAL_TOKEN},}`;

let cached: { certificate: string; files: CaptureFile[] } | undefined;

function tokenRules(simulated: readonly CapturedService[], seedTokens: readonly string[]): CaptureDocument["tokens"] {
  const prefixes = new Set(simulated.flatMap(({ tokenPrefixes }) => tokenPrefixes));
  const replace = [...prefixes].map((prefix) => ({
    pattern: escapePattern(prefix) + TOKEN_BODY,
    value: `${prefix}soundstage`,
  }));
  const variables = simulated.flatMap(({ tokenVariables = [], tokenPrefixes: [prefix = ""] }) =>
    tokenVariables.map((name) => ({ name, value: `${prefix}soundstage` })),
  );
  // A seed's short tokens are safe anyway, and the document should not give them away.
  const isAtRisk = (token: string): boolean =>
    replace.some(({ pattern }) => token.match(pattern)) ||
    (variables.length > 0 && token.length >= SHORTEST_REAL_TOKEN);
  return { replace, variables, keep: seedTokens.filter(isAtRisk) };
}

/** A token of ours must not hide one that the agent was given under another of the client's names. */
function defaultsOf({ variables = {}, tokenVariables = [] }: CapturedService): CaptureDocument["defaults"] {
  return Object.entries(variables).map(([name, value]) => ({
    name,
    value,
    unless: tokenVariables.includes(name) ? [...tokenVariables] : [name],
  }));
}

export function describeCapture({
  proxyUrl,
  certificate,
  services,
  held,
  seedTokens,
}: CaptureSubject): CaptureDocument {
  const simulated = new Routes(services, held).services;
  const own = simulated.filter(({ name }) => held.includes(name));
  const domains = [...new Set(simulated.flatMap((service) => service.domains))];
  const hosts = [...new Set(simulated.flatMap(namedHosts))];
  const listed = own.map((service) => ({ name: service.name, title: service.title, url: service.vendorUrl("/").href }));
  if (cached?.certificate !== certificate) cached = { certificate, files: captureFiles(certificate) };
  return {
    version: 1,
    proxyUrl,
    domains,
    hosts,
    files: [...cached.files, settingsFile({ domains, hosts, services: listed })],
    remove: REMOVED_VARIABLES,
    tokens: tokenRules(simulated, seedTokens),
    defaults: own.flatMap(defaultsOf),
    variables: captureVariables(coveringDomains(simulated)),
  };
}
