import { BlockList, isIPv6 } from "node:net";
import { networkInterfaces } from "node:os";

function ranges(...blocks: string[]): (address: string) => boolean {
  const list = new BlockList();
  for (const block of blocks) {
    const [start = "", bits] = block.split("/");
    list.addSubnet(start, Number(bits), isIPv6(start) ? "ipv6" : "ipv4");
  }
  // An IPv4 range also holds its addresses in the form ::ffff:a.b.c.d.
  return (address) => list.check(address, isIPv6(address) ? "ipv6" : "ipv4");
}

/** From IANA's registries of special-purpose addresses. */
const SPECIAL_IPV4 = [
  "0.0.0.0/8",
  "10.0.0.0/8",
  "100.64.0.0/10",
  "127.0.0.0/8",
  "169.254.0.0/16",
  "172.16.0.0/12",
  "192.0.0.0/24",
  "192.0.2.0/24",
  "192.168.0.0/16",
  "198.18.0.0/15",
  "198.51.100.0/24",
  "203.0.113.0/24",
  "224.0.0.0/3",
];

const throughNat64 = (block: string): string =>
  block.replace(/(.*)\/(.*)/, (_, ip, bits) => `64:ff9b::${ip}/${96 + +bits}`);

const isSpecial = ranges(...SPECIAL_IPV4, ...SPECIAL_IPV4.map(throughNat64), "2001::/23", "2001:db8::/32", "2002::/16");
const isRoutableIpv6 = ranges("2000::/3", "64:ff9b::/96", "::ffff:0:0/96");

/** Connecting to the unspecified address also reaches this machine. */
export const isLoopback = ranges("127.0.0.0/8", "0.0.0.0/8", "::/127");

export function isPublic(address: string): boolean {
  return !isSpecial(address) && (!isIPv6(address) || isRoutableIpv6(address));
}

export function isThisMachine(address: string): boolean {
  if (isLoopback(address)) return true;
  const own = Object.values(networkInterfaces()).flatMap((entries) => entries ?? []);
  return ranges(...own.map((entry) => `${entry.address}/${entry.family === "IPv6" ? 128 : 32}`))(address);
}
