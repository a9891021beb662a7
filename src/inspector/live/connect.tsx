import type { JSX } from "preact";
import type { EnvironmentDetails } from "../../protocol/environments.js";
import { useLoaded } from "../model/loading.js";
import { Command, Notice } from "../ui/basics.js";
import { api, envPath, hasKey, serverFlag, serverUrl } from "./api.js";

const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** The ways to point an agent at an environment. */
export function Connect({ id }: { id: string }): JSX.Element {
  const { value, error } = useLoaded(id, () => api<EnvironmentDetails>(envPath(id)));
  const variables = [
    `curl -so soundstage-ca.pem ${serverUrl()}/ca.pem`,
    `export HTTPS_PROXY=${quoted(value?.proxyUrl ?? "…")}`,
    'export https_proxy="$HTTPS_PROXY" CURL_CA_BUNDLE="$PWD/soundstage-ca.pem"',
  ];
  return (
    <div class="stack loose connect">
      {error && <Notice>{error.message}</Notice>}
      <div class="stack">
        <p>
          <strong>Capture a shell.</strong> The programs that it starts then reach this environment.
          {hasKey() && " Set SOUNDSTAGE_API_KEY first."}
        </p>
        <Command text={`eval "$(soundstage env exports ${id}${serverFlag()})"`} />
      </div>
      <div class="stack">
        <p>
          <strong>Or set the variables yourself.</strong> These are for curl; other clients may need more.
        </p>
        <Command text={variables.join("\n")} />
      </div>
    </div>
  );
}
