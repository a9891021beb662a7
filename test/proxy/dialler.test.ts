import { Socket } from "node:net";
import { expect, test } from "vitest";
import { Barred, type Chooser } from "../../src/environments/events/post.js";
import { createDialler } from "../../src/proxy/dialler.js";
import { services } from "../../src/services/registry.js";

const NAMES = { "public.example": "93.184.216.34", "inside.example": "10.0.0.5", localhost: "127.0.0.1" };

/** What would be dialled. The network is a stand-in that opens nothing. */
async function outcome(url: string, chooser: Chooser, mode: "allow" | "deny", allowHosts: string[] = []) {
  let dialled = "";
  const network = {
    resolve: async (host: string) => [NAMES[host]],
    dial: async (addresses: readonly string[], port: number) => (
      (dialled = `${addresses.join()}:${port}`),
      new Socket()
    ),
  };
  const dial = createDialler({ mode, allowHosts, managementPort: 8000, network, variables: {} }, services);
  return dial(new URL(url), chooser).then(
    () => dialled,
    (error) => (error instanceof Barred && dialled === "" ? "barred" : Promise.reject(error)),
  );
}

test.each([
  ["http://public.example/", "agent", "allow", [], "93.184.216.34:80"],
  ["http://public.example/", "agent", "deny", [], "barred"],
  ["http://inside.example/", "agent", "allow", [], "barred"],
  ["http://inside.example/", "agent", "deny", ["inside.example"], "10.0.0.5:80"],
  ["http://localhost:3000/", "agent", "allow", [], "barred"],
  ["http://localhost:8000/", "agent", "allow", ["localhost"], "barred"],
  ["http://hooks.slack.com/", "agent", "allow", ["hooks.slack.com"], "barred"],
  ["http://localhost:3000/", "operator", "deny", [], "127.0.0.1:3000"],
  ["http://localhost:8000/", "operator", "allow", [], "barred"],
] as const)("%s, chosen by the %s, with egress %s and %j: %s", async (url, chooser, mode, allowHosts, expected) => {
  expect(await outcome(url, chooser, mode, [...allowHosts])).toBe(expected);
});
