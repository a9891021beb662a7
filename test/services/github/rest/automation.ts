import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import type { Stage } from "../../../support/stage.js";
import { puffinway } from "../caller.js";

export function automationTests(stage: Stage) {
  test("statuses and check runs are reported on a commit", async () => {
    const pip = await puffinway(stage);
    const [bot, head_sha] = [pip.as("bot"), (await pip.ok("GET ~/pulls/2213")).head.sha];
    for (const state of ["pending", "failure"]) await bot.ok(`POST ~/statuses/${head_sha}`, { state, context: "lint" });
    expect(await pip.each("state", "~/commits/time-zones/statuses")).toEqual(["failure", "pending"]);
    expect(await pip.ok("GET ~/commits/time-zones/status")).toMatchObject({ state: "failure", total_count: 1 });
    const { id, check_suite } = await bot.ok("POST ~/check-runs", { name: "scan", head_sha });
    const annotations = [{ path: "a.js", start_line: 1, end_line: 1, annotation_level: "warning", message: "Odd" }];
    await bot.ok(`PATCH ~/check-runs/${id}`, {
      conclusion: "neutral",
      output: { title: "Scan", summary: "One", annotations },
    });
    expect(await pip.ok(`GET ~/check-runs/${id}`)).toMatchObject({
      status: "completed",
      pull_requests: [{ number: 2213 }],
    });
    expect(await pip.each("message", `~/check-runs/${id}/annotations`)).toEqual(["Odd"]);
    expect(await pip.each("id", "~/commits/time-zones/check-suites")).toEqual([check_suite.id]);
    for (const path of ["~/commits/time-zones", `~/check-suites/${check_suite.id}`])
      expect(await pip.each("id", `${path}/check-runs`)).toEqual([id]);
    await bot.ok(`POST ~/check-runs/${id}/rerequest`);
  });

  test("a run has jobs and logs, and waits when it is run again", async () => {
    const pip = await puffinway(stage);
    const run = `~/actions/runs/${(await pip.each("id", "~/actions/runs?status=failure"))[0]}`;
    const [job] = await pip.each("id", `${run}/jobs`);
    expect((await pip.ok(`GET ~/actions/jobs/${job}`)).steps).toMatchObject([
      { conclusion: "success" },
      { conclusion: "failure" },
    ]);
    expect((await pip.download(`~/actions/jobs/${job}/logs`)).text).toMatch(/^2026-\S+Z not ok 2/m);
    for (const path of [run, `${run}/attempts/1`])
      expect(Object.keys(unzipSync((await pip.download(`${path}/logs`)).bytes))).toContain("0_test.txt");
    for (const again of [`~/actions/jobs/${job}/rerun`, `${run}/rerun`, `${run}/rerun-failed-jobs`]) {
      await pip.ok(`POST ${again}`, {});
      expect((await pip.ok(`GET ${run}`)).status).toBe("queued");
      await pip.ok(`POST ${run}/cancel`);
    }
    expect((await pip.ok(`GET ${run}/attempts/1`)).conclusion).toBe("failure");
    expect(await pip.each("conclusion", `${run}/attempts/4/jobs`)).toEqual(["cancelled"]);
    for (const path of [run, "~/actions"]) expect((await pip.ok(`GET ${path}/artifacts`)).total_count).toBe(0);
    await pip.ok(`DELETE ${run}`);
    expect(await pip.refusal(`GET ${run}`)).toBe("404 Not Found");
  });

  test("a workflow is dispatched with the inputs that its file asks for", async () => {
    const pip = await puffinway(stage);
    const [deploy, asked] = ["~/actions/workflows/deploy.yml", { ref: "main", inputs: { environment: "staging" } }];
    expect(await pip.each("name", "~/actions/workflows")).toEqual(["CI", "Deploy"]);
    expect(await pip.refusal(`POST ${deploy}/dispatches`, { ref: "main" })).toBe(
      "422 Required input 'environment' not provided",
    );
    await pip.ok(`PUT ${deploy}/disable`);
    expect((await pip.ok(`GET ${deploy}`)).state).toBe("disabled_manually");
    expect(await pip.refusal(`POST ${deploy}/dispatches`, asked)).toMatch(/^422 .*disabled/);
    await pip.ok(`PUT ${deploy}/enable`);
    const { workflow_run_id } = await pip.ok(`POST ${deploy}/dispatches`, { ...asked, return_run_details: true });
    expect(await pip.each("id", `${deploy}/runs`)).toEqual([workflow_run_id]);
  });

  test("a release makes its tag once it is published, and keeps its assets' bytes", async () => {
    const pip = await puffinway(stage);
    expect((await pip.ok("POST ~/releases/generate-notes", { tag_name: "v4" })).body).toMatch(
      /Changed\n\* Cancel a whole day.*2208\n\n/,
    );
    const { id, upload_url } = await pip.ok("POST ~/releases", { tag_name: "v4", draft: true });
    const content = Buffer.from([0, 255, 10]);
    const asset = await pip
      .with({ "content-type": "application/zip" })
      .ok(`POST ${upload_url.split("{")[0]}?name=a.zip`, content);
    expect(await pip.refusal("GET ~/git/ref/tags/v4")).toBe("404 Not Found");
    await pip.ok(`PATCH ~/releases/${id}`, { draft: false });
    await pip.ok("GET ~/git/ref/tags/v4");
    for (const path of ["latest", "tags/v4", id]) expect((await pip.ok(`GET ~/releases/${path}`)).id).toBe(id);
    const { browser_download_url } = await pip.ok(`PATCH ~/releases/assets/${asset.id}`, { name: "b.zip" });
    for (const url of [
      browser_download_url,
      "https://github.com/puffinway/api/releases/latest/download/b.zip",
      asset.url,
    ])
      expect((await pip.with({ accept: "application/octet-stream" }).send(`GET ${url}`)).bytes).toEqual(content);
    expect(await pip.ok(`GET ~/releases/${id}/assets`)).toEqual([await pip.ok(`GET ${asset.url}`)]);
    await pip.ok(`DELETE ${asset.url}`);
    await pip.ok(`DELETE ~/releases/${id}`);
    expect((await pip.ok("GET ~/releases/latest")).tag_name).toBe("v3.49.0");
  });

  test("hooks are an admin's, and never show their secret", async () => {
    const pip = await puffinway(stage);
    const { id } = await pip.ok("POST ~/hooks", {
      active: false,
      config: { url: "https://hooks.example/", secret: "hush" },
    });
    const hook = `~/hooks/${id}`;
    await pip.ok(`PATCH ${hook}`, { add_events: ["issues"] });
    await pip.ok(`PATCH ${hook}/config`, { content_type: "json" });
    await pip.ok(`POST ${hook}/pings`);
    expect(await pip.ok(`GET ${hook}/config`)).toMatchObject({ content_type: "json", secret: "********" });
    expect((await pip.ok(`GET ${hook}`)).events).toEqual(["push", "issues"]);
    expect(await pip.as("sam").refusal("GET ~/hooks")).toMatch(/^403/);
    await pip.ok(`DELETE ${hook}`);
    expect(await pip.ok("GET ~/hooks")).toEqual([]);
  });
}
