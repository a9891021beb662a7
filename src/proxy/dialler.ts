import { Barred, type Dialler } from "../environments/events/post.js";
import { createEgress, type EgressOptions } from "./egress.js";
import { ProxyRefusal } from "./refusal.js";
import { formatTarget, targetOfUrl } from "./target.js";

/** Dials for events under the proxy's own rules. The operator's word is as good as `--allow-host`. */
export function createDialler(options: EgressOptions): Dialler {
  const forAgent = createEgress(options);
  return async (url, chooser) => {
    const target = targetOfUrl(url);
    if (!target) throw new Barred(`${url.host} is not an address that can be dialled`);
    const egress = chooser === "agent" ? forAgent : createEgress({ ...options, allowHosts: [formatTarget(target)] });
    return egress.connectForRequest(target, url.protocol).catch((error: unknown) => {
      throw error instanceof ProxyRefusal && error.status === 403 ? new Barred(error.message) : error;
    });
  };
}
