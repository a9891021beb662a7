/** Whether a task's assignments complete it. */
export function isDone(
  task: { completion_rule?: string },
  assignments: readonly { resolution_state?: string }[],
): boolean {
  const answered = assignments.filter(
    ({ resolution_state = "incomplete" }) => resolution_state !== "incomplete",
  ).length;
  return answered > 0 && (task.completion_rule === "any_assignee" || answered === assignments.length);
}
