import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { EnvironmentSummary } from "../../protocol/environments.js";
import { capital, fromNow } from "../model/format.js";
import { useAction, useLoaded } from "../model/loading.js";
import { Notice } from "../ui/basics.js";
import { api, envPath, isGone } from "./api.js";

const WARNING_MS = 10 * 60_000;
const EXTENSION_SECONDS = 3600;

export const expiresSoon = (expiresAt: string): boolean => Date.parse(expiresAt) - Date.now() < WARNING_MS;

export function ExtendButton({ id, onDone }: { id: string; onDone?(): void }): JSX.Element {
  const action = useAction();
  const extend = (): void =>
    action.run(() => api(`${envPath(id)}/extend`, "POST", { seconds: EXTENSION_SECONDS }).then(onDone));
  return (
    <>
      <button class="button extend" disabled={action.busy} onClick={extend}>
        Keep for an hour
      </button>
      {action.error && (
        <span class="bad" role="alert">
          {capital(action.error)}
        </span>
      )}
    </>
  );
}

/** Looking at an environment is not use, so one that is only being read runs out. */
export function ExpiryWarning({ id }: { id: string }): JSX.Element | null {
  const [extensions, setExtensions] = useState(0);
  const read = (): Promise<EnvironmentSummary> => api(envPath(id));
  const { value } = useLoaded(`${id} ${extensions}`, read, { everyMs: 5000, isFinal: isGone });
  if (!value || !expiresSoon(value.expiresAt)) return null;
  return (
    <Notice tone="gap expiry">
      <span role="alert" class="grow">
        This environment expires {fromNow(value.expiresAt)}. Its rows and requests go with it.
      </span>
      <ExtendButton id={id} onDone={() => setExtensions(extensions + 1)} />
    </Notice>
  );
}
