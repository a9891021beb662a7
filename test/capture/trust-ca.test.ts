// The script runs as root of a namespace in which the system's trust folders are private, and hold one other root.
import { readFileSync } from "node:fs";
import { rootCertificates } from "node:tls";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { inNamespace, lacksNamespaces } from "../support/namespace.js";
import { useStage } from "../support/stage.js";
import { findProgram, lacks } from "../support/toolchains.js";
import { folderWith, postUrl, written } from "./support.js";

const SCRIPT = fileURLToPath(new URL("../../scripts/trust-ca.sh", import.meta.url));
const BUNDLE = "/etc/ssl/certs/ca-certificates.crt";

const isDebian = () => !lacks("Debian's ca-certificates", findProgram("curl") && findProgram("dpkg"));

describe.skipIf(lacksNamespaces() || !isDebian())("trust-ca.sh", () => {
  const stage = useStage({ apiKey: "management-key" });

  function asRoot(script: string, env: Record<string, string> = {}) {
    const folders = "/etc/ssl/certs /usr/local/share /etc/ca-certificates /usr/share/ca-certificates";
    const prelude = `set -e; for folder in ${folders}; do mount -n -t tmpfs none $folder; done
      mkdir /etc/ca-certificates/update.d; mv other.crt /usr/share/ca-certificates
      echo other.crt >conf; mount -n --bind conf /etc/ca-certificates.conf
      count() { grep -c BEGIN ${BUNDLE} || true; }`;
    // A keytool that does nothing keeps the machine's own Java out of it.
    const cwd = folderWith({ keytool: "#!/bin/sh\n", "other.crt": rootCertificates[0]! });
    const command = ["unshare", "--map-root-user", "--mount", "sh", "-c", `${prelude}\nchmod +x keytool\n${script}`];
    const clean = { SSL_CERT_FILE: undefined, CURL_CA_BUNDLE: undefined, SSL_CERT_DIR: undefined };
    const variables = { PATH: `${cwd}:/usr/bin:/bin`, TMPDIR: cwd, SCRIPT, URL: stage.url, CA: stage.caFile };
    return inNamespace(command, { stage, cwd, env: { ...clean, ...variables, ...env } });
  }

  test("installs from a URL, is repeatable, and undoes", async () => {
    const environment = await stage.environment({ template: "slack_default" });
    const script = `post() { HTTPS_PROXY=$PROXY curl -so /dev/null "$POST" && echo trusted || echo refused; }
      "$SCRIPT" "$URL" >variables; "$SCRIPT" "$URL/ca.pem" | cmp - variables; count; post
      "$SCRIPT" --undo; "$SCRIPT" --undo; count; post; find /etc/ssl/certs -xtype l; cat variables`;
    const { stdout, stderr } = await asRoot(script, { PROXY: environment.proxyUrl, POST: postUrl("hello") });
    expect(stdout, stderr).toMatch(/^2\ntrusted\n1\nrefused\nexport SSL_CERT_FILE=.*export NODE_EXTRA_CA_CERTS=/s);
    expect(await written(environment)).toEqual(["hello"]);
  });

  test("in an image with no tool for it, adds to the bundle and takes out only its own", async () => {
    const script = `mount -n -t tmpfs none /usr/sbin; echo other >${BUNDLE}
      "$SCRIPT" "$CA" >/dev/null; "$SCRIPT" "$CA" >/dev/null; cat ${BUNDLE}; "$SCRIPT" --undo; cat ${BUNDLE}`;
    expect((await asRoot(script)).stdout).toBe(`other\n# Soundstage CA\n${readFileSync(stage.caFile)}other\n`);
  });

  test("--env captures the shell, and takes the key out of it", async () => {
    const environment = await stage.environment({ template: "slack_default" });
    const script = `eval "$("$SCRIPT" --env "$ID" "$URL")"; echo "key=$SOUNDSTAGE_API_KEY"; "$NODE" -e 'fetch(process.env.POST)'`;
    const env = {
      ID: environment.id,
      SOUNDSTAGE_API_KEY: "management-key",
      NODE: process.execPath,
      POST: postUrl("hello"),
    };
    expect(await asRoot(script, env)).toMatchObject({ status: 0, stdout: "key=\n" });
    expect(await written(environment)).toEqual(["hello"]);
  });

  test.each([
    ["keytool", 1, "does not hold exactly one PEM certificate"],
    ["missing.pem", 1, "cannot read the CA"],
    ['--env 0 "$URL"', 1, "check its id and SOUNDSTAGE_API_KEY"],
    ["--wrong", 2, "Usage"],
  ])("%s is refused, and an installed CA stays", async (args, status, message) => {
    const { stdout, stderr } = await asRoot(`"$SCRIPT" "$CA" >/dev/null; "$SCRIPT" ${args} || echo $?; count`);
    expect(stdout).toBe(`${status}\n2\n`);
    expect(stderr).toContain(message);
  });
});
