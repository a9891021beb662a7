import { createPrivateKey, generateKeyPairSync, type KeyObject, X509Certificate } from "node:crypto";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import type { Logger } from "pino";
import { messageOf, StartupError } from "../errors.js";
import { createOnce, readIfPresent, replace } from "./authority-folder.js";
import { authorityName, DAY_MS, issueAuthority, issueLeaf, permittedDomains } from "./certificates.js";

const CERTIFICATE_FILE = "ca.pem";
const KEY_FILE = "ca-key.pem";

/** A year's notice, since every copy in a trust store has to be replaced before the old one expires. */
const RENEW_BEFORE_MS = 365 * DAY_MS;
const LEAF_REUSE_MS = 30 * DAY_MS;
const CACHED_LEAVES = 256;

/** A host's key and certificate, as PEM. */
export interface Leaf {
  readonly key: string;
  readonly cert: string;
}

export interface Authority {
  /** The CA's certificate, as PEM. */
  certificate(): string;
  /** Returns the same object for a host until its certificate is due for renewal. */
  leaf(host: string): Leaf;
  close(): void;
}

export interface AuthorityOptions {
  /** Where the CA is kept. Without it, the CA lasts as long as the process. */
  readonly dir?: string | undefined;
  readonly domains: readonly string[];
  readonly logger: Logger;
}

const newKey = (): KeyObject => generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey;
const toPem = (key: KeyObject): string => key.export({ type: "pkcs8", format: "pem" }).toString();

interface Root {
  readonly key: KeyObject;
  readonly certificate: X509Certificate;
}

function rootInMemory(domains: readonly string[]): Root {
  const key = newKey();
  return { key, certificate: new X509Certificate(issueAuthority(key, domains)) };
}

function rootInFolder(dir: string, domains: readonly string[]): Root {
  const [certificatePath, keyPath] = [join(dir, CERTIFICATE_FILE), join(dir, KEY_FILE)];
  // The key is written first, so it must be read last.
  const storedCertificate = readIfPresent(certificatePath);
  const storedKey = readIfPresent(keyPath);
  if (storedCertificate !== undefined && storedKey === undefined) throw new Error(`${KEY_FILE} is missing`);

  const key = createPrivateKey(storedKey ?? createOnce(keyPath, toPem(newKey()), 0o600));
  if (key.asymmetricKeyType !== "ec") throw new Error(`${KEY_FILE} was not made by Soundstage`);
  const certificate = new X509Certificate(
    storedCertificate ?? createOnce(certificatePath, issueAuthority(key, domains), 0o644),
  );
  if (!certificate.checkPrivateKey(key)) throw new Error(`${CERTIFICATE_FILE} does not belong to ${KEY_FILE}`);
  if (!certificate.subject.endsWith(authorityName(key))) throw new Error("its CA was not made by Soundstage");
  return { key, certificate };
}

function openRoot({ dir, domains }: AuthorityOptions): Root {
  if (dir === undefined) return rootInMemory(domains);
  try {
    return rootInFolder(dir, domains);
  } catch (cause) {
    const cure = `Choose another folder with --ca-dir, or make this one writable and remove ${CERTIFICATE_FILE} and ${KEY_FILE} to get a new CA`;
    throw new StartupError(`Cannot use the CA folder ${dir}: ${messageOf(cause)}. ${cure}.`, { cause });
  }
}

/** Opens the CA in `dir`, or makes it. */
export async function loadAuthority(options: AuthorityOptions): Promise<Authority> {
  const { dir, logger } = options;
  const { key, certificate: first } = openRoot(options);
  const permitted = permittedDomains(first);
  // Domains are only ever added, since a node of another release may share the folder.
  const domains = [...new Set([...permitted, ...options.domains])];
  let pem = first.toString();
  let renewAt = domains.length > permitted.length ? 0 : Date.parse(first.validTo) - RENEW_BEFORE_MS;

  function certificate(): string {
    if (Date.now() < renewAt) return pem;
    pem = issueAuthority(key, domains);
    renewAt = Date.parse(new X509Certificate(pem).validTo) - RENEW_BEFORE_MS;
    try {
      if (dir !== undefined) replace(join(dir, CERTIFICATE_FILE), pem, 0o644);
      logger.warn({ domains }, "Reissued the CA's certificate; install it again wherever a copy is trusted");
    } catch (error) {
      logger.warn({ err: error, dir }, "Reissued the CA's certificate but could not save it; get it from /ca.pem");
    }
    return pem;
  }

  const leafKey = newKey();
  const leaves = new LRUCache<string, Leaf & { readonly renewAt: number }>({ max: CACHED_LEAVES });

  function leaf(host: string): Leaf {
    const cached = leaves.get(host);
    if (cached && Date.now() < cached.renewAt) return cached;
    // A server that nobody asks for its certificate still has to keep the file current.
    certificate();
    const fresh = { key: toPem(leafKey), cert: issueLeaf(key, leafKey, host), renewAt: Date.now() + LEAF_REUSE_MS };
    leaves.set(host, fresh);
    return fresh;
  }

  certificate();
  return { certificate, leaf, close: () => leaves.clear() };
}
