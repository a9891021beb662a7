// A person's action and an app's acknowledgement are logged as calls, so that they are graded and replayed like any
// other. Their URLs are on a host that no service claims, so an agent cannot send one.
import type { Acknowledgement, ServiceActions } from "../../services/actions.js";
import type { Service, ServiceContext, WireRequest, WireResponse } from "../../services/contract.js";
import { parseJson } from "../../services/kit/bodies.js";
import { VendorError } from "../../services/kit/errors.js";
import { runOperation } from "../../services/kit/operation.js";
import { jsonReply } from "../../services/kit/replies.js";
import { pathText } from "../../files/document.js";
import type { z } from "zod";
import type { Json } from "../../store/tables.js";
import type { LoggedRequest } from "../log/logged-request.js";

const ORIGIN = "https://soundstage.invalid";
const ACKNOWLEDGEMENT = "/acknowledgement";
const ACTIONS = "/actions/";

/** `request` is the number of the one that asked. */
export type SentAcknowledgement = Acknowledgement & { readonly request: number };

const ownRequest = (path: string, body: object): WireRequest => ({
  method: "POST",
  url: new URL(ORIGIN + path),
  headers: { "content-type": "application/json" },
  body: Buffer.from(JSON.stringify(body)),
});

export const actionRequest = (name: string, input: object = {}): WireRequest => ownRequest(ACTIONS + name, input);

export const acknowledgementRequest = (sent: SentAcknowledgement): WireRequest => ownRequest(ACKNOWLEDGEMENT, sent);

export const isOwnRequest = ({ url, directBase }: WireRequest): boolean =>
  url.origin === ORIGIN && directBase === undefined;

export const acknowledgementIn = ({ request }: LoggedRequest): SentAcknowledgement | undefined =>
  request?.url === ORIGIN + ACKNOWLEDGEMENT && !request.directBase
    ? (JSON.parse(request.body) as SentAcknowledgement)
    : undefined;

export const inputProblems = ({ issues }: z.ZodError): string =>
  issues.map(({ path, message }) => `${pathText(["with", ...(path as string[])])}: ${message}`).join("; ");

function refuseInput(problem = "it is not JSON"): never {
  throw new VendorError("invalid_input", problem);
}

function act(
  { byName }: ServiceActions,
  request: WireRequest,
  context: ServiceContext,
  agentId: string,
): Promise<WireResponse> {
  const name = request.url.pathname.slice(ACTIONS.length);
  return runOperation(context, {
    name,
    async run(call) {
      call.arguments = parseJson(request.body.toString(), refuseInput) as Record<string, Json>;
      const action = Object.hasOwn(byName, name) ? byName[name]! : refuseInput(`there is no action "${name}"`);
      const { data, error } = action.input.safeParse(call.arguments);
      return jsonReply(await action.run(data ?? refuseInput(inputProblems(error)), context, agentId));
    },
    refuse: ({ code, message }) => jsonReply({ error: code, detail: message }, 409),
  });
}

export async function handleOwn(
  service: Service,
  request: WireRequest,
  context: ServiceContext,
  agentId: string,
): Promise<WireResponse> {
  const actions = (await service.actions?.()) ?? { byName: {} };
  if (request.url.pathname !== ACKNOWLEDGEMENT) return act(actions, request, context, agentId);
  const acknowledgement = JSON.parse(request.body.toString()) as Acknowledgement;
  return jsonReply((await actions.acknowledge?.(acknowledgement, context)) ?? {});
}
