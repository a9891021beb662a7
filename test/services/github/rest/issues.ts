import { expect, test } from "vitest";
import type { Stage } from "../../../support/stage.js";
import { puffinway } from "../caller.js";

export function issueTests(stage: Stage) {
  test("share numbers and lists with pull requests", async () => {
    const pip = await puffinway(stage);
    const made = await pip.ok("POST ~/issues", {
      title: "New",
      labels: ["fresh"],
      assignees: ["pip"],
      milestone: 1,
      type: "Bug",
    });
    expect(made).toMatchObject({
      number: 2214,
      labels: [{ name: "fresh", color: "ededed" }],
      milestone: { open_issues: 3 },
    });
    expect(await pip.each("number", "~/issues?milestone=1")).toEqual([2214, 2207, 2199]);
    expect(await pip.each("number", "~/issues?assignee=none&creator=sam-adeyemi")).toEqual([2210]);
    expect((await pip.ok("GET ~/issues/2207")).pull_request.url).toMatch(/pulls\/2207$/);
    for (const path of ["/issues", "/user/issues", "/orgs/puffinway/issues"])
      expect(await pip.each("number", path)).toEqual([2214]);
  });

  test("keep a timeline of what is done to them", async () => {
    const pip = await puffinway(stage);
    const issue = "~/issues/2211";
    expect(await pip.each("login", "~/assignees")).not.toContain("viktor-brandt");
    await pip.ok("GET ~/assignees/pip");
    await pip.ok(`GET ${issue}/assignees/pip`);
    await pip.ok(`POST ${issue}/assignees`, { assignees: ["pip"] });
    await pip.ok(`DELETE ${issue}/assignees`, { assignees: ["pip"] });
    await pip.ok(`PATCH ${issue}`, {
      title: "Twin",
      milestone: 1,
      labels: ["bug"],
      state: "closed",
      state_reason: "duplicate",
    });
    await pip.ok("POST ~/issues/2210/comments", { body: "See #2211" });
    await pip.ok(`PUT ${issue}/lock`, { lock_reason: "resolved" });
    await pip.ok(`DELETE ${issue}/lock`);
    const events = [
      "assigned",
      "unassigned",
      "renamed",
      "labeled",
      "milestoned",
      "closed",
      "cross-referenced",
      "locked",
      "unlocked",
    ];
    expect(await pip.each("event", `${issue}/timeline`)).toEqual(events);
    const ids = await pip.each("id", `${issue}/events`);
    expect((await pip.ok(`GET ~/issues/events/${ids[0]}`)).event).toBe("assigned");
    expect((await pip.each("id", "~/issues/events"))[0]).toBe(ids.at(-1));
    expect(await pip.each("event", "~/issues/2203/timeline")).toEqual(
      expect.arrayContaining(["committed", "reviewed"]),
    );
  });

  test("have sub-issues in an order, and no circles", async () => {
    const pip = await puffinway(stage);
    const [parent, a, b] = await Promise.all(
      [2210, 2211, 2199].map(async (number) => (await pip.ok(`GET ~/issues/${number}`)).id),
    );
    for (const sub_issue_id of [a, b]) await pip.ok("POST ~/issues/2210/sub_issues", { sub_issue_id });
    await pip.ok("PATCH ~/issues/2210/sub_issues/priority", { sub_issue_id: b, before_id: a });
    expect(await pip.each("number", "~/issues/2210/sub_issues")).toEqual([2199, 2211]);
    expect(await pip.refusal("POST ~/issues/2211/sub_issues", { sub_issue_id: parent })).toMatch(/^422/);
    await pip.ok("DELETE ~/issues/2210/sub_issue", { sub_issue_id: b });
    expect((await pip.ok("GET ~/issues/2211/parent")).sub_issues_summary.total).toBe(1);
  });

  test("comments are edited and deleted by their author or a writer", async () => {
    const pip = await puffinway(stage);
    const web = "/repos/puffinway/web/issues";
    const { id } = await pip.ok(`POST ${web}/1432/comments`, { body: "First" });
    expect(await pip.as("nell").refusal(`PATCH ${web}/comments/${id}`, { body: "Mine" })).toMatch(/^403/);
    await pip.ok(`PATCH ${web}/comments/${id}`, { body: "Second" });
    expect([await pip.ok(`GET ${web}/comments/${id}`)]).toEqual(await pip.ok(`GET ${web}/comments`));
    expect(await pip.each("body", `${web}/1432/comments`)).toEqual(["Second"]);
    await pip.ok(`DELETE ${web}/comments/${id}`);
    expect((await pip.ok(`GET ${web}/1432`)).comments).toBe(0);
  });

  test("reactions count once for each person", async () => {
    const pip = await puffinway(stage);
    const first = async (path: string) => `${path}/${(await pip.each("id", path))[0]}`;
    for (const subject of [
      "~/issues/2211",
      await first("~/issues/comments"),
      await first("~/pulls/comments"),
      await first("~/releases"),
    ]) {
      const react = () => pip.send(`POST ${subject}/reactions`, { content: "heart" });
      const [made, again] = [await react(), await react()];
      expect([made.status, again.status, await pip.each("id", `${subject}/reactions`)]).toEqual([
        201,
        200,
        [made.json.id],
      ]);
      await pip.ok(`DELETE ${subject}/reactions/${made.json.id}`);
      expect(await pip.ok(`GET ${subject}/reactions`)).toEqual([]);
    }
  });

  test("labels and milestones carry a new name to every issue", async () => {
    const pip = await puffinway(stage);
    const held = () => pip.each("name", "~/issues/2199/labels");
    await pip.ok("POST ~/labels", { name: "area/time", color: "00ff00" });
    await pip.ok("POST ~/issues/2199/labels", ["area/time"]);
    await pip.ok("PATCH ~/labels/bug", { new_name: "defect" });
    expect([await held(), (await pip.ok("GET ~/labels/area%2Ftime")).color]).toEqual([
      ["defect", "area/time"],
      "00ff00",
    ]);
    await pip.ok("DELETE ~/labels/defect");
    expect(await pip.each("name", "~/milestones/1/labels")).toEqual(["area/time"]);
    await pip.ok("PUT ~/issues/2199/labels", { labels: ["flaky", "enhancement"] });
    await pip.ok("DELETE ~/issues/2199/labels/flaky");
    expect(await held()).toEqual(["enhancement"]);
    await pip.ok("DELETE ~/issues/2199/labels");
    expect([await held(), await pip.each("name", "~/labels")]).toEqual([[], ["area/time", "enhancement", "flaky"]]);

    await pip.ok("POST ~/milestones", { title: "Cycle 13", due_on: "2026-04-06T00:00:00Z" });
    await pip.ok("PATCH ~/milestones/1", { title: "Twelve", state: "closed" });
    expect((await pip.ok("GET ~/issues/2199")).milestone).toEqual(await pip.ok("GET ~/milestones/1"));
    await pip.ok("DELETE ~/milestones/1");
    expect([(await pip.ok("GET ~/issues/2199")).milestone, await pip.each("title", "~/milestones?state=all")]).toEqual([
      null,
      ["Cycle 13"],
    ]);
  });
}
