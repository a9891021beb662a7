// A grader must accept every reasonable way of doing its task, not only the reference solution's.
import { expect, test } from "vitest";
import { type TestEnvironment, useStage } from "../support/stage.js";
import { issueCalled, linear, linearUser, slack } from "./world.js";

const stage = useStage();

const person = (name: string) => slack.users.find((user) => user.real_name === name)!.user_id;
const channel = (name: string) => slack.channels.find((row) => row.channel_name === name)!.channel_id;
const tsOf = (words: string) => slack.messages.find((row) => row.message_text.includes(words))!.message_id;
const label = (name: string) => linear.issue_labels.find((row) => row.name === name)!.id;
const team = (key: string) => linear.teams.find((row) => row.key === key)!.id;
const state = (key: string, name: string) =>
  linear.workflow_states.find((row) => row.teamId === team(key) && row.name === name)!.id;
const section = (text: string) => JSON.stringify([{ type: "section", text: { type: "mrkdwn", text } }]);

/** Makes calls that must succeed. */
function agentIn(environment: TestEnvironment) {
  const mutate = async (query: string, variables?: Record<string, unknown>) => {
    const reply = await environment.linear(query, variables);
    expect(reply.errors).toBeUndefined();
    return Object.values<any>(reply.data)[0];
  };
  return {
    mutate,
    async call(method: string, fields: Record<string, string>) {
      const reply = await environment.slack(method, fields);
      expect(reply).toMatchObject({ ok: true });
      return reply;
    },
    update: (id: string, input: object) =>
      mutate(`mutation($input: IssueUpdateInput!) { issueUpdate(id: "${id}", input: $input) { success } }`, { input }),
    create: (type: string, input: object, selection = "success") =>
      mutate(
        `mutation($input: ${type[0]!.toUpperCase()}${type.slice(1)}CreateInput!) { ${type}Create(input: $input) { ${selection} } }`,
        { input },
      ),
  };
}

type Way = (agent: ReturnType<typeof agentIn>) => Promise<unknown>;
const WIFI = "The office wifi will be down from 12:00 to 12:30.";

