import { sql } from "kysely";
import { z } from "zod";
import { requireBoard, requireManager, requireSprint } from "../agile/boards.js";
import { moveIssues, moving } from "../agile/issues.js";
import { fail, failField } from "../errors.js";
import { putInSprint } from "../fields/editors.js";
import { renderSprint } from "../render.js";
import { levelOf, nextId, statusesIn, type Session } from "../session.js";
import type { Sprint } from "../tables.js";
import { isDate, readDateTime } from "../times.js";
import { isAmong } from "../../kit/lists.js";
import { agile, given, idText, prose } from "./operation.js";

const LONGEST_SPRINT_NAME = 30;
const ignores = ["rankCustomFieldId"];
const details = z.object({
  name: z.string().trim().nullish(),
  goal: prose.nullish(),
  startDate: z.string().nullish(),
  endDate: z.string().nullish(),
});
const changing = details.extend({ state: z.string().toLowerCase().nullish() });

function withDetails(before: Sprint, body: z.output<typeof details>): Sprint {
  const time = (field: "startDate" | "endDate"): string | null | undefined => {
    const text = body[field];
    if (!text) return text === "" ? null : text;
    const full = isDate(text) ? `${text}T00:00Z` : /T[\d:.]+$/.test(text) ? `${text}Z` : text;
    return readDateTime(full) ?? failField(field, "You must specify a valid date in the ISO 8601 format.");
  };
  const sprint = {
    ...before,
    ...given({ name: body.name ?? undefined, goal: body.goal, start_at: time("startDate"), end_at: time("endDate") }),
  };
  if (sprint.name === "") failField("name", "Sprint name is required.");
  if (sprint.name !== before.name && sprint.name.length > LONGEST_SPRINT_NAME)
    failField("name", "Sprint name must be shorter than 30 characters.");
  if (sprint.start_at && sprint.end_at && sprint.start_at >= sprint.end_at)
    failField("startDate", "The start date of a sprint must be before the end date.");
  return sprint;
}

/** Unfinished issues go to the backlog. */
async function close(session: Session, { id }: Sprint): Promise<void> {
  await session.context.bookkeeping
    .updateTable("issues")
    .set({ sprint_id: null, past_sprint_ids: sql`past_sprint_ids || to_jsonb(sprint_id)` })
    .where("sprint_id", "=", id)
    .where(sql<boolean>`not (${isAmong("status", statusesIn(session, "done"))})`)
    .execute();
}

async function update(session: Session, id: string, body: z.output<typeof changing>): Promise<object> {
  const [before, board] = await requireSprint(session, id);
  requireManager(session, board);
  const sprint = {
    ...withDetails(before, before.state === "closed" ? { name: body.name, goal: body.goal } : body),
    state: body.state ?? before.state,
  };
  const move = `${before.state} ${sprint.state}`;
  if (sprint.state !== before.state && move !== "future active" && move !== "active closed") {
    fail(400, `A sprint that is ${before.state} cannot become ${sprint.state}.`);
  }
  if (sprint.state === "active" && !(sprint.start_at && sprint.end_at)) {
    failField(
      sprint.start_at ? "endDate" : "startDate",
      `You must specify ${sprint.start_at ? "an end" : "a start"} date for the sprint.`,
    );
  }
  if (move === "active closed") {
    sprint.completed_at = session.now;
    await close(session, sprint);
  }
  await session.db.updateTable("sprints").set(sprint).where("id", "=", sprint.id).execute();
  return renderSprint(session, sprint);
}

const schedule = (session: Session, body: z.output<typeof moving>, sprint: Sprint | null): Promise<void> =>
  moveIssues(session, body, async (issue) => {
    // A sub-task follows its parent.
    if (levelOf(session, issue.type) >= 0) await putInSprint(session, issue, sprint);
  });

const echoed = ["id", "originBoardId", "completeDate", "createdDate"];

export const sprintOperations = [
  agile({
    name: "agile.sprint.createSprint",
    route: "POST /sprint",
    body: details.extend({ originBoardId: idText.nullish() }),
    status: 201,
    async run({ body }, session) {
      const board = await requireBoard(
        session,
        body.originBoardId ?? failField("originBoardId", "The origin board is required."),
      );
      requireManager(session, board);
      if (board.type !== "scrum") fail(400, "The board does not support sprints");
      const blank = {
        name: "",
        state: "future",
        goal: null,
        start_at: null,
        end_at: null,
        completed_at: null,
        created_at: session.now,
      };
      const sprint = withDetails({ id: await nextId(session), board_id: board.id, ...blank }, body);
      await session.db.insertInto("sprints").values(sprint).execute();
      return renderSprint(session, sprint);
    },
  }),
  agile({
    name: "agile.sprint.getSprint",
    route: "GET /sprint/{sprintId}",
    run: async ({ params }, session) => renderSprint(session, (await requireSprint(session, params.sprintId))[0]),
  }),
  agile({
    name: "agile.sprint.partiallyUpdateSprint",
    route: "POST /sprint/{sprintId}",
    body: changing,
    ignores: echoed,
    differences: "A board may have several active sprints",
    run: ({ params, body }, session) => update(session, params.sprintId, body),
  }),
  agile({
    name: "agile.sprint.updateSprint",
    route: "PUT /sprint/{sprintId}",
    body: changing,
    ignores: echoed,
    async run({ params, body }, session) {
      if (!body.state) failField("state", "Sprint state is required.");
      return update(session, params.sprintId, { name: "", goal: null, startDate: null, endDate: null, ...body });
    },
  }),
  agile({
    name: "agile.sprint.deleteSprint",
    route: "DELETE /sprint/{sprintId}",
    async run({ params }, session) {
      const [{ id, state }, board] = await requireSprint(session, params.sprintId);
      requireManager(session, board);
      const issues = session.context.bookkeeping.updateTable("issues");
      await issues.set({ sprint_id: null }).where("sprint_id", "=", id).execute();
      if (state === "closed")
        await issues
          .set({ past_sprint_ids: sql`past_sprint_ids - ${id}::text` })
          .where(sql<boolean>`past_sprint_ids ? ${id}`)
          .execute();
      await session.db.deleteFrom("sprints").where("id", "=", id).execute();
    },
  }),
  agile({
    name: "agile.sprint.moveIssuesToSprintAndRank",
    route: "POST /sprint/{sprintId}/issue",
    body: moving,
    ignores,
    async run({ params, body }, session) {
      const [sprint] = await requireSprint(session, params.sprintId);
      if (sprint.state === "closed") fail(400, "You must specify a sprint which has not been completed.");
      await schedule(session, body, sprint);
    },
  }),
  agile({
    name: "agile.backlog.moveIssuesToBacklog",
    route: "POST /backlog/issue",
    body: moving.pick({ issues: true }),
    run: ({ body }, session) => schedule(session, body, null),
  }),
  agile({
    name: "agile.backlog.moveIssuesToBacklogForBoard",
    route: "POST /backlog/{boardId}/issue",
    body: moving,
    ignores,
    async run({ params, body }, session) {
      await requireBoard(session, params.boardId);
      await schedule(session, body, null);
    },
  }),
];
