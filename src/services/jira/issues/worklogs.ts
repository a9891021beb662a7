import type { Json } from "../../../store/tables.js";
import { isObject, type JsonObject } from "../../kit/bodies.js";
import { fail, failField } from "../errors.js";
import { propertyOf, readRichText } from "../fields/values.js";
import { richText, timeOf, type Shown } from "../render.js";
import type { Session } from "../session.js";
import type { Issue, JiraRow } from "../tables.js";
import { sourceOf, withSource } from "../text/stored.js";
import { durationText, readDateTime, readDuration } from "../times.js";
import { newAuthored, renderAuthored } from "./comments.js";
import { requireWork } from "./find.js";
import { saveIssue } from "./save.js";

export type Worklog = JiraRow<"worklogs">;

export interface Adjustment {
  readonly adjustEstimate?: string | undefined;
  readonly newEstimate?: string | undefined;
  readonly reduceBy?: string | undefined;
  readonly increaseBy?: string | undefined;
}

/** Jira takes this one form alone, which is not quite ISO 8601's. */
const STARTED = /\.\d{1,9}[+-]\d{4}$/;

/** `log` with what a request gives. */
export async function readWorklog(session: Session, given: JsonObject, log: Worklog): Promise<Worklog> {
  const [spent, exactly, started] = ["timeSpent", "timeSpentSeconds", "started"].map((name) => propertyOf(given, name));
  const seconds = spent ? readDuration(spent) : exactly ? Number(exactly) : log.seconds;
  if (seconds === undefined) failField("timeLogged", "Invalid time duration entered.");
  if (!Number.isInteger(seconds) || seconds < 60 || seconds >= 2 ** 31) {
    failField("timeLogged", "You must indicate the time spent working.");
  }
  const started_at = started === undefined ? log.started_at : STARTED.test(started) ? readDateTime(started) : undefined;
  if (!started_at) fail(400, `Invalid date format. Please enter the date in the format "yyyy-MM-dd'T'HH:mm:ss.SSSZ".`);
  if (given.comment === undefined) return { ...log, seconds, started_at };
  const { source, text } = await readRichText(session, "comment", given.comment);
  return { ...log, seconds, started_at, comment: text, markup: withSource({}, "comment", source, text) };
}

/** Moves the remaining estimate for `seconds` more of work, which is negative when some is taken back. */
export async function adjustEstimate(
  session: Session,
  issue: Issue,
  id: string,
  seconds: number,
  how: Adjustment,
): Promise<void> {
  const { adjustEstimate: mode = "auto" } = how;
  const duration = (name: "newEstimate" | "reduceBy" | "increaseBy"): number =>
    readDuration(how[name] ?? "") ?? failField(name, `You must supply a valid ${name}.`);
  const present = issue.remaining_estimate_seconds;
  const done = mode === "manual" ? (seconds < 0 ? -duration("increaseBy") : duration("reduceBy")) : seconds;
  const remaining =
    mode === "new"
      ? duration("newEstimate")
      : mode === "leave" || present === null
        ? present
        : Math.max(0, present - done);
  const side = seconds < 0 ? { from_id: id, from_text: id } : { to_id: id, to_text: id };
  await saveIssue(
    session,
    issue,
    { ...issue, remaining_estimate_seconds: remaining },
    { automatic: mode === "auto" ? ["remaining_estimate_seconds"] : [], items: [{ field: "WorklogId", ...side }] },
  );
}

export async function addWorklog(session: Session, issue: Issue, given: Json, how: Adjustment = {}): Promise<Worklog> {
  requireWork(session, issue, "work on issues");
  if (!isObject(given)) failField("worklog", "data was not an object");
  const blank = { ...(await newAuthored(session, issue, given.visibility)), comment: null, seconds: 0 };
  const log = await readWorklog(session, given, { ...blank, started_at: session.now });
  await session.db.insertInto("worklogs").values(log).execute();
  await adjustEstimate(session, issue, log.id, log.seconds, how);
  return log;
}

export function renderWorklog(session: Session, issue: Issue, log: Worklog): Shown {
  return {
    self: `${session.api}/issue/${issue.id}/worklog/${log.id}`,
    ...renderAuthored(session, log),
    comment: richText(session, sourceOf(log.markup, "comment", log.comment)) ?? undefined,
    started: timeOf(session, log.started_at),
    timeSpent: durationText(log.seconds),
    timeSpentSeconds: log.seconds,
    issueId: issue.id,
  };
}
