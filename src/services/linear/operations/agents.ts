import { z } from "zod";
import type { Json } from "../../../store/tables.js";
import { requireApp } from "../agents/apps.js";
import { addComment, type AgentSession, moveTo, sessionOn, startSession } from "../agents/sessions.js";
import { forbidden, invalidArgument, refused } from "../errors.js";
import type { Args } from "../model/entity.js";
import { check, filled, markdown, referred, upTo, valuesOf } from "../model/inputs.js";
import { list, names, one, onRow, type Operation, type Operations } from "../model/operation.js";
import type { Values } from "../model/writer.js";
import type { Session } from "../session.js";

type Link = { url: string; label: string };

const STATUS_AFTER = {
  thought: "active",
  action: "active",
  elicitation: "awaitingInput",
  response: "complete",
  error: "error",
};
/** The types that show as a comment in the session's thread. */
const SAID = ["response", "elicitation", "error"];

const webUrl = z.url({ protocol: /^https?$/, error: "must be an HTTP or HTTPS URL" });
const content = z.discriminatedUnion(
  "type",
  [
    z.object({
      type: z.enum(["thought", "elicitation", "response", "error"]),
      body: z.string("must have a body").pipe(markdown),
    }),
    z.object({
      type: z.literal("action"),
      action: z.string("must have an action"),
      parameter: z.string("must have a parameter"),
      result: markdown.nullish(),
    }),
  ],
  "must have the type thought, action, elicitation, response or error",
);
const SIGNALS: Readonly<Record<string, { type: string; metadata?: z.ZodType }>> = {
  continue: { type: "response" },
  auth: { type: "elicitation", metadata: z.object({ url: webUrl }, "must have a url") },
  select: {
    type: "elicitation",
    metadata: z.object(
      {
        options: z
          .array(z.object({ value: filled(256), label: upTo(256).optional() }), "must have options")
          .min(1, "must have 1 to 100 options")
          .max(100, "must have 1 to 100 options"),
      },
      "must have options",
    ),
  },
};
const SESSION_RULES = {
  summary: filled(255).regex(/^[^\r\n]*$/, "must be one line"),
  externalLink: webUrl,
  plan: z
    .array(
      z.strictObject({ content: filled(10_000), status: z.enum(["pending", "inProgress", "completed", "canceled"]) }),
      "must be an array",
    )
    .min(1, "must have 1 to 100 entries")
    .max(100, "must have 1 to 100 entries"),
};

async function requireOwner(session: Session, row: AgentSession): Promise<void> {
  await requireApp(session);
  if (row.appUserId !== session.viewer.id) throw forbidden("The session belongs to another app.");
}

function linksIn(property: string, given: Json | undefined): Link[] {
  const links = ((given ?? []) as Link[]).map(({ url, label }) => ({ url, label }));
  for (const { url } of links) check(property, url, webUrl);
  if (new Set(links.map(({ url }) => url)).size < links.length)
    throw invalidArgument(property, "must not repeat a URL");
  return links;
}

async function linksAfter(session: Session, before: readonly Link[], input: Args): Promise<Link[]> {
  const { externalUrls, addedExternalUrls, removedExternalUrls, externalLink } = input;
  if (externalUrls && (addedExternalUrls || removedExternalUrls)) {
    throw invalidArgument("externalUrls", "cannot be combined with addedExternalUrls or removedExternalUrls");
  }
  if (externalUrls) return linksIn("externalUrls", externalUrls);
  const [added, removed] = [linksIn("addedExternalUrls", addedExternalUrls), (removedExternalUrls ?? []) as string[]];
  if (added.some(({ url }) => removed.includes(url)))
    throw invalidArgument("removedExternalUrls", "must not hold a URL that is added");
  const own = externalLink
    ? [{ url: externalLink as string, label: (await session.read.get("users", session.viewer.id)).name }]
    : [];
  return [...new Map([...before, ...own, ...added].map((link) => [link.url, link])).values()].filter(
    ({ url }) => !removed.includes(url),
  );
}

