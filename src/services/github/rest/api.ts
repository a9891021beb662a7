// The REST API and git, from a request to its reply.
import { createHash } from "node:crypto";
import type { z } from "zod";
import type { Json } from "../../../store/tables.js";
import type { WireRequest, WireResponse } from "../../contract.js";
import { isObject } from "../../kit/bodies.js";
import { ApiError } from "../../kit/errors.js";
import { readGeneratedJson } from "../../kit/generated.js";
import { emptyReply, Reply, textReply } from "../../kit/replies.js";
import { defaultReply, type DescribedOperation, type Invalid, RestApi } from "../../kit/rest/api.js";
import { invalid, notFound } from "../errors.js";
import { API_HOST } from "../hosts.js";
import { htmlOf, plainTextOf } from "../render/markdown.js";
import { errorReply, QUOTAS, rateHeaders } from "../replies.js";
import { Session } from "../session.js";
import type { GitHubTables } from "../tables/index.js";
import { PUSH, transport } from "../transport/operations.js";
import { GitRefusal } from "../transport/packets.js";
import { readPush } from "../transport/receive.js";
import { accounts } from "./accounts.js";
import { actions } from "./actions.js";
import { checks } from "./checks.js";
import { comments } from "./comments.js";
import { commits } from "./commits.js";
import { contents } from "./contents.js";
import { archiveLinks, downloads } from "./downloads.js";
import { git } from "./git.js";
import { issueLists, issues } from "./issues.js";
import { labels } from "./labels.js";
import { notifications } from "./notifications.js";
import { Answer, mediaOf, underRepository } from "./operation.js";
import { protection } from "./protection.js";
import { pulls } from "./pulls.js";
import { releases } from "./releases.js";
import { repositories, repositoryLists } from "./repositories.js";
import { reviews } from "./reviews.js";
import { search } from "./search.js";
import { withSigner } from "./signed-links.js";
import { teams } from "./teams.js";
import { webhooks } from "./webhooks.js";

const VERSIONS = ["2022-11-28", "2026-03-10"];

/** The site's own pages, its sign-in and Git LFS, which the API's description does not have. */
const UNDESCRIBED: DescribedOperation[] = [
  ...["/", "/{+page}"].map((path) => ({ name: "web/pages", route: `GET /github.com${path}` })),
  { name: "web/login", route: "POST /github.com/login/{+step}" },
  { name: "transport/lfs", route: "POST /github.com/{owner}/{repo}/info/lfs/objects/batch" },
];

const isApi = ({ url }: WireRequest): boolean => url.hostname === API_HOST || url.hostname === "uploads.github.com";

function pathOf(request: WireRequest): string {
  const { hostname, pathname } = request.url;
  // Before the id has been looked up, any name will do to find the operation.
  if (isApi(request)) return pathname.replace(/^\/repositories\/(?=\d+(\/|$))/, "/repos/-/");
  return `/${hostname}${pathname.replace(/^(\/[^/]+\/[^/]+)\.git(?=\/)/, "$1")}`;
}

function causeOf(issue: z.core.$ZodIssue, sent: Json): string {
  const value = issue.path.reduce<unknown>((inner, key) => (inner as Record<PropertyKey, unknown> | null)?.[key], sent);
  if (value === undefined) return `"${String(issue.path.at(-1))}" wasn't supplied.`;
  const shown = value === null ? "nil" : JSON.stringify(value).slice(0, 100);
  const place = issue.path.length > 0 ? `For 'properties/${issue.path.join("/")}', ` : "";
  if (issue.code === "invalid_value") return `${place}${shown} is not a member of ${JSON.stringify(issue.values)}.`;
  return issue.code === "invalid_type" && issue.message.startsWith("Invalid input")
    ? `${place}${shown} is not a valid ${issue.expected}.`
    : `${place}${shown} is invalid: ${issue.message}.`;
}

function unreadable(problem: Invalid): ApiError {
  if (problem.part === "json") return new ApiError(400, "bad_request", "Problems parsing JSON");
  if (problem.part === "query") return invalid("Parameter", String(problem.issues[0]!.path[0]), "invalid");
  return new ApiError(
    422,
    "invalid_request",
    `Invalid request.\n\n${problem.issues
      .slice(0, 5)
      .map((issue) => causeOf(issue, problem.sent))
      .join("\n")}`,
  );
}

