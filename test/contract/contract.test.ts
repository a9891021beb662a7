import { describe, expect, test } from "vitest";
import { type CheckName, CHECKS, runCheck } from "../../src/conformance/checks.js";
import { services } from "../../src/services/registry.js";
import { useStage } from "../support/stage.js";

// A server of its own, since the check of order needs copies that nothing has used, and must read them.
const stage = useStage({ sharedReads: false });

describe.each(services.map((service) => [service.name, service] as const))("%s keeps the contract:", (_, service) => {
  test.each(Object.keys(CHECKS) as CheckName[])("%s", async (name) => {
    expect(await runCheck(name, stage.client, service)).toBeUndefined();
  });
});
