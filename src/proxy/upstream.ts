import { type Target, targetOfUrl } from "../net/target.js";

type Variables = Readonly<Record<string, string | undefined>>;

/** The proxy through which this server must reach `target`, if any. */
export type Upstream = (target: Target, scheme: "http" | "https") => URL | undefined;

function proxyIn(variables: Variables, name: string): URL | Error | undefined {
  const text = variables[name.toLowerCase()] || variables[name];
  if (!text) return undefined;
  const url = URL.parse(text.includes("://") ? text : `http://${text}`);
  return url && targetOfUrl(url) ? url : new Error(`the server's ${name} is not an http:// or https:// URL`);
}

function isExempt(entry: string, { host, port }: Target): boolean {
  const domain = entry.replace(/^\*?\./, "").replace(new RegExp(`(?<!:):${port}$`), "");
  return entry === "*" || host === domain || host.endsWith(`.${domain}`);
}

/** Follows HTTPS_PROXY, HTTP_PROXY and NO_PROXY. A value that cannot be used fails only the requests that need it. */
export function upstreamFrom(variables: Variables): Upstream {
  const proxies = { http: proxyIn(variables, "HTTP_PROXY"), https: proxyIn(variables, "HTTPS_PROXY") };
  const exempt = (variables.no_proxy || variables.NO_PROXY || "").toLowerCase().match(/[^\s,]+/g) ?? [];
  return (target, scheme) => {
    const proxy = exempt.some((entry) => isExempt(entry, target)) ? undefined : proxies[scheme];
    if (proxy instanceof Error) throw proxy;
    return proxy;
  };
}
