// Checks what a plug-in exports, since no compiler has.
import { isIP } from "node:net";
import { z } from "zod";
import { pathText } from "../files/document.js";
import type { Service } from "../services/contract.js";
import { claimsWholeHost, isAtOrBelow, namedHosts } from "../services/routing.js";
import type { Tables } from "../store/tables.js";

export const serviceName = z
  .string()
  .regex(/^[a-z][a-z0-9_-]{0,39}$/, "must be up to 40 lower-case letters, digits, _ and -, and start with a letter");

export const hostName = z
  .string()
  .regex(
    /^(?=.{1,253}$)([a-z0-9_-]{1,63}\.)+[a-z0-9-]{1,63}$/,
    "must be a host's name in lower case, such as api.example.com",
  )
  .refine(
    (host) => !isIP(host) && !host.endsWith(".localhost"),
    "must be a name that clients send to a proxy, not an address or localhost",
  );

const identifier = z
  .string()
  .regex(/^[A-Za-z]\w{0,62}$/, "must be up to 63 letters, digits and _, and start with a letter");
const variableName = z.string().regex(/^[A-Za-z_]\w*$/, "is not a variable's name");
const method = z.custom((value) => typeof value === "function", "must be a function");
const paths = z.record(hostName, z.array(z.string().startsWith("/")).min(1)).optional();
const columnLists = z.array(z.array(z.string()).min(1)).optional();

const column = z.looseObject(
  { kind: z.enum(["text", "boolean", "integer", "number", "time", "date", "json"]) },
  "must be made by text(), integer() or their like",
);

const manifest = z.looseObject({
  name: serviceName,
  title: z.string(),
  domains: z.array(hostName),
  hosts: z.array(hostName),
  http1Hosts: z.array(hostName).optional(),
  sharedHosts: paths,
  tokenEndpoints: paths,
  tokenPrefixes: z.array(z.string().regex(/^[\w./-]{3,}$/, "must be three or more letters, digits and . / _ -")),
  tokenFields: z.array(z.string().regex(/^[\w-]+$/, "must be letters, digits, _ and -")),
  variables: z.record(variableName, z.string()).optional(),
  tokenVariables: z.array(variableName).optional(),
  tables: z.record(
    identifier,
    z.looseObject({
      key: z.array(z.string()).min(1),
      columns: z.record(identifier, column),
      indexes: columnLists,
      unique: columnLists,
    }),
  ),
  replies: z.object({
    internalError: method,
    serverError: method,
    rateLimited: method,
    expiredToken: method,
    refused: method,
  }),
  ...{ vendorUrl: method, completeSeed: method, summarise: method },
  ...{ handle: method, operationsOf: method, hasOperation: method, quotas: method },
});

function tableProblems(tables: Tables): string[] {
  return Object.entries(tables).flatMap(([name, { key, columns, indexes = [], unique = [] }]) => [
    ...[key, ...indexes, ...unique]
      .flat()
      .filter((one) => !Object.hasOwn(columns, one))
      .map((one) => `tables.${name}: has no column ${one}`),
    ...Object.entries(columns)
      .filter(([, { references }]) => references !== undefined && tables[references]?.key?.length !== 1)
      .map(
        ([one, { references }]) =>
          `tables.${name}.columns.${one}: there is no table ${references} with a key of one column`,
      ),
  ]);
}

const causeOf = (issue: z.core.$ZodIssue): string =>
  issue.code === "invalid_key" ? issue.issues[0]!.message : issue.message;

/** What keeps `exported` from being a service. */
export function manifestProblems(exported: unknown): string[] {
  const { error } = manifest.safeParse(exported);
  if (error)
    return error.issues.map((issue) => `${pathText(issue.path as string[]) || "the service"}: ${causeOf(issue)}`);
  const service = exported as Service;
  const claimsNothing = service.domains.length + namedHosts(service).length === 0;
  return [...(claimsNothing ? ["hosts: the service claims none"] : []), ...tableProblems(service.tables)];
}

type Claimant = Pick<Service, "name" | "vendor" | "domains" | "hosts" | "sharedHosts" | "tokenEndpoints" | "tool">;

/** A host, or a path on one, that `claimant` asks for and `holder` answers. */
function contested(claimant: Claimant, holder: Claimant): string | undefined {
  const theirs = [...holder.domains, ...namedHosts(holder)];
  const whole =
    claimant.domains.find((domain) => theirs.some((host) => isAtOrBelow(host, domain))) ??
    claimant.hosts.find((host) => theirs.includes(host)) ??
    [...claimant.domains, ...namedHosts(claimant)].find((host) => claimsWholeHost(holder, host));
  if (whole !== undefined) return whole;
  // Services of one vendor share its token endpoints.
  const isKin = claimant.vendor !== undefined && claimant.vendor === holder.vendor;
  const pathsOf = ({ sharedHosts = {}, tokenEndpoints = {} }: Claimant): string[] =>
    [...Object.entries(sharedHosts), ...(isKin ? [] : Object.entries(tokenEndpoints))].flatMap(([host, prefixes]) =>
      prefixes.map((prefix) => host + prefix.toLowerCase()),
    );
  return pathsOf(claimant).find((path) =>
    pathsOf(holder).some((held) => held.startsWith(path) || path.startsWith(held)),
  );
}

/** Why `claimant` cannot stand beside `others`, if it cannot. */
export function conflictOf(claimant: Claimant, others: readonly Claimant[]): string | undefined {
  if (others.some(({ name }) => name === claimant.name)) return `the name ${claimant.name} is taken`;
  for (const other of others) {
    const host = contested(claimant, other);
    if (host !== undefined) return `${host} is taken by the service ${other.name}`;
    if (claimant.tool && claimant.tool.name === other.tool?.name) {
      return `the tool name ${claimant.tool.name} is taken by the service ${other.name}`;
    }
  }
  return undefined;
}
