import { expect, test } from "vitest";
import type { Stage } from "../../../support/stage.js";
import { Caller, puffinway } from "../caller.js";

export function wireTests(stage: Stage) {
  test("pages by Link, and by a repository's id too", async () => {
    const pip = await puffinway(stage);
    const { headers, json } = await pip.send("GET ~/issues?state=all&per_page=4&page=2");
    const pages = [...headers.get("link")!.matchAll(/[?&]page=(\d)>; rel="(\w+)"/g)].map(
      ([, page, name]) => `${name} ${page}`,
    );
    expect([json.length, pages]).toEqual([4, ["prev 1", "next 3", "last 3", "first 1"]]);
    const { id } = await pip.ok("GET ~");
    expect(await pip.ok(`GET /repositories/${id}/issues?state=all&per_page=4&page=2`)).toEqual(json);
  });

  test("answers 304 to an ETag until the thing changes", async () => {
    const pip = await puffinway(stage);
    const cached = pip.with({ "if-none-match": (await pip.send("GET ~/issues/2210")).headers.get("etag")! });
    expect((await cached.send("GET ~/issues/2210")).status).toBe(304);
    await pip.ok("PATCH ~/issues/2210", { title: "Other" });
    expect((await cached.send("GET ~/issues/2210")).status).toBe(200);
  });

  test("refuses in GitHub's words, and tells a gap from a mistake", async () => {
    const pip = await puffinway(stage);
    expect(await pip.refusal("POST ~/issues", Buffer.from("{"))).toBe("400 Problems parsing JSON");
    expect(await pip.refusal("POST ~/issues", {})).toBe(`422 Invalid request.\n\n"title" wasn't supplied.`);
    expect(await pip.refusal("POST ~/labels", { name: "BUG" })).toBe("422 Validation Failed: already_exists");
    expect(await pip.refusal("GET ~/nonsense")).toBe("404 Not Found");
    expect(await pip.as("nell").refusal("GET ~")).toBe("404 Not Found");
    expect(await pip.refusal("POST /repos/puffinway/kiosk/issues", { title: "A" })).toMatch(/^403 .*archived/);
    expect(await pip.with({ "x-github-api-version": "2001-01-01" }).refusal("GET /user")).toMatch(/^400 Unsupported/);
    expect(await pip.refusal("GET /gists")).toMatch(/^400 Soundstage does not implement/);
    expect((await pip.env.requests()).flatMap(({ gaps }) => gaps ?? [])).toMatchObject([{ operation: "gists/list" }]);
  });

  test("under strictAuth takes only listed tokens, with their scopes", async () => {
    const nobody = await puffinway(stage, { strictAuth: true });
    expect(await nobody.refusal("GET /user")).toBe("401 Requires authentication");
    expect(await new Caller(nobody.env, { authorization: "Bearer ghp_other" }).refusal("GET /user")).toBe(
      "401 Bad credentials",
    );
    expect(await nobody.as("pip").refusal("DELETE ~")).toMatch(/^403 .*delete_repo/);
    const challenge = await nobody.send("GET https://github.com/puffinway/api.git/info/refs?service=git-upload-pack");
    expect([challenge.status, challenge.headers.get("www-authenticate")]).toEqual([401, 'Basic realm="GitHub"']);
    expect((await nobody.as("pip").download("~/tarball/main")).status).toBe(200);
  });

  test("describes itself, and renders Markdown with HTML as text", async () => {
    const pip = await puffinway(stage);
    expect((await pip.ok("GET /")).current_user_url).toBe("https://api.github.com/user");
    await pip.ok("GET /meta");
    expect((await pip.ok("GET /rate_limit")).resources.search.limit).toBe(30);
    expect(await pip.ok("POST /markdown", { text: "**a** <b>" })).toContain("<strong>a</strong> &lt;b&gt;");
    expect(await pip.accepting("full+json").each("body_text", "~/issues/2210/comments")).toContain(
      "The cap is MAX_PASSENGERS. I would raise it to 20.",
    );
  });

  test.each([
    ["issues?q=org:puffinway is:issue is:open label:bug no:assignee", "number", [1438]],
    ["issues?q=repo:puffinway/api is:pr (status:failure OR draft:true)", "number", [2213, 2207]],
    ["issues?q=minibus in:comments -author:callum-reid created:>=2026-03-13", "number", [2210]],
    ["issues?q=repo:puffinway/api review:approved is:open", "number", [2212]],
    ["repositories?q=topic:backend sort:name-desc", "name", ["payments", "api"]],
    ["code?q=datePicker extension:js", "path", ["src/date-picker.js"]],
    ["commits?q=author:kenji-morishita", "commit.message", ["Add CI and code owners"]],
    ["users?q=Okafor", "login", ["maya-okafor"]],
  ])("searches %s", async (path, field, expected) => {
    expect(await (await puffinway(stage)).each(field, `/search/${path}`)).toEqual(expected);
  });

  test("searches only what the caller can see", async () => {
    const pip = await puffinway(stage);
    expect(await pip.as("nell").each("path", "/search/code?q=MAX_PASSENGERS")).toEqual([]);
    expect(await pip.as("nell").refusal("GET /search/issues?q=repo:puffinway/api")).toMatch(
      /^422 .*cannot be searched/,
    );
    expect(await pip.each("name", `/search/labels?q=test&repository_id=${(await pip.ok("GET ~")).id}`)).toEqual([
      "flaky",
    ]);
  });
}
