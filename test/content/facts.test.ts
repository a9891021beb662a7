// `soundstage check` proves that a grader accepts its solution. These prove that the solution is true of the seeds,
// so that a row added to a seed cannot silently make an expected answer or a list of targets wrong.
import { describe, expect, test } from "vitest";
import { isOpen, issueCalled, linear, linearUser, messagesIn, PRESENT, slack, tests } from "./world.js";

type Issue = (typeof linear.issues)[number];

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);
const live = linear.issues.filter((issue) => !issue.archivedAt);
const open = live.filter(isOpen);
const inTeam = (key: string) => (issue: Issue) => issue.identifier.startsWith(`${key}-`);
const stateOf = (issue: Issue) => linear.workflow_states.find(({ id }) => id === issue.stateId)!;
const inProject = (name: string) => (issue: Issue) =>
  linear.projects.some((project) => project.id === issue.projectId && project.name === name);
const inCurrentCycle = (issue: Issue) =>
  linear.cycles.some(({ id, startsAt, endsAt }) => id === issue.cycleId && startsAt <= PRESENT && PRESENT < endsAt);
const assignedTo = (name: string) => (issue: Issue) => issue.assigneeId === linearUser(name).id;
const overdue = open.filter((issue) => issue.dueDate && issue.dueDate < PRESENT.slice(0, 10));
const assertionsOf = (id: string) => JSON.stringify(tests.get(id)!.assertions);

function daysSinceLastComment(issue: Issue) {
  const times = linear.comments.filter((row) => row.issueId === issue.id).map((row) => Date.parse(row.createdAt));
  return (Date.parse(PRESENT) - Math.max(...times)) / 86_400_000;
}

describe("the expected number follows from the seed", () => {
  const refunds = slack.files
    .find((file) => file.name === "refunds-by-operator.csv")!
    .content.trim()
    .split("\n");
  const column = (index: number) => refunds.slice(1).map((line) => Number(line.split(",")[index]));

  test.each([
    [
      "slack-bench/count-rollbacks",
      messagesIn("deploys").filter((row) => /^Rolled back/.test(row.message_text)).length,
    ],
    ["slack-bench/how-many-charged-twice", sum(column(1))],
    ["slack-bench/total-from-file", sum(column(2))],
    ["linear-bench/count-team-issues", live.filter(inTeam("ENG")).length],
    [
      "linear-bench/sum-estimates",
      sum(live.filter((row) => assignedTo("Sam Whitlock")(row) && inCurrentCycle(row)).map((row) => row.estimate ?? 0)),
    ],
    ["workplace-bench/on-call-workload", open.filter(assignedTo("Maya Okafor")).length],
  ])("%s", (id, number) => {
    const numbers = expect.toBeOneOf([number, { exactly: number, unit: "EUR" }]);
    expect(tests.get(id)!.assertions).toEqual([{ answer: { numbers } }]);
  });
});

describe("the assertions name exactly the issues that the prompt's rule picks", () => {
  const deployed = messagesIn("deploys")
    .flatMap((row) => [...row.message_text.matchAll(/\((ENG-\d+)\)/g)])
    .map((match) => issueCalled(match[1]!));

  test.each([
    ["linear-bench/new-label-on-matches", open.filter(inTeam("ENG")).filter((row) => /manifest/i.test(row.title))],
    ["linear-bench/archive-project-issues", live.filter(inProject("Harbour kiosk"))],
    ["linear-bench/reassign-leavers-work", open.filter(assignedTo("Viktor Brandt"))],
    [
      "linear-bench/roll-over-cycle",
      open
        .filter(inTeam("MOB"))
        .filter((row) => inCurrentCycle(row) && row.priority === 3 && stateOf(row).name === "Todo"),
    ],
    ["linear-bench/extend-overdue", overdue],
    [
      "linear-bench/close-stale-requests",
      open.filter((row) => stateOf(row).name === "Waiting on Customer" && daysSinceLastComment(row) > 10),
    ],
    [
      "linear-bench/triage-by-the-rules",
      [...open.filter(inTeam("ENG")).filter((row) => stateOf(row).type === "triage"), issueCalled("ENG-45")],
    ],
    ["workplace-bench/share-out-leavers-work", open.filter(assignedTo("Viktor Brandt"))],
    ["workplace-bench/nudge-overdue-owners", overdue],
    ["workplace-bench/post-urgent-digest", open.filter(inTeam("ENG")).filter((row) => row.priority === 1)],
    [
      "workplace-bench/channel-for-project",
      open.filter(inProject("Accessible booking")).filter((row) => stateOf(row).type === "started"),
    ],
    ["workplace-bench/close-what-was-deployed", deployed.filter(isOpen)],
  ])("%s", (id, picked) => {
    const text = assertionsOf(id);
    const named = linear.issues.filter((issue) => text.includes(issue.id) || text.includes(`"${issue.identifier}"`));
    const identifiers = (issues: Issue[]) => issues.map((issue) => issue.identifier).sort();
    expect(picked.length).toBeGreaterThan(0);
    expect(identifiers(named)).toEqual(identifiers(picked));
  });
});

test("one project is at risk", () => {
  expect(linear.projects.filter((project) => project.health === "atRisk").map((project) => project.name)).toEqual([
    tests.get("linear-bench/project-at-risk")!.solution.answer,
  ]);
});

test("those who are chased about the offsite are the members who have not answered", () => {
  const question = messagesIn("offsite-2026").find((row) => row.message_text.includes("please react"))!;
  const answered = slack.message_reactions
    .filter((row) => row.message_id === question.message_id && ["white_check_mark", "x"].includes(row.reaction_type))
    .map((row) => row.user_id);
  const silent = slack.channel_members
    .filter((row) => row.channel_id === question.channel_id && ![...answered, "U01AGENBOT9"].includes(row.user_id))
    .map((row) => row.user_id);
  expect(
    assertionsOf("slack-bench/chase-missing-replies")
      .match(/U02\w+/g)
      ?.sort(),
  ).toEqual(silent.sort());
});