/** Gives each body in the forms that the `html`, `text` or `full` media type asks for. */
function withBodies(value: unknown, media: string): unknown {
  if (Array.isArray(value)) return value.map((item) => withBodies(item, media));
  if (!isObject(value)) return value;
  if (Array.isArray(value.items)) return { ...value, items: withBodies(value.items, media) };
  const { body, ...rest } = value;
  if (typeof body !== "string" || !value.node_id) return value;
  return {
    ...rest,
    ...(media === "full" && { body }),
    ...(media !== "text" && { body_html: htmlOf(body) }),
    ...(media !== "html" && { body_text: plainTextOf(body) }),
  };
}

function commonHeaders({ url }: WireRequest, now: Date): Record<string, string> {
  const quota =
    url.pathname === "/search/code"
      ? QUOTAS.code_search
      : url.pathname.startsWith("/search/")
        ? QUOTAS.search
        : QUOTAS.core;
  return {
    "x-github-media-type": "github.v3; format=json",
    "x-github-api-version-selected": VERSIONS[0]!,
    ...rateHeaders(quota, now),
  };
}

function finish(
  result: unknown,
  { request, session, status }: { request: WireRequest; session: Session; status: number },
): WireResponse {
  const answer = result instanceof Answer ? result : new Answer(result);
  const media = mediaOf(request) ?? "";
  const value =
    ["html", "text", "full"].includes(media) && !(answer.value instanceof Reply)
      ? withBodies(answer.value, media)
      : answer.value;
  const reply = defaultReply(value, answer.status ?? status);
  if (!isApi(request)) return reply;
  const headers: Record<string, string> = {
    ...reply.headers,
    ...answer.headers,
    ...commonHeaders(request, session.context.now),
    "x-oauth-scopes": session.scopes.join(", "),
  };
  if (reply.status === 201 && isObject(value) && typeof value.url === "string") headers.location = value.url;
  if (reply.status !== 200 || !["GET", "HEAD"].includes(request.method)) return { ...reply, headers };
  const hash = createHash("sha256").update(reply.body).digest("hex");
  headers.etag = `W/"${hash}"`;
  return request.headers["if-none-match"]?.includes(`"${hash}"`) ? emptyReply(304, headers) : { ...reply, headers };
}

export const api = new RestApi<GitHubTables, Session>({
  operations: [
    ...[accounts, teams, repositoryLists, issueLists, notifications, search, downloads, transport].flat(),
    ...underRepository(
      [
        repositories,
        contents,
        commits,
        git,
        archiveLinks,
        protection,
        issues,
        comments,
        labels,
        pulls,
        reviews,
        checks,
        actions,
        releases,
        webhooks,
      ].flat(),
    ),
  ],
  described: [...readGeneratedJson<DescribedOperation[]>("github", "operations.json"), ...UNDESCRIBED],
  commonParameters: ["page", "per_page"],
  tokenFields: ["sig", "secret"],
  pathOf,
  async open(request, context, { scopes }) {
    const version = request.headers["x-github-api-version"];
    if (version && !VERSIONS.includes(version))
      throw new ApiError(
        400,
        "bad_request",
        `Unsupported 'X-GitHub-Api-Version' specified. The following versions are supported: ${VERSIONS.join(", ")}`,
      );
    const session = await Session.open(await withSigner(request, context), context);
    if (scopes) session.requireScope(scopes);
    return session;
  },
  async readBody({ body }, { name }): Promise<Json | undefined> {
    if (name === PUSH) return { refs: readPush(body).commands.map(({ ref }) => ref) };
    return body.length === 4 && body.toString() === "null" ? {} : undefined;
  },
  finish,
  invalid: unreadable,
  noSuchRoute: () => notFound(),
  refuse(error, request, { now }) {
    if (error instanceof GitRefusal) return error.reply;
    if (isApi(request)) return errorReply(error, commonHeaders(request, now));
    // Git shows plain text to the person, and sends its credentials only once it is challenged.
    const isRemote = /\/(info\/refs|git-\w+-pack)$/.test(request.url.pathname);
    const text = error.status === 404 ? (isRemote ? "Repository not found." : "404: Not Found") : error.message;
    return textReply(
      `${text}\n`,
      error.status,
      error.status === 401 ? { "www-authenticate": 'Basic realm="GitHub"' } : {},
    );
  },
});
