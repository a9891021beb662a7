import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { EnvironmentDetails } from "../../protocol/environments.js";
import type { ServiceDescription } from "../../protocol/server.js";
import type { TemplateDetails, TemplateSummary } from "../../protocol/templates.js";
import { groupBy } from "../model/format.js";
import { useLoaded } from "../model/loading.js";
import { go } from "../model/route.js";
import { labelOf } from "../services/views.js";
import { Failure } from "../ui/basics.js";
import { api } from "./api.js";
import { FormDialog } from "./form-dialog.js";

/** The server's first services. Each one more adds a tab and its rows, and few people want them all. */
const CHOSEN_AT_FIRST = 2;

async function loadChoices(): Promise<[service: string, templates: TemplateSummary[]][]> {
  const [{ services }, { templates }] = await Promise.all([
    api<{ services: ServiceDescription[] }>("/services"),
    api<{ templates: TemplateSummary[] }>("/templates"),
  ]);
  const byService = groupBy(templates, ({ service }) => service);
  return services.flatMap(({ name }) => (byService.has(name) ? [[name, byService.get(name)!]] : []));
}

function ServiceChoice({
  service,
  templates,
  isChosen,
}: {
  service: string;
  templates: readonly TemplateSummary[];
  isChosen: boolean;
}): JSX.Element {
  const [name, setName] = useState(templates.find((one) => isChosen && one.name === `${service}_default`)?.name ?? "");
  const { value: template } = useLoaded(name, async () =>
    name ? api<TemplateDetails>(`/templates/${encodeURIComponent(name)}`) : undefined,
  );
  return (
    <div class="columns">
      <label class="field">
        {labelOf(service)} template
        <select name={service} value={name} onChange={(event) => setName(event.currentTarget.value)}>
          <option value="">No {labelOf(service)}</option>
          {templates.map((one) => (
            <option value={one.name}>{one.name}</option>
          ))}
        </select>
      </label>
      <label class="field">
        Act in {labelOf(service)} as
        <select key={template?.id} name={`${service} user`} disabled={!template}>
          {template?.users.map((user) => (
            <option value={user.id} selected={user.id === template.defaultUser}>
              {user.name}
            </option>
          ))}
        </select>
      </label>
    </div>
  );
}

export function CreateDialog({ onClose }: { onClose(): void }): JSX.Element | null {
  const { value, error } = useLoaded("", loadChoices);
  if (!value && !error) return null;
  const byService = value ?? [];
  async function create(form: FormData): Promise<void> {
    const templates = byService
      .filter(([service]) => form.get(service))
      .map(([service]) => ({ name: form.get(service), impersonateUserId: form.get(`${service} user`) ?? undefined }));
    if (templates.length === 0) throw new Error("Choose a template for at least one service.");
    go(["env", (await api<EnvironmentDetails>("/initEnv", "POST", { templates })).environmentId]);
  }
  return (
    <FormDialog title="New environment" verb="Create" onSubmit={create} onClose={onClose}>
      {error && <Failure error={error} />}
      {byService.map(([service, templates], index) => (
        <ServiceChoice key={service} service={service} templates={templates} isChosen={index < CHOSEN_AT_FIRST} />
      ))}
    </FormDialog>
  );
}