async function updateSession(row: AgentSession, session: Session, args: Args): Promise<AgentSession> {
  const { externalUrls: _, ...input } = args.input as Args;
  const isTitleAlone = Object.keys(args.input as Args).every((name) => name === "summary");
  if (!isTitleAlone || row.creatorId !== session.viewer.id) await requireOwner(session, row);
  const values = await valuesOf(session, "agent_sessions", input, SESSION_RULES, row);
  if (isTitleAlone) return session.write.update("agent_sessions", row, values);
  if (values.plan && row.status === "error") delete values.plan;
  values.externalUrls = await linksAfter(session, row.externalUrls as Link[], args.input as Args);
  if (values.plan) values.planUpdatedAt = session.now;
  return moveTo(session, row, ["pending", "stale"].includes(row.status) ? "active" : row.status, values);
}

const starts = (
  place: (input: Args, session: Session) => Promise<{ issueId: string; commentId?: string }>,
): Operation => ({
  takes: names("externalLink externalUrls", "input."),
  async run(args, session) {
    const input = args.input as Args;
    await requireApp(session);
    check("externalLink", input.externalLink, webUrl.nullish());
    const links = {
      externalLink: input.externalLink as string | undefined,
      externalUrls: await linksAfter(session, [], input),
    };
    return startSession(session, { ...(await place(input, session)), ...links, appUserId: session.viewer.id }, "asked");
  },
});

async function createActivity({ contextualMetadata: _, ...input }: Args, session: Session): Promise<unknown> {
  await requireApp(session);
  const values = await valuesOf(session, "agent_activities", input, { content });
  const row = await session.read.get("agent_sessions", values.agentSessionId!);
  await requireOwner(session, row);
  const said: Values<"agent_activities"> = content.parse(input.content);
  const type = said.type as keyof typeof STATUS_AFTER;
  const { signal, ephemeral, signalMetadata } = values;
  if (ephemeral && STATUS_AFTER[type] !== "active")
    throw invalidArgument("ephemeral", "is only for a thought or an action");
  if (signal === "stop") throw invalidArgument("signal", "stop is reserved for a person's prompts");
  if (signal && SIGNALS[signal]!.type !== type)
    throw invalidArgument("signal", `${signal} goes only with the type ${SIGNALS[signal]!.type}`);
  if (signal) check("signalMetadata", signalMetadata, SIGNALS[signal]!.metadata);
  if (Array.isArray(signalMetadata)) throw invalidArgument("signalMetadata", "must be an object");

  const comment = { issueId: row.issueId, parentId: row.commentId, body: said.body!, userId: row.appUserId };
  const sourceCommentId = SAID.includes(type) ? await addComment(session, comment) : null;
  const activity = await session.write.create("agent_activities", {
    ...values,
    ...said,
    userId: row.appUserId,
    sourceCommentId,
  });
  await moveTo(session, row, signal === "continue" ? "active" : STATUS_AFTER[type]);
  return activity;
}

const LINK_INPUTS = "externalLink externalUrls addedExternalUrls removedExternalUrls";

export const queries: Operations = {
  agentSession: one("agent_sessions"),
  agentSessions: list("agent_sessions"),
  agentActivity: one("agent_activities"),
  agentActivities: list("agent_activities"),
};

export const mutations: Operations = {
  agentSessionCreateOnIssue: starts(async ({ issueId }, session) => ({
    issueId: (await referred(session, "issues", "issueId", issueId as string)).id,
  })),
  agentSessionCreateOnComment: starts(async ({ commentId }, session) => {
    const { id, parentId, issueId } = await referred(session, "comments", "commentId", commentId as string);
    if (parentId || !issueId) throw refused("A session needs the first comment of a thread on an issue.");
    if (await sessionOn(session, id)) throw refused("The thread already has an agent session.");
    return { issueId, commentId: id };
  }),
  agentSessionUpdate: {
    ...onRow("agent_sessions", updateSession),
    takes: names(`summary plan ${LINK_INPUTS}`, "input."),
  },
  agentSessionUpdateExternalUrl: { ...onRow("agent_sessions", updateSession), takes: names(LINK_INPUTS, "input.") },
  agentActivityCreate: {
    takes: names("id ephemeral signal signalMetadata contextualMetadata", "input."),
    run: ({ input }, session) => createActivity(input as Args, session),
  },
};
