import { isIPv6 } from "node:net";

/** Where a client wants to go. The host is in lower case, with no final dot and no brackets. */
export interface Target {
  readonly host: string;
  readonly port: number;
}

const AUTHORITY = /^(\[[0-9a-f:.]+\]|[^\s/\\?#@:[\]]+):(\d{1,5})$/i;
const HOST_NAME = /^(?=.{1,253}$)[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*$/;

/** The one spelling of a host: the URL parser turns the likes of `0x7f.1` into the address that they stand for. */
export function canonicalHost(text: string): string | undefined {
  const host = URL.parse(`http://${isIPv6(text) ? `[${text}]` : text}`)?.hostname;
  if (host?.startsWith("[")) return host.slice(1, -1);
  const name = host?.replace(/\.+$/, "");
  return name !== undefined && HOST_NAME.test(name) ? name : undefined;
}

/** Reads the `host:port` of a CONNECT. */
export function parseTarget(authority: string): Target | undefined {
  const [, hostText, portText] = AUTHORITY.exec(authority) ?? [];
  const host = hostText === undefined ? undefined : canonicalHost(hostText);
  const port = Number(portText);
  return host !== undefined && port >= 1 && port <= 65_535 ? { host, port } : undefined;
}

export function targetOfUrl(url: URL): Target | undefined {
  const defaultPort = { "http:": 80, "https:": 443 }[url.protocol];
  return defaultPort === undefined ? undefined : parseTarget(`${url.hostname}:${url.port || defaultPort}`);
}

export function formatTarget({ host, port }: Target): string {
  return `${host.includes(":") ? `[${host}]` : host}:${port}`;
}
