import { escapePattern } from "../escape-pattern.js";
import { services } from "../services/registry.js";
import type { CaptureDocument, CaptureFile } from "./document.js";
import { captureFiles } from "./files.js";
import { captureVariables, REMOVED_VARIABLES } from "./variables.js";

export interface CaptureSubject {
  readonly proxyUrl: string;
  /** The CA's, as PEM. */
  readonly certificate: string;
  /** Tokens that the environment's seeds list. */
  readonly seedTokens: readonly string[];
  /** As given to the proxy. */
  readonly extraHost?: string;
}

/** Real tokens are far longer than this; a made-up one that is shorter is left alone. */
const TOKEN_BODY = "[A-Za-z0-9_-]{20,}";

let cached: { certificate: string; files: CaptureFile[] } | undefined;

export function describeCapture({ proxyUrl, certificate, seedTokens, extraHost }: CaptureSubject): CaptureDocument {
  const domains = [...services.flatMap((service) => service.domains), ...(extraHost ? [extraHost] : [])];
  if (cached?.certificate !== certificate) cached = { certificate, files: captureFiles(certificate, domains) };
  const replace = services
    .flatMap((service) => service.tokenPrefixes)
    .map((prefix) => ({ pattern: escapePattern(prefix) + TOKEN_BODY, value: `${prefix}soundstage` }));
  return {
    version: 1,
    proxyUrl,
    domains,
    hosts: services.flatMap((service) => service.hosts),
    files: cached.files,
    remove: REMOVED_VARIABLES,
    // A seed's short tokens are safe anyway, and the document should not give them away.
    tokens: { replace, keep: seedTokens.filter((token) => replace.some(({ pattern }) => token.match(pattern))) },
    variables: captureVariables(domains),
  };
}
