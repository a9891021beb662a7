import { expect, test } from "vitest";
import { services } from "../../src/services/registry.js";
import { conflictOf, manifestProblems } from "../../src/plugins/manifest.js";
import { requestOfCall } from "../../src/services/written-call.js";
import { useStage } from "../support/stage.js";

const stage = useStage();
const named = services.map((service) => [service.name, service] as const);

test.each(named)("%s would be accepted as a plug-in", (_, service) => {
  expect(manifestProblems(service)).toEqual([]);
  expect(
    conflictOf(
      service,
      services.filter((other) => other !== service),
    ),
  ).toBeUndefined();
});

test.each(named)("an environment that holds %s alone refuses or forwards each other service", async (name, held) => {
  const env = await stage.environment({ template: `${name}_base` });
  for (const other of services.filter((service) => service !== held)) {
    const { url } = requestOfCall(other, other.samples!.reads[0]!)!;
    // The stage denies egress, so what it would forward gets the proxy's 403.
    const text = await env.fetch(url).then(
      (reply) => reply.text(),
      (error) => String(error.cause?.cause ?? error.cause),
    );
    const isKept = other.neverForwarded || (other.vendor !== undefined && other.vendor === held.vendor);
    expect(text, other.name).toMatch(isKept ? `has no ${other.name} template` : /\(403\)|Egress is denied/);
  }
});