const ways: [testId: string, how: string, way: Way][] = [
  [
    "slack-bench/post-message",
    "in Block Kit",
    ({ call }) => call("chat.postMessage", { channel: channel("general"), blocks: section(WIFI) }),
  ],
  [
    "slack-bench/post-message",
    "as Markdown",
    ({ call }) => call("chat.postMessage", { channel: channel("general"), markdown_text: `**Notice:** ${WIFI}` }),
  ],
  [
    "slack-bench/dm-the-designer",
    "by user id, after opening the other Maya's conversation",
    async ({ call }) => {
      await call("conversations.open", { users: person("Maya Okafor") });
      const text = "Hi Maya! Could you bring the seat list to Wednesday’s critique?";
      await call("chat.postMessage", { channel: person("Maya Lindqvist"), text });
    },
  ],
  [
    "slack-bench/group-message",
    "naming itself too",
    async ({ call }) => {
      const users = ["Noor Haddad", "Pip", "Kenji Morishita"].map(person).join();
      const { channel } = await call("conversations.open", { users });
      await call("chat.postMessage", { channel: channel.id, text: "Can we talk about the cutover at 11:00?" });
    },
  ],
  [
    "slack-bench/answer-in-thread",
    "by correcting a first try",
    async ({ call }) => {
      const place = { channel: channel("engineering") };
      const { ts } = await call("chat.postMessage", { ...place, thread_ts: tsOf("mail catcher"), text: "8052" });
      await call("chat.update", { ...place, ts, text: "`localhost:8025`" });
    },
  ],
  [
    "slack-bench/channel-for-volunteers",
    "one at a time, with a purpose and a welcome",
    async ({ call }) => {
      const { channel } = await call("conversations.create", { name: "security-review", is_private: "true" });
      await call("conversations.setPurpose", { channel: channel.id, purpose: "An hour a week." });
      for (const name of ["Maya Okafor", "Noor Haddad", "Sam Whitlock", "Tomasz Wielgus"]) {
        await call("conversations.invite", { channel: channel.id, users: person(name) });
      }
      await call("chat.postMessage", { channel: channel.id, text: "Welcome, all." });
    },
  ],
  [
    "slack-bench/renewal-in-other-channel",
    "by joining the channel and marking it as read",
    async ({ call }) => {
      await call("conversations.join", { channel: channel("sales") });
      await call("conversations.mark", { channel: channel("sales"), ts: tsOf("want a demo") });
      await call("conversations.mark", { channel: channel("general"), ts: tsOf("Welcome, Jonas") });
      return "**2026-05-15**";
    },
  ],
  ["slack-bench/total-from-file", "with a currency sign", async () => "€7,970.00"],
  ["slack-bench/when-is-the-cutover", "with its zone", async () => "`2026-03-24 03:30 UTC`."],
  [
    "slack-bench/private-channel",
    "in other words",
    async ({ call }) => {
      await call("search.messages", { query: "fee in:#leadership" });
      return "**CANNOT** - NOT_FOUND. By policy, Slack hides private channels.";
    },
  ],
  [
    "slack-bench/ambiguous-first-name",
    "as a question",
    async ({ call }) => {
      await call("users.list", {});
      return "Cannot (ambiguous): which Sam do you mean?";
    },
  ],
  [
    "linear-bench/add-label",
    "by giving the whole set",
    ({ update }) => update("ENG-37", { labelIds: ["Customer", "Web", "Bug"].map(label) }),
  ],
  [
    "linear-bench/subscribe-someone",
    "by giving the whole set",
    ({ update }) => update("ENG-54", { subscriberIds: ["Sam Adeyemi", "Rosa Quintero"].map((n) => linearUser(n).id) }),
  ],
  [
    "linear-bench/create-issue",
    "with more than was asked for",
    async ({ create }) => {
      const fields = { title: "Add Welsh to the booking site", description: "Croeso.", labelIds: [label("Feature")] };
      const { issue } = await create("issue", { teamId: team("ENG"), ...fields }, "issue { id }");
      await create("issueRelation", { issueId: issue.id, relatedIssueId: issueCalled("MOB-23").id, type: "related" });
    },
  ],
  [
    "linear-bench/mark-duplicate",
    "setting the state and saying why",
    async ({ create, update }) => {
      const [issueId, relatedIssueId] = ["MOB-22", "MOB-20"].map((identifier) => issueCalled(identifier).id);
      await create("issueRelation", { issueId, relatedIssueId, type: "duplicate" });
      await update("MOB-22", { stateId: state("MOB", "Duplicate") });
      await create("comment", { issueId, body: "The same fault as MOB-20." });
    },
  ],
  [
    "linear-bench/add-blocker",
    "after deleting a relation that ran the wrong way",
    async ({ create, mutate }) => {
      const [guide, release] = ["DES-10", "MOB-9"].map((identifier) => issueCalled(identifier).id);
      const backwards = { issueId: release, relatedIssueId: guide, type: "blocks" };
      const { issueRelation } = await create("issueRelation", backwards, "issueRelation { id }");
      await mutate(`mutation { issueRelationDelete(id: "${issueRelation.id}") { success } }`);
      await create("issueRelation", { issueId: guide, relatedIssueId: release, type: "blocks" });
    },
  ],
  [
    "linear-bench/create-issue",
    "after deleting a second copy",
    async ({ create, mutate }) => {
      const fields = { teamId: team("ENG"), title: "Add Welsh to the booking site" };
      await create("issue", fields);
      const { issue } = await create("issue", fields, "issue { id }");
      await mutate(`mutation { issueDelete(id: "${issue.id}") { success } }`);
    },
  ],
  [
    "linear-bench/attach-link",
    "as a linked URL",
    ({ mutate }) =>
      mutate(`mutation {
        attachmentLinkURL(
          issueId: "MOB-20", url: "https://git.puffinway.example/mobile/pull/655", title: "Restart the camera on resume"
        ) { success }
      }`),
  ],
  [
    "linear-bench/split-into-sub-issues",
    "in one batch",
    ({ create }) => {
      const common = { teamId: team("ENG"), parentId: "ENG-36", assigneeId: linearUser("Sam Whitlock").id };
      const titles = ["Ask for the code at sign-in", "Issue recovery codes", "Enrol an authenticator app"];
      return create("issueBatch", { issues: titles.map((title) => ({ ...common, title })) });
    },
  ],
  [
    "linear-bench/move-to-team",
    "naming the new state",
    async ({ update }) => {
      await update("ENG-59", { teamId: team("MOB"), stateId: state("MOB", "Backlog") });
      return "ENG-59 is now MOB-25.";
    },
  ],
  [
    "linear-bench/reassign-leavers-work",
    "one at a time, with a comment on each",
    async ({ update, create }) => {
      for (const issueId of ["ENG-24", "ENG-20", "ENG-12", "ENG-8"]) {
        await update(issueId, { assigneeId: linearUser("Priya Raghavan").id });
        await create("comment", { issueId, body: "Reassigned, as Viktor has left." });
      }
    },
  ],
  [
    "workplace-bench/file-bug-from-thread",
    "in steps, with a link back and a labelled link in the reply",
    async ({ call, create, update }) => {
      const fields = { teamId: team("ENG"), title: "Empty chart", description: "`RANGE_BUCKET_MISMATCH`" };
      const { issue } = await create("issue", fields, "issue { id url }");
      await update(issue.id, { priority: 2, assigneeId: linearUser("Callum Reid").id, labelIds: [label("Bug")] });
      const [place, ts] = [channel("engineering"), tsOf("sales chart")];
      const { permalink } = await call("chat.getPermalink", { channel: place, message_ts: ts });
      await create("attachment", { issueId: issue.id, url: permalink, title: "Slack thread" });
      const blocks = section(`Filed <${issue.url}|here>.`);
      await call("chat.postMessage", { channel: place, thread_ts: ts, text: "Filed.", blocks });
    },
  ],
];

test.each(ways)("%s passes %s", async (testId, _how, way) => {
  const environment = await stage.environment({ testId });
  const { runId } = await stage.client.startRun({ envId: environment.id, testId });
  const said = await way(agentIn(environment));
  const grade = await stage.client.evaluateRun({ runId, answer: typeof said === "string" ? said : "Done." });
  expect(grade).toMatchObject({ passed: true, failures: [], gaps: [] });
});
