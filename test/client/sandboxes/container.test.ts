import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { useStage } from "../../support/stage.js";
import { lacks } from "../../support/toolchains.js";
import { executorsOn, POST, postedIn } from "../support.js";
import { testConfinement } from "./confinement.js";

const folder = mkdtempSync(join(tmpdir(), "soundstage-image-"));
const podman = (...args: string[]) => spawnSync("podman", args, { encoding: "utf8" });

// Podman's defaults fail on hosts with hybrid cgroups (crun) or low hard limits, as build machines often are.
process.env.CONTAINERS_CONF = join(folder, "containers.conf");
writeFileSync(
  process.env.CONTAINERS_CONF,
  '[containers]\ndefault_ulimits = ["nofile=4096:4096", "nproc=4096:4096"]\n[engine]\nruntime = "runc"\n',
);

/** An image of nothing but links, made at once, that runs this machine's programs from a mount. */
function importShell(name: string) {
  mkdirSync(join(folder, "root"));
  for (const link of ["bin", "lib", "lib64"]) symlinkSync(`usr/${link}`, join(folder, "root", link));
  spawnSync("tar", ["-C", join(folder, "root"), "-cf", join(folder, "root.tar"), "."]);
  podman("import", "--change", "ENV PATH=/usr/bin:/opt/bin", join(folder, "root.tar"), name);
  return [
    { path: "/usr", inside: "/usr" },
    { path: process.execPath, inside: "/opt/bin/node" },
  ];
}

// SOUNDSTAGE_TEST_IMAGE names a whole image to test instead, with Python, Node, Perl and curl.
const whole = process.env.SOUNDSTAGE_TEST_IMAGE;
const image = whole ?? `localhost/soundstage-test:${process.pid}`;
const readOnly = whole ? [] : importShell(image);
const mounts = readOnly.map(({ path, inside }) => `${path}:${inside}`);
const probe = ["run", "--rm", "--init", "--network=none", "--pull=never", ...mounts.map((mount) => `-v=${mount}:ro`)];
const works = podman(...probe, image, "sh", "-c", "python3 -V && curl -V && node -v && perl -v").status === 0;

function cleanUp() {
  if (!whole) podman("rmi", "--force", image);
  rmSync(folder, { recursive: true, force: true });
}
if (works) afterAll(cleanUp);
else cleanUp();

const stage = useStage();
const executorOf = executorsOn(stage);

describe.skipIf(lacks("Podman, with runc and catatonit", works))("the container sandbox", () => {
  testConfinement(stage, { image, readOnly }, ["--image", image, ...mounts.map((mount) => `--read-only=${mount}`)]);

  test.each([
    ["node", ["python3"]],
    ["perl", ["python3", "node"]],
  ])("reaches the proxy through %s when the image lacks %j, and trusts the CA", async (bridge, lacking) => {
    const places = lacking.map((name) => `/usr/bin/${name}`).filter((path) => whole || existsSync(path));
    const covers = [...places, ...(bridge === "perl" && !whole ? ["/opt/bin/node"] : [])];
    const covered = covers.map((inside) => ({ path: process.env.CONTAINERS_CONF!, inside }));
    const env = await stage.environment({ template: "slack_default" });
    const executor = await executorOf("bash", { image, readOnly: [...readOnly, ...covered] }, env.id);
    const list = "cat /proc/[0-9]*/cmdline | tr '\\0' ' '";
    const { stdout } = await executor.execute(`unset SSL_CERT_FILE CURL_CA_BUNDLE; ${POST.bash("bridged")}; ${list}`);
    expect(stdout).toMatch(new RegExp(`${bridge} \\S+/bridge\\.`));
    expect(await postedIn(stage, env.id)).toEqual(["bridged"]);
  });

  test("says so when the image is missing", async () => {
    const executor = await executorOf("bash", { image: "localhost/soundstage-absent" });
    await expect(executor.execute("true")).rejects.toThrow(/Cannot use the image .* Pull or build it/);
  });
});
