import { draftBlueprint } from "../environments/lifecycle/blueprint.js";
import type { Templates } from "../environments/templates/templates.js";
import { Refusal } from "../errors.js";
import { InvalidInput, type Place, unknownName } from "../grading/problems.js";
import { compiledSpec } from "./compiled-specs.js";
import type { Solution } from "./solution.js";
import type { Test } from "../protocol/suite.js";
import type { Registry } from "../services/registry.js";

function checkServices({ calls }: Solution, services: readonly string[], place: Place): void {
  calls.forEach(({ service }, index) => {
    const at = place.at("calls", index);
    if (service === undefined && services.length > 1) at.report(`needs a service: ${services.join(" or ")}`);
    if (service !== undefined && !services.includes(service)) {
      at.at("service").report(unknownName("service", service, services));
    }
  });
}

/** Why a test's environment cannot be made, if it cannot, is reported at `place`. Gives its services. */
export async function servicesOf(test: Test, templates: Templates, place: Place): Promise<string[] | undefined> {
  try {
    const found = await Promise.all(test.templates.map(({ name }) => templates.get(name)));
    // A test need not name its user, since initEnv may.
    const choices = found.map(({ name }, index) => ({
      name,
      impersonateUserId: test.templates[index]!.impersonateUserId,
      orAnybody: true,
    }));
    await draftBlueprint(templates.registry, { ...test.options, templates: choices }, found, 0, new Date());
    return found.map(({ service }) => service);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return place.report(error.message);
  }
}

/** Reports at `place` what is wrong with a test whose templates have these services. */
export async function validateTest(
  test: Test,
  services: readonly string[],
  place: Place,
  registry: Registry,
): Promise<void> {
  try {
    // A plug-in that only the server has is left to it.
    if (services.every((name) => registry.find(name))) await compiledSpec(test.expected_output, services, registry);
  } catch (error) {
    if (!(error instanceof InvalidInput)) throw error;
    for (const { path, message } of error.places) place.at(...path).report(message);
  }
  if (test.solution) checkServices(test.solution, services, place.at("solution"));
  test.counterexamples.forEach((wrong, index) => checkServices(wrong, services, place.at("counterexamples", index)));
}
