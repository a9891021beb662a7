import { createHmac } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { events } from "../../../src/services/github/events/index.js";
import { receiver, until } from "../../environments/events/support.js";
import { useStage } from "../../support/stage.js";
import { type Caller, puffinway } from "./caller.js";
import { checkSchema } from "./oracle.js";

// A hook goes only where the agent may.
const stage = useStage({ allowHosts: ["127.0.0.1"] });

/** What arrives before a last label does, each as `event action`. */
async function heard(app: Awaited<ReturnType<typeof receiver>>, pip: Caller, repo = "~") {
  onTestFinished(() => stage.client.deleteEnv(pip.env.id));
  await pip.ok(`POST ${repo}/labels`, { name: "(end)" });
  expect((await pip.env.requests()).flatMap(({ error }) => error ?? [])).toEqual([]);
  await until(() => app.posts.some(({ body }) => body.label?.name === "(end)"));
  return app.posts.slice(0, -1).map(({ headers, body }) => `${headers["x-github-event"]} ${body.action ?? ""}`.trim());
}

test("a hook is pinged, hears only its events in its repository, and is signed", async () => {
  const [app, pip] = [await receiver(), await puffinway(stage)];
  await pip.ok("POST ~/hooks", {
    events: ["issues", "label"],
    config: { url: app.url, secret: "hush", content_type: "json" },
  });
  await pip.as("sam").ok("POST ~/issues", { title: "Größe", labels: ["bug"] });
  await pip.ok("POST ~/issues/2214/comments", { body: "Not asked for" });
  await pip.ok("POST /repos/puffinway/web/issues", { title: "Elsewhere" });
  await pip.ok("PATCH ~/issues/2214", { title: "Size", state: "closed" });
  await pip.ok("PATCH ~/labels/bug", { new_name: "defect" });
  expect(await heard(app, pip)).toEqual([
    "ping",
    "issues opened",
    "issues labeled",
    "issues edited",
    "issues closed",
    "label edited",
  ]);
  expect(app.posts[1]!.body).toMatchObject({
    issue: { number: 2214 },
    sender: { login: "sam-whitlock" },
    repository: { name: "api" },
  });
  expect(app.posts[3]!.body.changes).toEqual({ title: { from: "Größe" } });
  for (const { headers, raw } of app.posts)
    expect(headers["x-hub-signature-256"]).toBe(`sha256=${createHmac("sha256", "hush").update(raw).digest("hex")}`);
});

test("a subscription follows a change from its branch to its release", async () => {
  const app = await receiver();
  const pip = await puffinway(stage, { subscriptions: [{ url: app.url }] });
  const head_sha = await pip.commit("notes", "notes.md", "One\n");
  const { node_id } = await pip.ok("POST ~/pulls", {
    title: "Notes",
    head: "notes",
    base: "main",
    body: "Fixes #2211",
  });
  const review = await pip
    .as("sam")
    .ok("POST ~/pulls/2214/reviews", { comments: [{ path: "notes.md", line: 1, body: "Why?" }] });
  await pip.ok("POST ~/issues/2214/comments", { body: "Waiting" });
  await pip.as("sam").ok(`POST ~/pulls/2214/reviews/${review.id}/events`, { event: "APPROVE" });
  await pip.ok(`POST ~/statuses/${head_sha}`, { state: "success" });
  await pip.ok("POST ~/check-runs", { name: "CI / test", head_sha, conclusion: "success" });
  await pip.commit("notes", "notes.md", "Two\n");
  await pip.ask(`mutation { mergePullRequest(input: { pullRequestId: "${node_id}" }) { clientMutationId } }`);
  await pip.ok("DELETE ~/git/refs/heads/notes");
  await pip.ok("POST ~/releases", { tag_name: "v4" });
  expect((await heard(app, pip)).join(", ")).toBe(
    [
      "create, push, push, pull_request opened, issue_comment created",
      "pull_request_review submitted, pull_request_review_comment created, status",
      "workflow_run requested, workflow_run completed, check_run created, check_run completed",
      "push, pull_request synchronize, pull_request closed, push, issues closed, delete, push",
      "create, push, release created, release published, release released",
    ].join(", "),
  );
  const bodies = app.posts.map(({ body }) => body);
  expect(bodies[2]).toMatchObject({
    ref: "refs/heads/notes",
    after: head_sha,
    forced: false,
    commits: [{ added: ["notes.md"], author: { username: "pip" } }],
  });
  const merged = bodies.find(({ action, pull_request }) => action === "closed" && pull_request).pull_request;
  expect(merged.merged).toBe(true);
  checkSchema({ $ref: "#/components/schemas/pull-request" }, merged, "the pull request of an event");
});

test("nobody hears of a repository that they cannot see, or of a write that is refused", async () => {
  const app = await receiver();
  const nell = await puffinway(stage, { as: "nell-harker", subscriptions: [{ url: app.url }] });
  await nell.as("pip").ok("POST ~/issues", { title: "Private" });
  await nell.as("pip").send("PATCH /repos/puffinway/web/issues/1432", { title: "Other", assignees: ["nobody"] });
  expect(await heard(app, nell.as("pip"), "/repos/puffinway/web")).toEqual([]);
});

test("a form carries the payload in a field, and with no secret nothing is signed", () => {
  const payload = { event: "ping", asForm: true, content: { zen: "a&b" } };
  const { headers, body } = events.post(
    { eventId: "00", listenerId: "7", payload, retry: 0, reason: null },
    { secret: "", wallTime: new Date() },
  );
  expect(new URLSearchParams(body).get("payload")).toBe('{"zen":"a&b"}');
  expect(headers).not.toHaveProperty("x-hub-signature-256");
});
