import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { EnvironmentSummary } from "../../protocol/environments.js";
import type { ServiceDescription } from "../../protocol/server.js";
import { count, fromNow, moment, shortId } from "../model/format.js";
import { useLoaded } from "../model/loading.js";
import { href, useTitle } from "../model/route.js";
import { Command, Empty, Failure, Loading, useFirst } from "../ui/basics.js";
import { Heading } from "../ui/frame.js";
import { Icon } from "../ui/icon.js";
import { EnvironmentActions } from "./actions.js";
import { api, serverFlag } from "./api.js";
import { CreateDialog } from "./create.js";
import { expiresSoon, ExtendButton } from "./expiry.js";
import { TestName } from "./test-name.js";

function Row({ environment }: { environment: EnvironmentSummary }): JSX.Element {
  const { environmentId: id, services, parentId, testId, createdAt, expiresAt } = environment;
  return (
    <tr>
      <td>
        <a class="mono strong row-link" href={href(["env", id])}>
          {shortId(id)}
        </a>{" "}
        <span class="muted">{parentId ? `fork of ${shortId(parentId)}` : testId && <TestName id={testId} />}</span>
      </td>
      <td>
        <span class="chips">
          {services.map(({ templateName }) => (
            <span class="chip">{templateName}</span>
          ))}
        </span>
      </td>
      <td class="figure">{count(environment.requestCount)}</td>
      <td class="muted" title={moment(createdAt)}>
        {fromNow(createdAt)}
      </td>
      <td class={expiresSoon(expiresAt) ? "bad" : "muted"} title={moment(expiresAt)}>
        {fromNow(expiresAt)} {expiresSoon(expiresAt) && <ExtendButton id={id} />}
      </td>
      <td>
        <div class="actions">
          <EnvironmentActions id={id} compact />
        </div>
      </td>
    </tr>
  );
}

function FirstSteps(): JSX.Element {
  const { value } = useLoaded("", () => api<{ services: ServiceDescription[] }>("/services"));
  const example = value?.services.find((service) => service.example)?.example;
  // Each step needs the one before, or a failure would send the call to the real vendor.
  const commands = example && [
    `variables=$(soundstage env create --template ${example.template} --export${serverFlag()})`,
    'eval "$variables"',
    example.curl,
  ];
  return (
    <div class="card">
      <Empty title="No environments yet">
        <p>
          An environment is a private copy of some services for one agent. Make one, call it, and watch the call appear
          here.
        </p>
        {commands && <Command text={commands.join(" &&\n")} />}
      </Empty>
    </div>
  );
}

export function EnvironmentList(): JSX.Element {
  useTitle("Environments");
  const { value, error } = useLoaded("", () => api<{ environments: EnvironmentSummary[] }>("/env"), { everyMs: 1000 });
  const [creating, setCreating] = useState(false);
  const [shown, more] = useFirst(value?.environments ?? [], 100);
  return (
    <div class="pane">
      <div class="page wide">
        <Heading title="Environments" facts={[shown.length > 0 && `${count(value!.environments.length)} live`]}>
          <button class="button primary" onClick={() => setCreating(true)}>
            <Icon name="plus" />
            New environment
          </button>
        </Heading>
        {error && <Failure error={error} />}
        {!value && !error && <Loading />}
        {value?.environments.length === 0 && <FirstSteps />}
        {shown.length > 0 && (
          <div class="card scroll">
            <table class="list">
              <thead>
                <tr>
                  <th>Environment</th>
                  <th>Templates</th>
                  <th class="figure">Requests</th>
                  <th>Created</th>
                  <th>Expires</th>
                  <th aria-label="Actions" />
                </tr>
              </thead>
              <tbody>
                {shown.map((environment) => (
                  <Row key={environment.environmentId} environment={environment} />
                ))}
              </tbody>
            </table>
          </div>
        )}
        {more}
      </div>
      {creating && <CreateDialog onClose={() => setCreating(false)} />}
    </div>
  );
}
