import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { startServer } from "../../src/index.js";
import { splice } from "../../src/net/network.js";
import { newDatabase, onRealPostgres } from "../support/database.js";
import { finished, lacksNamespaces, openNamespace, SOUNDSTAGE } from "../support/namespace.js";
import { temporaryFolder } from "../support/process.js";
import { findProgram, lacks } from "../support/toolchains.js";
import { ROOT } from "./support.js";

const FOLDER = join(ROOT, "deploy/kubernetes");
const files = readdirSync(FOLDER).filter((name) => name !== "kustomization.yaml");
const manifest = (name: string) => parse(readFileSync(join(FOLDER, `${name}.yaml`), "utf8"));
const { metadata: pod, spec } = manifest("deployment").spec.template;
const [container] = spec.containers;
const portOf = (name: string) => container.ports.find((port: any) => port.name === name).containerPort;

const validator = findProgram("kubernetes-validate/bin/kubernetes-validate");

describe.skipIf(lacks("kubernetes-validate", validator))("the Kubernetes schemas", () => {
  const validate = (...args: string[]) => spawnSync(validator!, ["--strict", ...args], { encoding: "utf8" });

  test("accept every manifest", () => {
    const { status, stdout } = validate(...files.map((name) => join(FOLDER, name)));
    expect(stdout.match(/ passed for resource /g), stdout).toHaveLength(files.length);
    expect(status).toBe(0);
  });

  test("would refuse a misspelt field", () => {
    const file = join(temporaryFolder(), "misspelt.yaml");
    writeFileSync(file, readFileSync(join(FOLDER, "deployment.yaml"), "utf8").replace("runAsNonRoot", "runAsNonroot"));
    expect(validate(file)).toMatchObject({ status: 1, stdout: expect.stringContaining("runAsNonroot") });
  });
});

test("the manifests fit together", () => {
  expect([...manifest("kustomization").resources, "agent-job.yaml"].sort()).toEqual(files.sort());
  const service = manifest("service").spec;
  expect(service.selector).toEqual(pod.labels);
  for (const { port, targetPort } of service.ports) expect(portOf(targetPort)).toBe(port);
  expect(manifest("disruption-budget").spec.selector.matchLabels).toEqual(pod.labels);

  const policy = manifest("agent-network-policy").spec;
  expect(policy.podSelector.matchLabels).toEqual(manifest("agent-job").spec.template.metadata.labels);
  expect(policy.egress[0].to).toEqual([{ podSelector: { matchLabels: pod.labels } }]);
  expect(policy.egress.flatMap(({ ports }: any) => ports.map(({ port }: any) => port))).toEqual([
    portOf("proxy"),
    53,
    53,
  ]);
  // A link to the Service would set SOUNDSTAGE_PORT.
  expect(spec.enableServiceLinks).toBe(false);
  expect(readFileSync(join(ROOT, "Dockerfile"), "utf8")).toContain(`USER ${spec.securityContext.runAsUser}:`);
});

/** Under root the cluster's socket belongs to another user, and is closed to a process with no capabilities. */
async function reachableDatabase() {
  const url = new URL((await newDatabase())!);
  const [real, relayed] = [url.searchParams.get("host"), temporaryFolder()];
  const relay = createServer((socket) => splice(socket, connect(`${real}/.s.PGSQL.5432`)));
  await once(relay.listen(`${relayed}/.s.PGSQL.5432`), "listening");
  onTestFinished(() => void relay.close());
  url.searchParams.set("host", relayed);
  return url.href;
}

const bwrap = findProgram("bwrap");

test.skipIf(!onRealPostgres || lacksNamespaces() || lacks("Bubblewrap", bwrap))(
  "a node works with the Deployment's arguments, no privileges and nothing to write to",
  async () => {
    const caDir = temporaryFolder();
    await (await startServer({ caDir })).close();
    const env = { SOUNDSTAGE_API_KEY: "a-key", DATABASE_URL: await reachableDatabase(), POD_NAMESPACE: "training" };
    expect(container.env.map(({ name }: any) => name).sort()).toEqual(Object.keys(env).sort());
    const { mountPath } = container.volumeMounts.find(({ name }: any) => name === "ca");
    const args = container.args.map((word: string) =>
      word.replace("$(POD_NAMESPACE)", env.POD_NAMESPACE).replace(mountPath, caDir),
    );

    const namespace = await openNamespace();
    const confined = [bwrap!, "--die-with-parent", "--ro-bind", "/", "/", "--dev", "/dev", "--cap-drop", "ALL"];
    const node = namespace.start([...confined, ...SOUNDSTAGE, ...args], { env });
    const ended = finished(node);
    const curl = async (...words: string[]) => {
      const { status, stdout, stderr } = await namespace.run(["curl", "-fsS", ...words]);
      return status === 0 ? stdout : stderr;
    };
    const api = `http://127.0.0.1:${portOf("api")}`;
    const key = ["-H", `Authorization: Bearer ${env.SOUNDSTAGE_API_KEY}`];
    try {
      const ready = () => curl(api + container.readinessProbe.httpGet.path);
      await Promise.race([
        expect.poll(ready, { timeout: 120_000, interval: 300 }).toContain('"ready"'),
        ended.then(({ stderr }) => expect.fail(stderr)),
      ]);
      for (const probe of [container.startupProbe, container.livenessProbe]) {
        expect(await curl(api + probe.httpGet.path)).toContain('"healthy"');
      }

      const made = await curl(...key, `${api}/api/platform/initEnv`, "-d", '{"templateName": "slack_default"}');
      const proxy = new URL(JSON.parse(made).proxyUrl);
      expect(proxy.host).toBe(`${manifest("service").metadata.name}.training.svc:${portOf("proxy")}`);
      proxy.hostname = "127.0.0.1";
      const [, ...post] = manifest("agent-job").spec.template.spec.containers[0].args;
      expect(await curl("--proxy", proxy.href, "--cacert", join(caDir, "ca.pem"), ...post)).toContain('"ok":true');

      const metrics = `http://127.0.0.1:${pod.annotations["prometheus.io/port"]}${pod.annotations["prometheus.io/path"]}`;
      expect(await curl(metrics)).toContain("401");
      expect(await curl(...key, metrics)).toContain("soundstage_environments 1");
    } finally {
      node.kill();
      await ended;
      await namespace.close();
    }
  },
);
