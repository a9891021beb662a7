// What the manifests of Google's services share. Cheap to import.
import type { Tables } from "../../store/tables.js";
import type { Service } from "../contract.js";
import type { GoogleApi } from "./api.js";
import { type Envelope, googleReplies } from "./errors.js";

interface GoogleService<T extends Tables> extends Envelope {
  /** The API's name and version, as in `calendar/v3`. */
  readonly apiPath: string;
  /** Hosts that serve this API alone. */
  readonly hosts: readonly string[];
  /** As in `lazy(async () => (await import("./api.js")).api)`. */
  api(): Promise<GoogleApi<T>>;
}

type SharedPart<T extends Tables> = Pick<
  Service<T>,
  | "vendor"
  | "domains"
  | "hosts"
  | "sharedHosts"
  | "tokenEndpoints"
  | "tokenPrefixes"
  | "tokenFields"
  | "replies"
  | "handle"
  | "operationsOf"
  | "hasOperation"
  | "coverage"
>;

/** Hosts are claimed one by one, since an agent's own model may live in the same domain. */
export function googleService<T extends Tables>({ apiPath, hosts, api, namesStatus }: GoogleService<T>): SharedPart<T> {
  const own = ["", "/upload", "/resumable/upload", "/batch", "/discovery/v1/apis"].map(
    (prefix) => `${prefix}/${apiPath}`,
  );
  const signIn = [
    "v3/token",
    "v4/token",
    ...["v1", "v2", "v3"].flatMap((version) => [`${version}/userinfo`, `${version}/tokeninfo`]),
  ];
  return {
    vendor: "google",
    domains: [],
    hosts,
    sharedHosts: { "www.googleapis.com": own },
    tokenEndpoints: {
      "oauth2.googleapis.com": ["/"],
      "www.googleapis.com": [...signIn.map((path) => `/oauth2/${path}`), "/userinfo/v2/me"],
      "accounts.google.com": ["/o/oauth2/token", "/o/oauth2/revoke"],
    },
    tokenPrefixes: ["ya29.", "1//"],
    tokenFields: ["access_token", "oauth_token", "refresh_token", "client_secret", "assertion", "token"],
    replies: googleReplies({ namesStatus }),
    handle: async (request, context) => (await api()).handle(request, context),
    operationsOf: async (request) => (await api()).operationsOf(request),
    hasOperation: async (name) => (await api()).hasOperation(name),
    coverage: async () => (await api()).coverage(),
  };
}
