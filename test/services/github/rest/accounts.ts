import { expect, test } from "vitest";
import type { Stage } from "../../../support/stage.js";
import { puffinway } from "../caller.js";

const ORG = "/orgs/puffinway";

export function accountTests(stage: Stage) {
  test("users and their organisations", async () => {
    const pip = await puffinway(stage);
    expect(await pip.ok("PATCH /user", { bio: "Helps" })).toMatchObject({ login: "pip", bio: "Helps" });
    const { id } = await pip.as("sam").ok("GET /user");
    expect(await pip.ok(`GET /user/${id}`)).toEqual(await pip.ok("GET /users/SAM-WHITLOCK"));
    expect(await pip.each("email", "/user/emails")).toEqual(["pip@puffinway.example"]);
    expect(await pip.ok("GET /users/pip/received_events")).toEqual([]);
    expect((await pip.ok(`GET ${ORG}`)).name).toBe("Puffinway");
    for (const path of ["/user/orgs", "/users/sam-whitlock/orgs"])
      expect(await pip.each("login", path)).toEqual(["puffinway"]);
    expect(await pip.each("role", "/user/memberships/orgs")).toEqual([
      (await pip.ok("GET /user/memberships/orgs/puffinway")).role,
    ]);
    expect(await pip.each("login", `${ORG}/members?role=admin`)).toEqual(["tomasz-wielgus"]);
    expect(await pip.as("tomasz").each("login", `${ORG}/outside_collaborators`)).toContain("nell-harker");
    expect(await pip.each("name", `${ORG}/issue-types`)).toEqual(["Task", "Bug", "Feature"]);
  });

  test("only an owner adds and removes members, and access follows", async () => {
    const pip = await puffinway(stage);
    const [tomasz, nell] = [pip.as("tomasz"), pip.as("nell")];
    expect(await pip.refusal(`PUT ${ORG}/memberships/nell-harker`, {})).toMatch(/^403/);
    await tomasz.ok(`PUT ${ORG}/memberships/nell-harker`, { role: "member" });
    await pip.ok(`GET ${ORG}/members/nell-harker`);
    expect((await pip.ok(`GET ${ORG}/memberships/nell-harker`)).role).toBe("member");
    await nell.ok("GET ~");
    await tomasz.ok(`DELETE ${ORG}/memberships/nell-harker`);
    await tomasz.ok(`DELETE ${ORG}/members/sam-whitlock`);
    for (const gone of [nell, pip.as("sam")]) expect(await gone.refusal("GET ~")).toBe("404 Not Found");
  });

  test("teams give access to their members", async () => {
    const pip = await puffinway(stage);
    const [tomasz, team] = [pip.as("tomasz"), `${ORG}/teams/release-crew`];
    const permission = async () => (await tomasz.ok("GET ~/collaborators/sam-whitlock/permission")).role_name;
    await tomasz.ok(`POST ${ORG}/teams`, { name: "Release crew", privacy: "closed" });
    await tomasz.ok(`PATCH ${team}`, { description: "Ships" });
    await tomasz.ok(`PUT ${team}/memberships/sam-whitlock`, { role: "maintainer" });
    await tomasz.ok(`PUT ${team}/repos/puffinway/api`, { permission: "admin" });
    expect(await permission()).toBe("admin");
    expect((await pip.ok(`GET ${team}`)).description).toBe("Ships");
    expect((await pip.ok(`GET ${team}/memberships/sam-whitlock`)).role).toBe("maintainer");
    expect(await pip.each("login", `${team}/members`)).toContain("sam-whitlock");
    expect(await pip.each("name", `${team}/repos`)).toEqual(["api"]);
    expect(await pip.ok(`GET ${team}/teams`)).toEqual([]);
    expect(await pip.each("slug", "~/teams")).toEqual(["release-crew"]);
    expect(await pip.each("slug", "/user/teams")).toEqual(["backend"]);
    await tomasz.ok(`DELETE ${team}/memberships/sam-whitlock`);
    expect(await permission()).toBe("write");
    await tomasz.ok(`DELETE ${team}/repos/puffinway/api`);
    await tomasz.ok(`DELETE ${team}`);
    expect(await pip.each("slug", `${ORG}/teams`)).toEqual(["backend", "frontend", "reliability"]);
  });

  test("collaborators", async () => {
    const pip = await puffinway(stage);
    await pip.ok("PUT ~/collaborators/nell-harker", { permission: "pull" });
    await pip.ok("GET ~/collaborators/nell-harker");
    expect(await pip.each("login", "~/collaborators?affiliation=outside")).toContain("nell-harker");
    expect(await pip.ok("GET ~/invitations")).toEqual([]);
    expect(await pip.as("nell").ok("POST ~/issues", { title: "A", labels: ["bug"] })).toMatchObject({ labels: [] });
    expect(await pip.as("nell").refusal("PUT ~/contents/a", { message: "A", content: "" })).toMatch(/^40[34]/);
    await pip.ok("DELETE ~/collaborators/nell-harker");
    expect(await pip.as("nell").refusal("GET ~")).toBe("404 Not Found");
  });

  test("repositories are made, copied, renamed, starred and deleted", async () => {
    const pip = await puffinway(stage);
    await pip.ok("POST /user/repos", { name: "my notes", auto_init: true, is_template: true });
    await pip.ok(`POST ${ORG}/repos`, { name: "empty", private: true });
    expect(await pip.refusal("GET /repos/puffinway/empty/git/ref/heads/main")).toBe("409 Git Repository is empty.");
    await pip.ok("POST /repos/pip/my-notes/generate", { name: "copy" });
    expect(await pip.accepting("raw").ok("GET /repos/pip/copy/readme")).toBe("# my-notes");
    expect((await pip.ok("POST ~/forks", {})).parent.full_name).toBe("puffinway/api");
    expect(await pip.each("full_name", "~/forks")).toEqual(["pip/api"]);
    await pip.ok("PATCH ~", { name: "bookings" });
    expect((await pip.ok("GET ~/issues/2210")).html_url).toBe("https://github.com/puffinway/bookings/issues/2210");
    await pip.ok("PUT ~/topics", { names: ["ferries"] });
    expect(await pip.ok("GET ~/topics")).toEqual({ names: ["ferries"] });
    await pip.ok("PUT /user/starred/pip/copy");
    await pip.ok("GET /user/starred/pip/copy");
    expect([await pip.each("name", "/user/starred"), await pip.each("login", "/repos/pip/copy/stargazers")]).toEqual([
      ["copy"],
      ["pip"],
    ]);
    await pip.ok("DELETE /user/starred/pip/copy");
    await pip.ok("DELETE /repos/pip/copy");
    expect(await pip.each("name", "/user/repos?affiliation=owner")).toEqual(["api", "my-notes"]);
    expect(await pip.each("name", "/users/pip/repos")).toEqual(["my-notes"]);
    expect(await pip.as("nell").each("name", `${ORG}/repos?sort=full_name`)).toEqual(["handbook", "web"]);
  });

  test("notifications come of mentions, and are read and put away", async () => {
    const pip = await puffinway(stage);
    await pip.as("sam").ok("POST ~/issues/2211/comments", { body: "For @pip, not `@priya-raghavan`" });
    expect(await pip.as("priya").ok("GET /notifications")).toEqual([]);
    const [first, second] = await pip.each("id", "/notifications");
    expect(await pip.ok(`GET /notifications/threads/${first}`)).toMatchObject({ reason: "mention", unread: true });
    await pip.ok(`PATCH /notifications/threads/${first}`);
    expect(await pip.each("id", "~/notifications")).toEqual([second]);
    await pip.ok("PUT ~/notifications", {});
    await pip.ok("PUT /notifications", {});
    await pip.ok(`DELETE /notifications/threads/${second}`);
    expect([await pip.each("id", "/notifications"), await pip.each("id", "/notifications?all=true")]).toEqual([
      [],
      [first],
    ]);
  });
}
