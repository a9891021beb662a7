import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { issueCalled, linear, linearSeed, messagesIn, pathOf, PRESENT, slack, slackSeed } from "./world.js";

const manual = readFileSync(pathOf("docs/benchmarks.md"), "utf8");
const AGENT = "U01AGENBOT9";

const isMember = (channel: string, user: string) =>
  slack.channel_members.some((row) => row.channel_id === channel && row.user_id === user);

describe("the Slack workspace", () => {
  test("has the documented size", () => {
    const { users, channels, messages, message_reactions, pins, files } = slack;
    expect(manual).toContain(
      `${users.length} accounts, ${channels.length} conversations, ${messages.length} messages, ` +
        `${message_reactions.length} reactions, ${pins.length} pins and ${files.length} files`,
    );
  });

  test("acts as the agent, who is in #general", () => {
    expect(slackSeed.defaultUser).toBe(AGENT);
    expect(slack.channels.filter((channel) => channel.is_general)).toMatchObject([{ channel_id: "C01GENERAL99" }]);
    expect(isMember("C01GENERAL99", AGENT)).toBe(true);
  });

  test("has every kind of conversation, with and without the agent", () => {
    const kinds = slack.channels.map(({ channel_id, is_dm, is_gc, is_private, is_archived }) => {
      const kind = is_dm ? "dm" : is_gc ? "group" : is_private ? "private" : is_archived ? "archived" : "public";
      return `${kind} ${isMember(channel_id, AGENT) ? "in" : "out"}`;
    });
    expect(new Set(kinds)).toEqual(
      new Set(["public in", "public out", "private in", "private out", "dm in", "dm out", "group in", "archived in"]),
    );
  });

  test("has a history longer than the default page", () => {
    expect(messagesIn("deploys").filter((message) => !message.parent_id).length).toBeGreaterThan(100);
  });

  test("repeats one message, on purpose", () => {
    expect(new Set(slack.messages.map((message) => message.message_text)).size).toBe(slack.messages.length - 1);
  });

  test("has replies after their parents, by members or by someone who has left", () => {
    const gone = slack.users.filter((user) => !user.is_active).map((user) => user.user_id);
    const odd = slack.messages.filter(
      ({ message_id, parent_id, channel_id, user_id }) =>
        (parent_id !== null && parent_id >= message_id) || !(isMember(channel_id, user_id) || gone.includes(user_id)),
    );
    expect(odd).toEqual([]);
  });

  test("mentions only people and channels that exist", () => {
    const known = new Set([...slack.users.map((row) => row.user_id), ...slack.channels.map((row) => row.channel_id)]);
    const mentioned = slack.messages.flatMap((row) => [...row.message_text.matchAll(/<[@#](\w+)/g)].map((m) => m[1]!));
    expect(mentioned.length).toBeGreaterThan(0);
    expect(mentioned.filter((id) => !known.has(id))).toEqual([]);
  });

  test("has nothing that would fire under the real clock", () => {
    expect([...slack.scheduled_messages, ...slack.reminders]).toEqual([]);
  });
});

describe("the Linear workspace", () => {
  test("has the documented size", () => {
    const { users, teams, issues, comments, projects, cycles, documents } = linear;
    expect(manual).toContain(
      `${users.length} accounts, ${teams.length} teams, ${issues.length} issues, ${comments.length} comments, ` +
        `${projects.length} projects, ${cycles.length} cycles and ${documents.length} documents`,
    );
  });

  test("keeps its fixed ids, and all have the form of version 4 UUIDs", () => {
    expect(linearSeed.defaultUser).toBe("a9e70000-0000-4000-8000-000000000001");
    expect(linear.teams.find((team) => team.key === "ENG")?.id).toBe("7ea30000-0000-4000-8000-000000000001");
    const ids = Object.values(linearSeed.rows).flatMap((rows) => rows.flatMap((row) => row.id ?? []));
    const form = /^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/;
    expect(ids.filter((id) => !form.test(String(id)))).toEqual([]);
    expect(new Set(ids).size).toBe(ids.length);
  });

  // The suites allow more on an issue that the agent made, and know it by this.
  test("starts every issue's id with 155e0000", () => {
    expect(linear.issues.filter((issue) => !issue.id.startsWith("155e0000-"))).toEqual([]);
  });

  test("puts issues only in their own team's cycles, labels and projects", () => {
    const odd = linear.issues.filter(({ teamId, cycleId, labelIds, projectId }) => {
      const owners = [
        ...linear.cycles.filter(({ id }) => id === cycleId),
        ...linear.issue_labels.filter(({ id }) => labelIds.includes(id)),
      ];
      const project = linear.projects.find(({ id }) => id === projectId);
      return owners.some((owner) => (owner.teamId ?? teamId) !== teamId) || project?.teamIds.includes(teamId) === false;
    });
    expect(odd).toEqual([]);
  });

  test("has comments after their issues", () => {
    const createdAt = new Map(linear.issues.map((issue) => [issue.id, issue.createdAt]));
    expect(linear.comments.filter((comment) => comment.createdAt <= createdAt.get(comment.issueId!)!)).toEqual([]);
  });
});

describe("the company", () => {
  const everything = JSON.stringify([slack, linear]);

  test("has the same people in both services, as documented", () => {
    const inSlack = slack.users.filter((user) => user.email);
    expect(linear.users.map((user) => [user.email, user.name, user.active]).sort()).toEqual(
      inSlack.map((user) => [user.email, user.real_name, user.is_active]).sort(),
    );
    for (const { real_name, email, user_id } of inSlack) {
      const { id } = linear.users.find((user) => user.email === email)!;
      expect(manual.split("\n").find((line) => line.startsWith(`| ${real_name} `))).toMatch(
        new RegExp(`${user_id}.*${id.slice(-2)}`),
      );
    }
  });

  test("has two Mayas, two Sams and one deactivated person", () => {
    const firstNames = linear.users.map((user) => user.name.split(" ")[0]);
    expect(firstNames.filter((name, index) => firstNames.indexOf(name) !== index).sort()).toEqual(["Maya", "Sam"]);
    expect(linear.users.filter((user) => !user.active)).toMatchObject([{ name: "Viktor Brandt" }]);
  });

  test("names only issues that exist, and not before they were filed", () => {
    const texts = [
      ...slack.messages.map((row) => [row.message_text, row.created_at] as const),
      ...linear.comments.map((row) => [row.body, row.createdAt] as const),
      ...linear.issues.map((row) => [row.description ?? "", PRESENT] as const),
    ];
    const named = texts.flatMap(([text, at]) =>
      (text.match(/\b(ENG|MOB|DES|SUP)-\d+/g) ?? []).map((identifier) => ({ identifier, at })),
    );
    expect(named.length).toBeGreaterThan(50);
    expect(named.filter(({ identifier, at }) => !(issueCalled(identifier)?.createdAt <= at))).toEqual([]);
  });

  test("has no time after the present but those of cycles", () => {
    const late = [slackSeed, linearSeed]
      .flatMap((seed) => Object.values(seed.rows).flat())
      .flatMap((row) => Object.entries(row))
      .filter(([, value]) => typeof value === "string" && /^\d{4}-\d\d-\d\dT/.test(value) && value > PRESENT);
    expect(new Set(late.map(([column]) => column))).toEqual(new Set(["startsAt", "endsAt"]));
  });

  test("links and writes only to reserved domains and Linear's own", () => {
    const hosts = [...everything.matchAll(/(?:https?:\/\/|\w@)([a-z0-9.-]+\.[a-z]+)/g)].map((match) => match[1]!);
    expect(new Set(hosts.filter((host) => !host.endsWith(".example")))).toEqual(new Set(["linear.app"]));
  });

  test("lists only tokens that are plainly fake, and documents them", () => {
    for (const { token } of [...slack.tokens, ...linear.api_tokens]) {
      expect(token).toContain("fake");
      expect(manual).toContain(token);
    }
  });
});
