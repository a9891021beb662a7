import { expect, test } from "vitest";
import type { Stage } from "../../../support/stage.js";
import { puffinway } from "../caller.js";

const limits = (passengers: number, minutes: number) =>
  `export const MAX_PASSENGERS = ${passengers};\n\nexport const SEAT_HOLD_MINUTES = ${minutes};\n\nexport const PARTNER_BURST = 40;\n`;

export function pullTests(stage: Stage) {
  test("are opened once for a branch, follow it, and ask its code owners", async () => {
    const pip = await puffinway(stage);
    const pull = { title: "Cap", head: "cap", base: "main" };
    await pip.commit("cap", "src/limits.js", limits(24, 10));
    expect(await pip.ok("POST ~/pulls", pull)).toMatchObject({
      number: 2214,
      additions: 1,
      mergeable: true,
      mergeable_state: "blocked",
    });
    expect(await pip.refusal("POST ~/pulls", pull)).toBe(
      "422 Validation Failed: A pull request already exists for puffinway:cap.",
    );
    const sha = await pip.commit("cap", "src/sailings.js", "");
    expect((await pip.each("sha", "~/pulls/2214/commits")).at(-1)).toBe(sha);
    expect(await pip.each("filename", "~/pulls/2214/files")).toEqual(["src/limits.js", "src/sailings.js"]);
    await pip.ok("POST ~/pulls/2214/requested_reviewers", { reviewers: ["sam-whitlock"], team_reviewers: ["backend"] });
    await pip.ok("DELETE ~/pulls/2214/requested_reviewers", { reviewers: ["sam-whitlock"] });
    expect(await pip.ok("GET ~/pulls/2214/requested_reviewers")).toMatchObject({
      users: [{ login: "diego-ferreyra" }],
      teams: [{ slug: "backend" }],
    });
    for (const path of ["~/pulls?head=puffinway:cap", `~/commits/${sha}/pulls`])
      expect(await pip.each("number", path)).toEqual([2214]);
    expect((await pip.ok("PATCH ~/pulls/2214", { state: "closed" })).mergeable).toBeNull();
  });

  test.each([
    ["merge", 2, "Merge pull request #2214 from puffinway/cap"],
    ["squash", 1, "Write src/limits.js (#2214)"],
    ["rebase", 1, "Write src/limits.js"],
  ])("are merged three ways by %s, and close their issues", async (merge_method, parents, headline) => {
    const pip = await puffinway(stage);
    await pip.commit("cap", "src/limits.js", limits(24, 10));
    await pip.ok("POST ~/pulls", { title: "Cap", head: "cap", base: "main", body: "Fixes #2210" });
    await pip.as("sam").ok("PUT ~/pulls/2212/merge", {});
    expect(await pip.as("sam").refusal("PUT ~/pulls/2214/merge", { merge_method })).toMatch(
      /^405 At least 1 approving review/,
    );
    expect(await pip.refusal("PUT ~/pulls/2214/merge", { sha: "0".repeat(40) })).toMatch(
      /^409 Head branch was modified/,
    );
    const { sha } = await pip.ok("PUT ~/pulls/2214/merge", { merge_method });
    await pip.ok("GET ~/pulls/2214/merge");
    const tip = await pip.ok("GET ~/commits/main");
    expect([tip.sha, tip.parents.length, tip.commit.message.split("\n")[0]]).toEqual([sha, parents, headline]);
    expect(await pip.accepting("raw").ok("GET ~/contents/src/limits.js")).toBe(limits(24, 15));
    expect((await pip.ok("GET ~/issues/2210")).state_reason).toBe("completed");
  });

  test("report a conflict as GitHub does, until it is mended", async () => {
    const pip = await puffinway(stage);
    await pip.commit("main", "src/limits.js", limits(9, 12));
    expect(await pip.ok("GET ~/pulls/2212")).toMatchObject({ mergeable: false, mergeable_state: "dirty" });
    expect(await pip.refusal("PUT ~/pulls/2212/merge", {})).toBe("405 Pull Request is not mergeable");
    expect(await pip.refusal("PUT ~/pulls/2212/update-branch", {})).toBe("422 merge conflict between base and head");
    await pip.commit("longer-seat-hold", "src/limits.js", limits(9, 12));
    await pip.ok("PUT ~/pulls/2212/update-branch", {});
    expect(await pip.ok("GET ~/pulls/2212")).toMatchObject({ mergeable: true, changed_files: 0 });
  });

  test("a pending review is its author's alone, until it is submitted", async () => {
    const pip = await puffinway(stage);
    const [reviews, sam] = ["~/pulls/2207/reviews", pip.as("sam")];
    const comments = [{ path: "src/scans/upload.js", line: 4, body: "Off by one" }];
    await pip.ok(`DELETE ${reviews}/${(await pip.ok(`POST ${reviews}`, { comments })).id}`);
    const { id } = await pip.ok(`POST ${reviews}`, { comments });
    expect(await sam.each("state", reviews)).toEqual(["COMMENTED"]);
    expect(await sam.each("body", "~/pulls/2207/comments")).not.toContain("Off by one");
    await pip.ok(`POST ${reviews}/${id}/events`, { event: "REQUEST_CHANGES", body: "See" });
    await pip.ok(`PUT ${reviews}/${id}`, { body: "See the line" });
    expect(await sam.each("body", `${reviews}/${id}/comments`)).toEqual(["Off by one"]);
    expect(await sam.refusal(`POST ${reviews}`, { event: "APPROVE" })).toMatch(
      /^422 .*Can not approve your own pull request/,
    );
    await sam.ok(`PUT ${reviews}/${id}/dismissals`, { message: "Mended" });
    expect(await sam.ok(`GET ${reviews}/${id}`)).toMatchObject({ state: "DISMISSED", body: "See the line" });
  });

  test("a comment on a line must be in the diff, and takes replies", async () => {
    const pip = await puffinway(stage);
    const place = { path: "src/limits.js", commit_id: (await pip.ok("GET ~/pulls/2212")).head.sha, body: "Why?" };
    expect(await pip.refusal("POST ~/pulls/2212/comments", { ...place, line: 99 })).toMatch(
      /^422 .*could not be resolved/,
    );
    const first = await pip.ok("POST ~/pulls/2212/comments", { ...place, line: 3 });
    expect(first.diff_hunk).toMatch(/\+export const SEAT_HOLD_MINUTES = 15;$/);
    const reply = await pip.as("sam").ok(`POST ~/pulls/2212/comments/${first.id}/replies`, { body: "Slow readers" });
    await pip.ok(`PATCH ~/pulls/comments/${first.id}`, { body: "Why so?" });
    expect((await pip.ok(`GET ~/pulls/comments/${reply.id}`)).in_reply_to_id).toBe(first.id);
    await pip.ok(`DELETE ~/pulls/comments/${first.id}`);
    expect(await pip.each("in_reply_to_id", "~/pulls/2212/comments")).toEqual([undefined]);
  });
}
