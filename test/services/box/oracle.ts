// Checks replies against the types of Box's own SDK: it must read each one, and know each of its fields.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { expect } from "vitest";

const require = createRequire(import.meta.url);
const schemas = require("box-node-sdk/schemas");
const managers = join(dirname(require.resolve("box-node-sdk")), "managers");

/** By operation, the type that the SDK reads its reply as. */
const TYPES = new Map(
  readdirSync(managers)
    .filter((file) => file.endsWith(".js"))
    .flatMap((file) =>
      readFileSync(join(managers, file), "utf8")
        .split(/\n {4}(?=\w+\(.*\) \{\n)/)
        .map((method) => {
          const name = `${file.slice(0, -3)}.${/^\w+/.exec(method)?.[0].replace(/V\d{4}R\d$/, "")}`;
          return [name, /deserialize(\w+)\)\(response\.data/.exec(method)?.[1]] as const;
        }),
    ),
);

/** Fields that Box's guides or its Python SDK name, and the Node SDK's types leave out. */
const UNTYPED = /(^|\.)(collections|download_url|total_count|order|upload_token|one_time_passcode)$/;

function unknownFields(sent: any, known: any, path = ""): string[] {
  if (typeof sent !== "object" || sent === null) return [];
  return Object.entries(sent).flatMap(([name, value]) => {
    const at = path ? `${path}.${name}` : name;
    if (value === null || UNTYPED.test(at)) return [];
    return known?.[name] === undefined ? [at] : unknownFields(value, known[name], at);
  });
}

function check(type: string, reply: any): string[] {
  return unknownFields(reply, schemas[`serialize${type}`](schemas[`deserialize${type}`](reply)));
}

const FULL: Record<string, string> = {
  file: "FileFull",
  folder: "FolderFull",
  web_link: "WebLink",
  comment: "CommentFull",
};

export function checkReply(operation: string, status: number, reply: any) {
  const type =
    status >= 400 ? (operation.startsWith("authorization") ? "OAuth2Error" : "ClientError") : TYPES.get(operation);
  if (!type) return;
  // The SDK has one method for each kind of shared item, and types some lists' entries as mini though `fields` widens them.
  const whole = operation.startsWith("sharedLinks") && status < 400 ? FULL[reply.type]! : type;
  const unknown = check(whole, reply).filter((path) => {
    const [, index, rest] = /^entries\.(\d+)\.(.*)/.exec(path) ?? [];
    const entry = reply.entries?.[index!];
    return !FULL[entry?.type] || check(FULL[entry.type]!, entry).includes(rest!);
  });
  // Metadata is free-form, and an event's source is read as the first type that fits it.
  expect(
    unknown.filter((path) => !/(^|\.)(metadata|source)\./.test(path) && !/^(file|folder)Metadata/.test(operation)),
    `${operation} as ${whole}`,
  ).toEqual([]);
}
