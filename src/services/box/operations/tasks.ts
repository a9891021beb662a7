// A task is finished through its assignments, never directly.
import { z } from "zod";
import type { JsonObject } from "../../kit/bodies.js";
import { isAmong } from "../../kit/lists.js";
import { badParameter, boxError, denied, missingParameter, notFound } from "../errors.js";
import { recordEvent } from "../events.js";
import { select, withFields } from "../fields.js";
import { newId } from "../ids.js";
import { findItem, type Item, locate } from "../items/find.js";
import { miniItem } from "../items/kinds.js";
import { changesTo, isEmpty, operation, reference, sentId } from "../operation.js";
import { findUser, loadPeople, userWithLogin } from "../people.js";
import { type Session, sessionFor } from "../session.js";
import type { BoxRow } from "../tables.js";
import { isDone } from "../task-state.js";
import { boxTime, sentTime } from "../times.js";

type Task = BoxRow<"box_tasks">;
type Assignment = BoxRow<"box_task_assignments">;

const TASK = "/2.0/tasks/{task_id}";
const ASSIGNMENT = "/2.0/task_assignments/{task_assignment_id}";

const settings = z.object({
  action: z.enum(["review", "complete"]).optional(),
  message: z.string().max(10_000).optional(),
  due_at: sentTime.nullish(),
  completion_rule: z.enum(["all_assignees", "any_assignee"]).optional(),
});

function assignmentsOf({ db }: Session, tasks: readonly Task[]): Promise<Assignment[]> {
  const all = db
    .selectFrom("box_task_assignments")
    .selectAll()
    .where(
      isAmong(
        "task_id",
        tasks.map(({ id }) => id),
      ),
    );
  return all.orderBy("assigned_at").orderBy("id").execute();
}

async function showAssignments(
  session: Session,
  assignments: readonly Assignment[],
  file: Item,
): Promise<JsonObject[]> {
  const person = await loadPeople(
    session,
    assignments.flatMap((one) => [one.assigned_to_id, one.assigned_by_id]),
  );
  return assignments.map((assignment) => ({
    type: "task_assignment",
    id: assignment.id,
    item: miniItem(file),
    assigned_to: person(assignment.assigned_to_id),
    message: assignment.message,
    completed_at: boxTime(assignment.completed_at),
    assigned_at: boxTime(assignment.assigned_at),
    reminded_at: null,
    resolution_state: assignment.resolution_state,
    assigned_by: person(assignment.assigned_by_id),
  }));
}

const listOf = (entries: JsonObject[]): JsonObject => ({ total_count: entries.length, entries });

async function showTasks(
  session: Session,
  tasks: readonly Task[],
  file: Item,
  fields: readonly string[] = [],
): Promise<JsonObject[]> {
  const assignments = await assignmentsOf(session, tasks);
  const shown = await showAssignments(session, assignments, file);
  const person = await loadPeople(
    session,
    tasks.map(({ created_by_id }) => created_by_id),
  );
  return tasks.map((task) => {
    const whole = {
      type: "task",
      id: task.id,
      item: miniItem(file),
      due_at: boxTime(task.due_at),
      action: task.action,
      message: task.message ?? "",
      task_assignment_collection: listOf(shown.filter((_, index) => assignments[index]!.task_id === task.id)),
      is_completed: task.is_completed,
      created_by: person(task.created_by_id),
      created_at: boxTime(task.created_at),
      completion_rule: task.completion_rule,
    };
    return select(whole, fields);
  });
}

async function findTask(session: Session, id: string): Promise<{ task: Task; file: Item; mayChange: boolean }> {
  const task = await session.db.selectFrom("box_tasks").selectAll().where("id", "=", id).executeTakeFirst();
  if (!task) throw notFound("task", id);
  const file = await findItem(session, "file", task.item_id, "preview");
  return { task, file, mayChange: task.created_by_id === session.user.id || file.rights.has("edit") };
}

async function findAssignment(
  session: Session,
  id: string,
): Promise<{ assignment: Assignment } & Awaited<ReturnType<typeof findTask>>> {
  const assignment = await session.db
    .selectFrom("box_task_assignments")
    .selectAll()
    .where("id", "=", id)
    .executeTakeFirst();
  if (!assignment) throw notFound("task_assignment", id);
  return { assignment, ...(await findTask(session, assignment.task_id)) };
}

/** Brings `is_completed` into line with the task's assignments. */
async function settle(session: Session, task: Task): Promise<Task> {
  const is_completed = isDone(task, await assignmentsOf(session, [task]));
  if (is_completed !== task.is_completed) {
    await session.context.bookkeeping
      .updateTable("box_tasks")
      .set({ is_completed })
      .where("id", "=", task.id)
      .execute();
  }
  return { ...task, is_completed };
}

