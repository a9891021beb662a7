import { createHash } from "node:crypto";
import { rootCertificates } from "node:tls";

/** Where Debian and Alpine, Red Hat, SUSE and macOS keep the roots that they trust. */
export const SYSTEM_BUNDLES: readonly string[] = [
  "/etc/ssl/certs/ca-certificates.crt",
  "/etc/pki/tls/certs/ca-bundle.crt",
  "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
  "/etc/ssl/ca-bundle.pem",
  "/etc/ssl/cert.pem",
];

export const SYSTEM_JAVA_STORES: readonly string[] = ["/etc/ssl/certs/java/cacerts", "/etc/pki/java/cacerts"];

const toDer = (pem: string): Buffer => Buffer.from(pem.replace(/-----[^-]+-----/g, ""), "base64");

/** Wrapped as system bundles are, so that a root that is in both can be told to be the same. */
const toPem = (der: Buffer): string =>
  `-----BEGIN CERTIFICATE-----\n${der.toString("base64").replace(/.{1,64}/g, "$&\n")}-----END CERTIFICATE-----\n`;

const withPublicRoots = (certificate: string): Buffer[] => [...rootCertificates, certificate].map(toDer);

/** With our CA alone, a client would refuse every host that is merely tunnelled, such as its model's. */
export function pemBundle(certificate: string): string {
  return withPublicRoots(certificate).map(toPem).join("");
}

function integer(value: number, bytes: number): Buffer {
  const buffer = Buffer.alloc(bytes);
  buffer.writeUIntBE(value, 0, bytes);
  return buffer;
}

const sized = (bytes: Buffer, lengthBytes: number): Buffer[] => [integer(bytes.length, lengthBytes), bytes];

/** The same roots as a JKS file, which every Java since 1.2 reads, with Java's customary password. */
export function javaTrustStore(certificate: string): Buffer {
  const [magic, version, trustedCertificate, noDate] = [0xfeedfeed, 2, 2, Buffer.alloc(8)];
  const roots = withPublicRoots(certificate);
  const entries = roots.flatMap((der, index) => [
    integer(trustedCertificate, 4),
    ...sized(Buffer.from(`root-${index}`), 2),
    noDate,
    ...sized(Buffer.from("X.509"), 2),
    ...sized(der, 4),
  ]);
  const body = Buffer.concat([integer(magic, 4), integer(version, 4), integer(roots.length, 4), ...entries]);
  // The format fixes this phrase.
  const digest = createHash("sha1").update(Buffer.from("changeit", "utf16le").swap16()).update("Mighty Aphrodite");
  return Buffer.concat([body, digest.update(body).digest()]);
}
