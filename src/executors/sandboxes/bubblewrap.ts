import { execFileSync } from "node:child_process";
import { lstatSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { findProgram } from "../../capture/programs.js";
import { type Binding, WORKSPACE } from "./mounts.js";
import { type Limits, SandboxError } from "./sandbox.js";

/** Where bubblewrap reports the sandbox's first process, and then the command's exit. */
export const STATUS_FD = 3;

const PROGRAM_FOLDERS = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32"];
/** The parts of /etc that programs need. The rest may hold secrets, above all for root. */
const SETTINGS =
  /^(alternatives|ld\.so\..*|hosts|resolv\.conf|nsswitch\.conf|passwd|group|localtime|timezone|os-release|protocols|services|mime\.types|fonts|matplotlibrc|crypto-policies|python3.*|java.*|perl|php)$/;
const TRUST = ["ssl/certs", "ssl/openssl.cnf", "ssl/cert.pem", "pki/tls/certs", "pki/tls/openssl.cnf", "pki/ca-trust"];

function requireProgram(name: string, inPackage: string): string {
  const path = findProgram(name);
  if (!path) throw new SandboxError(`The restricted sandbox needs ${name}. Install the package ${inPackage}.`);
  // A link on PATH may be in a folder that the sandbox does not show.
  return realpathSync(path);
}

function systemMounts(): string[] {
  const programs = PROGRAM_FOLDERS.flatMap((path) => {
    const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink ? ["--symlink", readlinkSync(path), path] : ["--ro-bind-try", path, path];
  });
  const settings = [...readdirSync("/etc").filter((name) => SETTINGS.test(name)), ...TRUST];
  // Images often keep the application, and so its secrets, in /usr/src.
  const sources = lstatSync("/usr/src", { throwIfNoEntry: false }) ? ["--tmpfs", "/usr/src"] : [];
  return [...programs, ...settings.flatMap((name) => ["--ro-bind-try", `/etc/${name}`, `/etc/${name}`]), ...sources];
}

let help: string | undefined;

/** What goes before a command to confine it in all but the network, which is the capture's to make. */
export function bubblewrap(workspace: string, bindings: readonly Binding[], limits: Required<Limits>): string[] {
  const [bwrap, prlimit] = [requireProgram("bwrap", "bubblewrap"), requireProgram("prlimit", "util-linux")];
  help ??= execFileSync(bwrap, ["--help"], { encoding: "utf8" });
  const ifKnown = (flag: string, ...values: string[]): string[] => (help!.includes(flag) ? [flag, ...values] : []);
  const bytes = String(limits.memoryMb * 2 ** 20);
  const system = systemMounts();
  return [
    ...[bwrap, "--unshare-user", "--unshare-pid", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"],
    ...[...ifKnown("--disable-userns"), "--cap-drop", "ALL", "--new-session", "--die-with-parent"],
    ...["--json-status-fd", String(STATUS_FD), ...system, "--proc", "/proc", "--dev", "/dev"],
    ...["/tmp", "/dev/shm"].flatMap((path) => [...ifKnown("--size", bytes), "--tmpfs", path]),
    ...["--bind", workspace, WORKSPACE, "--chdir", WORKSPACE],
    ...bindings.flatMap(({ path, inside }) => ["--ro-bind", path, inside]),
    ...["/", "/dev", ...system.filter((word) => word === "/usr/src")].flatMap((path) => ["--remount-ro", path]),
    // A limit on address space would stop Node and Java, which reserve far more than they use.
    ...["--", prlimit, `--data=${bytes}`, `--nproc=${limits.maxProcesses}`, "--core=0", "--"],
  ];
}