export const taskOperations = [
  operation({
    name: "tasks.getFileTasks",
    route: "GET /2.0/files/{file_id}/tasks",
    query: withFields,
    async run({ params, query }, session) {
      const file = await findItem(session, "file", params.file_id, "preview");
      const all = session.db.selectFrom("box_tasks").selectAll().where("item_id", "=", file.id);
      return listOf(
        await showTasks(session, await all.orderBy("created_at").orderBy("id").execute(), file, query.fields),
      );
    },
  }),
  operation({
    name: "tasks.createTask",
    route: "POST /2.0/tasks",
    body: settings.extend({ item: reference.extend({ type: z.literal("file").optional() }) }),
    status: 201,
    async run({ body: { item, ...rest } }, session) {
      const file = await findItem(session, "file", item.id, "preview");
      const row = {
        id: newId(session.context.ids),
        ...rest,
        item_id: file.id,
        created_by_id: session.user.id,
        created_at: session.now,
      };
      const task = await session.db.insertInto("box_tasks").values(row).returningAll().executeTakeFirstOrThrow();
      const [shown] = await showTasks(session, [task], file);
      await recordEvent(session, "TASK_CREATE", file, shown);
      return shown;
    },
  }),
  operation({
    name: "tasks.getTaskById",
    route: `GET ${TASK}`,
    query: withFields,
    async run({ params, query }, session) {
      const { task, file } = await findTask(session, params.task_id);
      return (await showTasks(session, [task], file, query.fields))[0];
    },
  }),
  operation({
    name: "tasks.updateTaskById",
    route: `PUT ${TASK}`,
    body: settings,
    async run({ params, body }, session) {
      const { task, file, mayChange } = await findTask(session, params.task_id);
      if (!mayChange) throw denied();
      const changes = changesTo(task, body);
      if (!isEmpty(changes)) await session.db.updateTable("box_tasks").set(changes).where("id", "=", task.id).execute();
      const changed = { ...task, ...changes };
      return (await showTasks(session, [changes.completion_rule ? await settle(session, changed) : changed], file))[0];
    },
  }),
  operation({
    name: "tasks.deleteTaskById",
    route: `DELETE ${TASK}`,
    async run({ params }, session) {
      const { task, mayChange } = await findTask(session, params.task_id);
      if (!mayChange) throw denied();
      await session.context.bookkeeping.deleteFrom("box_task_assignments").where("task_id", "=", task.id).execute();
      await session.db.deleteFrom("box_tasks").where("id", "=", task.id).execute();
    },
  }),
  operation({
    name: "taskAssignments.getTaskAssignments",
    route: `GET ${TASK}/assignments`,
    async run({ params }, session) {
      const { task, file } = await findTask(session, params.task_id);
      return listOf(await showAssignments(session, await assignmentsOf(session, [task]), file));
    },
  }),
  operation({
    name: "taskAssignments.createTaskAssignment",
    route: "POST /2.0/task_assignments",
    body: z.object({ task: reference, assign_to: z.object({ id: sentId.optional(), login: z.string().optional() }) }),
    status: 201,
    async run({ body, request }, session) {
      const { task, file, mayChange } = await findTask(session, body.task.id);
      if (!mayChange) throw denied();
      const { id, login } = body.assign_to;
      if (!id && !login) throw missingParameter("assign_to.id");
      const user = id ? await findUser(session, id) : await userWithLogin(session, login!);
      if (!user) throw notFound("login", login!);
      const [theirs] = await locate(await sessionFor(request, session.context, user.id), [file]);
      if (!theirs!.rights.has("preview"))
        throw boxError(
          403,
          "task_assignee_not_allowed",
          "Assigner does not have sufficient privileges to assign task to assignee",
        );
      if ((await assignmentsOf(session, [task])).some(({ assigned_to_id }) => assigned_to_id === user.id)) {
        throw boxError(409, "conflict", "The task is already assigned to this user");
      }
      const row = {
        id: newId(session.context.ids),
        task_id: task.id,
        assigned_to_id: user.id,
        assigned_by_id: session.user.id,
        assigned_at: session.now,
      };
      const assignment = await session.db
        .insertInto("box_task_assignments")
        .values(row)
        .returningAll()
        .executeTakeFirstOrThrow();
      await settle(session, task);
      const [shown] = await showAssignments(session, [assignment], file);
      await recordEvent(session, "TASK_ASSIGNMENT_CREATE", file, shown);
      return shown;
    },
  }),
  operation({
    name: "taskAssignments.getTaskAssignmentById",
    route: `GET ${ASSIGNMENT}`,
    async run({ params }, session) {
      const { assignment, file } = await findAssignment(session, params.task_assignment_id);
      return (await showAssignments(session, [assignment], file))[0];
    },
  }),
  operation({
    name: "taskAssignments.updateTaskAssignmentById",
    route: `PUT ${ASSIGNMENT}`,
    body: z.object({
      message: z.string().max(10_000).optional(),
      resolution_state: z.enum(["completed", "incomplete", "approved", "rejected"]).optional(),
    }),
    async run({ params, body }, session) {
      const { assignment, task, file } = await findAssignment(session, params.task_assignment_id);
      if (assignment.assigned_to_id !== session.user.id) throw denied();
      const changes = changesTo(assignment, body);
      const state = changes.resolution_state;
      if (state && state !== "incomplete" && (state === "completed") !== (task.action === "complete")) {
        throw badParameter("resolution_state", `Invalid value '${state}' for a task whose action is '${task.action}'.`);
      }
      if (state) changes.completed_at = state === "incomplete" ? null : session.now;
      if (!isEmpty(changes))
        await session.db.updateTable("box_task_assignments").set(changes).where("id", "=", assignment.id).execute();
      await settle(session, task);
      return (await showAssignments(session, [{ ...assignment, ...changes }], file))[0];
    },
  }),
  operation({
    name: "taskAssignments.deleteTaskAssignmentById",
    route: `DELETE ${ASSIGNMENT}`,
    async run({ params }, session) {
      const { assignment, task, mayChange } = await findAssignment(session, params.task_assignment_id);
      if (!mayChange) throw denied();
      await session.db.deleteFrom("box_task_assignments").where("id", "=", assignment.id).execute();
      await settle(session, task);
    },
  }),
];
