import type { JSX } from "preact";
import type { EnvironmentDetails } from "../../protocol/environments.js";
import { useLoaded } from "../model/loading.js";
import { Command, Failure, Loading } from "../ui/basics.js";
import { api, envPath, hasKey, serverFlag, serverUrl } from "./api.js";

const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** The ways to point an agent at an environment. */
export function Connect({ id }: { id: string }): JSX.Element {
  const { value, error } = useLoaded(id, () => api<EnvironmentDetails>(envPath(id)));
  if (!value) return <div class="connect">{error ? <Failure error={error} /> : <Loading />}</div>;
  // Each step needs the one before, or a failure would leave the shell talking to the real vendor, and say nothing.
  const capture = `variables=$(soundstage env exports ${id}${serverFlag()}) &&\neval "$variables"`;
  const variables = [
    `curl -fsSo soundstage-ca.pem ${quoted(`${serverUrl()}/ca.pem`)}`,
    `export HTTPS_PROXY=${quoted(value.proxyUrl)}`,
    'export https_proxy="$HTTPS_PROXY" CURL_CA_BUNDLE="$PWD/soundstage-ca.pem"',
  ];
  return (
    <div class="stack loose connect">
      <div class="stack">
        <p>
          <strong>Capture a shell.</strong> The programs that it starts then reach this environment. This needs{" "}
          <code>soundstage</code> on your <code>PATH</code>.{hasKey() && " Set SOUNDSTAGE_API_KEY first."}
        </p>
        <Command text={capture} />
      </div>
      <div class="stack">
        <p>
          <strong>Or set the variables yourself.</strong> These are for curl; other clients may need more.
        </p>
        <Command text={variables.join(" &&\n")} />
      </div>
    </div>
  );
}
