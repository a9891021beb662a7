import { refused } from "../../errors.js";
import { oneOf } from "../../model/inputs.js";
import { archive, creates, list, one, onRow, updates, type Operations } from "../../model/operation.js";
import { changesTo, isEmpty, type Cause } from "../../model/writer.js";
import { defaultState, firstOfType, isClosed } from "../../rules/workflow.js";
import type { Session } from "../../session.js";
import type { Stored } from "../../tables/index.js";
import { recordHistory } from "./activity.js";
import { changeIssue } from "./change.js";
import { statesOf, type Issue } from "./fit.js";

type Relation = Stored<"issue_relations">;
type Link = Pick<Relation, "issueId" | "relatedIssueId" | "type"> & { id?: string };

/** The letters by which history names a relation, at its source and at its target. */
const HISTORY_LETTERS: Record<string, [string, string]> = { blocks: ["x", "b"], duplicate: ["d", "m"] };

function endsOf({ read }: Session, { issueId, relatedIssueId }: Link): Promise<[Issue, Issue]> {
  return Promise.all([read.get("issues", issueId), read.get("issues", relatedIssueId)]);
}

/** Closes an issue that has become a duplicate, or reopens one that no longer is. */
async function mergeState(session: Session, issue: Issue, merged: boolean): Promise<void> {
  const { read } = session;
  const [team, states, current] = await Promise.all([
    read.get("teams", issue.teamId),
    statesOf(session, issue.teamId),
    read.get("workflow_states", issue.stateId),
  ]);
  const duplicate =
    firstOfType(states, "duplicate") ??
    states.find(({ id }) => id === team.markedAsDuplicateWorkflowStateId) ??
    states.find(({ name, type }) => name === "Duplicate" && isClosed(type));
  const reopens =
    !merged &&
    current.id === duplicate?.id &&
    !(await read.exists("issue_relations", { issueId: issue.id, type: "duplicate" }));
  const state = merged
    ? (duplicate ?? firstOfType(states, "canceled"))
    : reopens && defaultState(states, team.defaultIssueStateId);
  if (state) await changeIssue(session, issue, {}, { stateId: state.id });
}

async function afterChange(session: Session, link: Link, added: boolean): Promise<void> {
  const [source, target] = await endsOf(session, link);
  const [out, back] = HISTORY_LETTERS[link.type] ?? ["r", "r"];
  const verb = added ? "a" : "r";
  await recordHistory(session, source.id, { relationChanges: [{ identifier: target.identifier, type: verb + out }] });
  await recordHistory(session, target.id, { relationChanges: [{ identifier: source.identifier, type: verb + back }] });
  if (link.type === "duplicate") await mergeState(session, source, added);
}

async function unrelate(session: Session, relation: Relation, cause: Cause): Promise<void> {
  if (cause === "asked") await archive(session, "issue_relations", relation);
  else await session.write.updateAll("issue_relations", { id: relation.id }, { archivedAt: session.now });
  await afterChange(session, relation, false);
}

/** The relations between the two issues of `link`, in either direction. */
function between({ read }: Session, { issueId, relatedIssueId }: Link): Promise<Relation[]> {
  if (issueId === relatedIssueId) throw refused("An issue cannot be related to itself.");
  const pair = [issueId, relatedIssueId];
  return read.where("issue_relations", { issueId: pair, relatedIssueId: pair });
}

async function titlesOf(session: Session, link: Link): Promise<Partial<Relation>> {
  const [source, target] = await endsOf(session, link);
  return { issueTitle: source.title, relatedIssueTitle: target.title };
}

/** Two issues have one relation at most: the same one is reused, and any other is replaced. */
export async function relate(session: Session, link: Link): Promise<Relation> {
  const existing = await between(session, link);
  const directed = link.type in HISTORY_LETTERS;
  const same = existing.find(({ type, issueId }) => type === link.type && (!directed || issueId === link.issueId));
  if (same) return same;
  for (const relation of existing) await unrelate(session, relation, "effect");
  const relation = await session.write.create("issue_relations", { ...link, ...(await titlesOf(session, link)) });
  await afterChange(session, relation, true);
  return relation;
}

export const queries: Operations = { issueRelation: one("issue_relations"), issueRelations: list("issue_relations") };

export const mutations: Operations = {
  issueRelationCreate: creates("issue_relations", { inputs: "id" }, (values, session) =>
    relate(session, values as Link),
  ),

  issueRelationUpdate: updates(
    "issue_relations",
    { inputs: "issueId relatedIssueId type", rules: { type: oneOf("blocks", "duplicate", "related", "similar") } },
    async (before, values, session) => {
      if (isEmpty(changesTo(before, values))) return before;
      const link = { ...before, ...values };
      for (const other of await between(session, link))
        if (other.id !== before.id) await unrelate(session, other, "effect");
      const after = await session.write.update("issue_relations", before, values, await titlesOf(session, link));
      await afterChange(session, before, false);
      await afterChange(session, after, true);
      return after;
    },
  ),

  issueRelationDelete: onRow("issue_relations", async (relation, session) => {
    await unrelate(session, relation, "asked");
    return relation;
  }),
};
