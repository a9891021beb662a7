// node-forge's certificate class knows only RSA, whose keys are slow to make and to use. So forge encodes the
// certificates, and node:crypto makes the P-256 keys and the signatures.
import { createHash, createPublicKey, type KeyObject, randomBytes, sign, X509Certificate } from "node:crypto";
import forge from "node-forge";

type Asn1 = forge.asn1.Asn1;

const { asn1 } = forge;
const { Class, Type } = asn1;

const OID = {
  commonName: "2.5.4.3",
  organization: "2.5.4.10",
  subjectKeyId: "2.5.29.14",
  keyUsage: "2.5.29.15",
  alternativeNames: "2.5.29.17",
  basicConstraints: "2.5.29.19",
  nameConstraints: "2.5.29.30",
  authorityKeyId: "2.5.29.35",
  extendedKeyUsage: "2.5.29.37",
  serverAuth: "1.3.6.1.5.5.7.3.1",
  ecdsaWithSha256: "1.2.840.10045.4.3.2",
};

export const DAY_MS = 86_400_000;
const AUTHORITY_LIFETIME_MS = 3650 * DAY_MS;
const LEAF_LIFETIME_MS = 90 * DAY_MS;
const MAX_COMMON_NAME_LENGTH = 64;

// forge holds bytes in Latin-1 strings.
const encode = (node: Asn1): string => asn1.toDer(node).getBytes();
const universal = (type: forge.asn1.Type, value: string | Asn1[]): Asn1 =>
  asn1.create(Class.UNIVERSAL, type, Array.isArray(value), value);
const tagged = (tag: number, value: string | Asn1[]): Asn1 =>
  asn1.create(Class.CONTEXT_SPECIFIC, tag, Array.isArray(value), value);
const sequence = (...items: Asn1[]): Asn1 => universal(Type.SEQUENCE, items);
const oid = (id: string): Asn1 => universal(Type.OID, asn1.oidToDer(id).getBytes());
const yes = (): Asn1 => universal(Type.BOOLEAN, "\xff");
const dnsName = (host: string): Asn1 => tagged(2, host);
const everyAddress = (bytes: number): Asn1 => tagged(7, "\0".repeat(2 * bytes));
const children = (node: Asn1 | undefined): Asn1[] => (Array.isArray(node?.value) ? node.value : []);

function extension(id: string, value: Asn1, { critical = false } = {}): Asn1 {
  return sequence(oid(id), ...(critical ? [yes()] : []), universal(Type.OCTETSTRING, encode(value)));
}

function time(milliseconds: number): Asn1 {
  const date = new Date(milliseconds);
  return date.getUTCFullYear() < 2050
    ? universal(Type.UTCTIME, asn1.dateToUtcTime(date))
    : universal(Type.GENERALIZEDTIME, asn1.dateToGeneralizedTime(date));
}

function name(commonName: string): Asn1 {
  const part = (id: string, text: string): Asn1 => universal(Type.SET, [sequence(oid(id), universal(Type.UTF8, text))]);
  return sequence(part(OID.organization, "Soundstage"), part(OID.commonName, commonName));
}

const publicKeyInfo = (key: KeyObject): Buffer => createPublicKey(key).export({ type: "spki", format: "der" });
const keyId = (key: KeyObject): Buffer => createHash("sha256").update(publicKeyInfo(key)).digest().subarray(0, 20);

/** Follows from the key, so that a reissue keeps it, and two CAs in one trust store differ. */
export function authorityName(key: KeyObject): string {
  return `Soundstage CA ${keyId(key).toString("hex", 0, 6)}`;
}

function issue(authorityKey: KeyObject, key: KeyObject, subject: string, lifetime: number, extensions: Asn1[]): string {
  const algorithm = sequence(oid(OID.ecdsaWithSha256));
  const now = Date.now();
  const body = sequence(
    tagged(0, [universal(Type.INTEGER, "\x02")]),
    // The first byte keeps the serial positive, which Go insists on.
    universal(Type.INTEGER, `\x01${randomBytes(15).toString("latin1")}`),
    algorithm,
    name(authorityName(authorityKey)),
    // Backdated for clients whose clock is behind.
    sequence(time(now - 2 * DAY_MS), time(now + lifetime)),
    name(subject),
    asn1.fromDer(publicKeyInfo(key).toString("latin1")),
    tagged(3, [
      sequence(
        ...extensions,
        // Python 3.13 refuses a chain without both identifiers.
        extension(OID.subjectKeyId, universal(Type.OCTETSTRING, keyId(key).toString("latin1"))),
        extension(OID.authorityKeyId, sequence(tagged(0, keyId(authorityKey).toString("latin1")))),
      ),
    ]),
  );
  const signature = sign("sha256", Buffer.from(encode(body), "latin1"), authorityKey).toString("latin1");
  const certificate = sequence(body, algorithm, universal(Type.BITSTRING, `\0${signature}`));
  return new X509Certificate(Buffer.from(encode(certificate), "latin1")).toString();
}

/** A CA that can vouch for hosts at or below `domains`, and for no other name or address. */
export function issueAuthority(key: KeyObject, domains: readonly string[]): string {
  const permitted = domains.map((domain) => sequence(dnsName(domain)));
  const excluded = [sequence(everyAddress(4)), sequence(everyAddress(16))];
  const signsCertificatesAndLists = universal(Type.BITSTRING, "\x01\x06");
  return issue(key, key, authorityName(key), AUTHORITY_LIFETIME_MS, [
    extension(OID.basicConstraints, sequence(yes(), universal(Type.INTEGER, "\0")), { critical: true }),
    extension(OID.keyUsage, signsCertificatesAndLists, { critical: true }),
    extension(OID.nameConstraints, sequence(tagged(0, permitted), tagged(1, excluded)), { critical: true }),
  ]);
}

export function issueLeaf(authorityKey: KeyObject, key: KeyObject, host: string): string {
  const signsHandshakes = universal(Type.BITSTRING, "\x07\x80");
  return issue(authorityKey, key, host.length > MAX_COMMON_NAME_LENGTH ? "Replica" : host, LEAF_LIFETIME_MS, [
    extension(OID.basicConstraints, sequence(), { critical: true }),
    extension(OID.keyUsage, signsHandshakes, { critical: true }),
    extension(OID.extendedKeyUsage, sequence(oid(OID.serverAuth))),
    extension(OID.alternativeNames, sequence(dnsName(host))),
  ]);
}

/** The domains in the name constraints of a certificate from `issueAuthority`. */
export function permittedDomains(certificate: X509Certificate): string[] {
  const [body] = children(asn1.fromDer(certificate.raw.toString("latin1")));
  const [extensions] = children(children(body).at(-1));
  const wanted = oid(OID.nameConstraints).value;
  const constraints = children(extensions).find((entry) => children(entry)[0]?.value === wanted);
  if (!constraints) return [];
  const [permitted] = children(asn1.fromDer(String(children(constraints).at(-1)?.value)));
  return children(permitted).map((subtree) => String(children(subtree)[0]?.value));
}
