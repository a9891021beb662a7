import { Barred, type Dialler } from "../environments/events/post.js";
import { type Claims, Routes } from "../services/routing.js";
import { createEgress, type EgressOptions } from "./egress.js";
import { ProxyRefusal } from "../net/refusal.js";
import { formatTarget, targetOfUrl } from "../net/target.js";

/** Dials for events under the proxy's own rules. The operator's word is as good as `--allow-host`. */
export function createDialler(options: EgressOptions, services: readonly Claims[]): Dialler {
  const routes = new Routes(services);
  const forAgent = createEgress(options);
  return async (url, chooser) => {
    const target = targetOfUrl(url);
    if (!target) throw new Barred(`${url.host} is not an address that can be dialled`);
    if (routes.serviceAt(url)) throw new Barred(`${target.host} is simulated, and is never forwarded.`);
    const egress = chooser === "agent" ? forAgent : createEgress({ ...options, allowHosts: [formatTarget(target)] });
    return egress.connectForRequest(target, url.protocol).catch((error: unknown) => {
      throw error instanceof ProxyRefusal && error.status === 403 ? new Barred(error.message) : error;
    });
  };
}
