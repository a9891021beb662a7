import { targetOfUrl } from "../net/target.js";
import type { CaptureDocument, CaptureFile, CaptureVariable } from "../protocol/capture.js";
import { SHORTEST_REAL_TOKEN } from "./real-tokens.js";

export const quote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

const FUNCTIONS = String.raw`_ss_names() { awk 'BEGIN { for (name in ENVIRON) if (name ~ /^[A-Za-z_][A-Za-z0-9_]*$/) print name }'; }
_ss_include() { for _ss_file; do if [ -f "$_ss_file" ] && [ -r "$_ss_file" ]; then cat "$_ss_file"; echo; fi; done; }
_ss_certificates() {
  awk '/^-----BEGIN CERTIFICATE/ { block = "" } { block = block $0 "\n" }
    /^-----END CERTIFICATE/ && !seen[block]++ { printf "%s", block }'
}
_ss_entries() { printf '%s\n' "$1" | tr ', \t' '\n\n\n' | { grep -Eiv -e "$2" || true; } | paste -sd "$3" -; }
_ss_join() {
  _ss_separator=$1 _ss_joined=
  shift
  for _ss_part; do
    if [ -n "$_ss_part" ] && [ -n "$_ss_joined" ]; then _ss_joined=$_ss_joined$_ss_separator; fi
    _ss_joined=$_ss_joined$_ss_part
  done
  printf %s "$_ss_joined"
}`;

/** Turns text with placeholders into one word of shell. */
type Word = (text: string) => string;

function wordMaker({ proxyUrl }: CaptureDocument): Word {
  // A shell opens no relay. Clients that need one get the proxy itself, which refuses them, so nothing leaks.
  const { host, port } = targetOfUrl(new URL(proxyUrl))!;
  const values: Record<string, string> = { pathSeparator: ":", proxyUrl, relayHost: host, relayPort: String(port) };
  return (text) =>
    quote(text.replace(/\{\{(\w+)\}\}/g, (placeholder, name: string) => values[name] ?? placeholder)).replaceAll(
      "{{dir}}",
      `'"$_ss_dir"'`,
    );
}

function writeFile({ path, encoding, content, include, only }: CaptureFile, word: Word): string {
  const sources = include.map((source) => `"${source.replace(/^\$(\w+)/, "$${$1-}")}"`);
  const filter = encoding === "base64" ? " | base64 -d" : only ? " | _ss_certificates" : "";
  // A here-document keeps long content off any command line, but cannot fill in placeholders.
  const print = content.includes("{{")
    ? `printf %s ${word(content)}`
    : `cat <<'_SS_END'\n${content.trimEnd()}\n_SS_END`;
  const target = `"$_ss_dir/${path}"`;
  return `mkdir -p "$(dirname ${target})"\n{ _ss_include ${sources.join(" ")}; ${print}\n}${filter} >${target}`;
}

function valueOf({ parts, separator }: CaptureVariable, word: Word): string {
  const words = parts.map((part) => {
    if (typeof part === "string") return word(part);
    const value = `"\${${part.inherit}-}"`;
    return part.drop === undefined ? value : `"$(_ss_entries ${value} ${quote(part.drop)} ${word(separator)})"`;
  });
  return `"$(_ss_join ${word(separator)} ${words.join(" ")})"`;
}

function dropSecrets({ remove, tokens }: CaptureDocument): string {
  const swaps = tokens.replace.map(({ pattern, value }) => `-e ${quote(`s#${pattern}#${value}#g`)}`);
  const prefixes = tokens.replace.map(({ pattern }) => `-e ${quote(pattern)}`);
  const byName = tokens.variables.map(
    ({ name, value }) =>
      `\n  if [ "$_ss_name" = ${name} ] && [ "\${#${name}}" -ge ${SHORTEST_REAL_TOKEN} ]; then export ${name}=${quote(value)}; fi`,
  );
  return `for _ss_name in $(_ss_names | grep -E ${quote(remove)}); do unset "$_ss_name"; done
for _ss_name in $(_ss_names); do
  eval "_ss_value=\\\${$_ss_name-}"
  case $_ss_value in ${["", ...tokens.keep].map(quote).join(" | ")}) continue ;; esac
  if printf '%s\\n' "$_ss_value" | grep -Eq ${prefixes.join(" ")}; then
    export "$_ss_name=$(printf '%s\\n' "$_ss_value" | sed -E ${swaps.join(" ")})"
  fi${byName.join("")}
done`;
}

/** The document as POSIX shell, for a machine with no launcher. Sourcing it captures the shell's children. */
export function captureScript(document: CaptureDocument): string {
  const word = wordMaker(document);
  const lines = [
    "# Source this file to capture the commands of this shell in one Soundstage environment.",
    "_ss_dir=$(mktemp -d) || return",
    FUNCTIONS,
    dropSecrets(document),
    ...document.files.map((file) => writeFile(file, word)),
    ...document.defaults.map(
      ({ name, value, unless }) =>
        `if [ -z "${unless.map((other) => `\${${other}-}`).join("")}" ]; then export ${name}=${word(value)}; fi`,
    ),
    // One command, so that every value is made from what was inherited.
    `export ${document.variables.map((variable) => `${variable.name}=${valueOf(variable, word)}`).join(" \\\n  ")}`,
  ];
  return `${lines.join("\n")}\n`;
}
