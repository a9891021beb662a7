import { Command } from "commander";
import { expect, onTestFinished, test, vi } from "vitest";
import { flag } from "../../src/cli/support/flags.js";

test.each([
  ["1", false],
  ["0", true],
  ["false", true],
  ["", true],
])("a switch that turns something off reads %j in its variable", (value, sharedReads) => {
  vi.stubEnv("SOUNDSTAGE_NO_SHARED_READS", value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const command = new Command().addOption(flag("--no-shared-reads", "")).parse([], { from: "user" });
  expect(command.opts()).toEqual({ sharedReads });
});
