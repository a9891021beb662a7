import type { Json } from "../../../../store/tables.js";
import { UUID } from "../../../../uuid.js";
import { invalidArgument, notFound } from "../../errors.js";
import { compare } from "../../model/comparators.js";
import type { Args } from "../../model/entity.js";
import { referred } from "../../model/inputs.js";
import { list, names, one, onRow, type Operations } from "../../model/operation.js";
import { PRIORITY_LABELS } from "../../rules/naming.js";
import type { Session } from "../../session.js";
import { subscribe } from "./activity.js";
import { CREATE_INPUTS, createIssue } from "./create.js";
import type { Issue } from "./fit.js";
import { archiveIssue, eraseIssue, unarchiveIssue } from "./removal.js";
import { UPDATE_INPUTS, updateIssue } from "./update.js";

const MAX_BATCH = 50;

/** One after another, then read again, since a later one may have changed an earlier. */
async function batch<Item>(
  session: Session,
  property: string,
  given: Json | undefined,
  each: (item: Item) => Promise<Issue>,
): Promise<Issue[]> {
  const items = given as Item[];
  if (items.length < 1 || items.length > MAX_BATCH)
    throw invalidArgument(property, `must contain from 1 to ${MAX_BATCH} elements`);
  const ids = new Set<string>();
  for (const item of items) ids.add((await each(item)).id);
  return Promise.all([...ids].map((id) => session.read.get("issues", id)));
}

async function subscriberIn({ userId, userEmail }: Args, session: Session): Promise<string> {
  if (userId != null && userEmail != null) throw invalidArgument("userEmail", "must not be given together with userId");
  if (userId != null) return (await referred(session, "users", "userId", userId as string)).id;
  if (userEmail == null) return session.viewer.id;
  const [user] = await session.read.where("users", (row, statement) =>
    compare(`${row}.email`, "text", { eqIgnoreCase: userEmail }, statement),
  );
  if (!user) throw notFound("User");
  return user.id;
}

export const queries: Operations = {
  issue: one("issues"),
  issues: list("issues"),
  issuePriorityValues: { run: () => PRIORITY_LABELS.map((label, priority) => ({ priority, label })) },
  issueVcsBranchSearch: {
    async run({ branchName }, { read }) {
      const candidates = (branchName as string).slice(0, 255).match(/(?<![a-z0-9])[a-z0-9]+-\d+/gi) ?? [];
      return (await Promise.all(candidates.slice(0, 5).map((identifier) => read.lookUp("issues", identifier)))).find(
        Boolean,
      );
    },
  },
};

export const mutations: Operations = {
  issueCreate: {
    takes: names(CREATE_INPUTS, "input."),
    run: ({ input }, session) => createIssue(session, input as Args),
  },
  issueBatchCreate: {
    takes: names(CREATE_INPUTS, "input.issues."),
    run: ({ input }, session) =>
      batch<Args>(session, "issues", (input as Args).issues, (item) => createIssue(session, item)),
  },

  issueUpdate: {
    ...onRow("issues", (issue, session, { input }) => updateIssue(session, issue, input as Args)),
    takes: names(UPDATE_INPUTS, "input."),
  },
  issueBatchUpdate: {
    takes: names(UPDATE_INPUTS, "input."),
    run: ({ ids, input }, session) =>
      batch<string>(session, "ids", ids, async (id) => {
        const issue = await (UUID.test(id) ? session.read.find("issues", id) : session.read.load("issues", id));
        if (!issue) throw invalidArgument("ids", "must hold only UUIDs");
        return updateIssue(session, issue, input as Args);
      }),
  },
  issueAddLabel: onRow("issues", (issue, session, { labelId }) =>
    updateIssue(session, issue, { addedLabelIds: [labelId as string] }),
  ),
  issueRemoveLabel: onRow("issues", (issue, session, { labelId }) =>
    updateIssue(session, issue, { removedLabelIds: [labelId as string] }),
  ),

  issueSubscribe: onRow(
    "issues",
    async (issue, session, args) => {
      await subscribe(session, issue.id, [await subscriberIn(args, session)], "asked");
      return issue;
    },
    "userId userEmail",
  ),
  issueUnsubscribe: onRow(
    "issues",
    async (issue, session, args) => {
      const link = { issue_id: issue.id, user_id: await subscriberIn(args, session) };
      await session.write.remove("issue_subscriber_user_association", link, "asked");
      return issue;
    },
    "userId userEmail",
  ),

  issueArchive: onRow("issues", (issue, session, { trash }) => archiveIssue(session, issue, trash === true), "trash"),
  issueUnarchive: onRow("issues", (issue, session) => unarchiveIssue(session, issue)),
  issueDelete: onRow(
    "issues",
    (issue, session, { permanentlyDelete }) =>
      permanentlyDelete ? eraseIssue(session, issue) : archiveIssue(session, issue, true),
    "permanentlyDelete",
  ),
};
