import { expect } from "vitest";
import type { EnvironmentChoice, Stage, TestEnvironment } from "../../support/stage.js";
import { checkReply } from "./oracle.js";

export const CLOCK = "2026-03-16T09:00:00Z";
export const base64 = (text: string) => Buffer.from(text).toString("base64");

/** By token. Pip, the default user, is an admin of `api` and `web`; Tomasz owns the organisation; Nell is outside it. */
const USERS = {
  pip: "pip",
  tomasz: "tomasz-wielgus",
  priya: "priya-raghavan",
  sam: "sam-whitlock",
  nell: "nell-harker",
  bot: "lighthouse[bot]",
};

export class Caller {
  constructor(
    readonly env: TestEnvironment,
    private readonly headers: Record<string, string> = {},
  ) {}

  with(headers: Record<string, string>) {
    return new Caller(this.env, { ...this.headers, ...headers });
  }

  as(token: keyof typeof USERS) {
    return this.with({ authorization: `token ${token}` });
  }

  accepting(media: string) {
    return this.with({ accept: `application/vnd.github.${media}` });
  }

  /** `request` is as in `GET ~/issues`, where `~` is puffinway/api, or has a whole URL. Every reply is checked. */
  async send(request: string, sent?: unknown) {
    const [method, path] = request.split(/ (.*)/s) as [string, string];
    const url = new URL(path.replace(/^~/, "/repos/puffinway/api"), "https://api.github.com");
    const body = sent instanceof Buffer || sent === undefined ? sent : JSON.stringify(sent);
    const reply = await this.env.fetch(url, { method, headers: this.headers, body: body as never, redirect: "manual" });
    const { status, headers } = reply;
    const bytes = Buffer.from(await reply.arrayBuffer());
    const text = bytes.toString();
    const json = text && headers.get("content-type")?.startsWith("application/json") ? JSON.parse(text) : undefined;
    expect(status, `${request}: ${text}`).toBeLessThan(500);
    await checkReply(method, url, status, json);
    return { status, headers, json, text, bytes };
  }

  async ok(request: string, body?: unknown) {
    const { status, json, text } = await this.send(request, body);
    expect(status, `${request}: ${text}`).toBeLessThan(300);
    return json ?? text;
  }

  /** One field of each item of a list. */
  async each(field: string, path: string) {
    const reply = await this.ok(`GET ${path}`);
    const items: any[] = Array.isArray(reply) ? reply : (Object.values(reply).find(Array.isArray) as any[]);
    return items.map((item) => field.split(".").reduce((inner, key) => inner?.[key], item));
  }

  /** As in `422 Validation Failed: already_exists`. */
  async refusal(request: string, body?: unknown) {
    const { status, json, text } = await this.send(request, body);
    const [cause] = json?.errors ?? [];
    return `${status} ${json?.message ?? text.trim()}${cause ? `: ${cause.message ?? cause.code ?? cause}` : ""}`;
  }

  /** Follows a redirect with no token. */
  async download(path: string) {
    const { status, headers } = await this.send(`GET ${path}`);
    expect(status).toBe(302);
    return new Caller(this.env).send(`GET ${headers.get("location")}`);
  }

  async graphql(query: string, variables?: object) {
    return (await this.send("POST /graphql", { query, variables })).json;
  }

  async ask(query: string, variables?: object) {
    const { data, errors } = await this.graphql(query, variables);
    expect(errors, query).toBeUndefined();
    return data;
  }

  /** Writes a file on a branch of puffinway/api, which is made from main if need be. Gives the commit's hash. */
  async commit(branch: string, path: string, text: string): Promise<string> {
    if ((await this.send(`GET ~/git/ref/heads/${branch}`)).status === 404)
      await this.ok("POST ~/git/refs", {
        ref: `refs/heads/${branch}`,
        sha: (await this.ok("GET ~/git/ref/heads/main")).object.sha,
      });
    const { sha } = (await this.send(`GET ~/contents/${path}?ref=${branch}`)).json;
    return (await this.ok(`PUT ~/contents/${path}`, { message: `Write ${path}`, content: base64(text), branch, sha }))
      .commit.sha;
  }
}

export async function puffinway(stage: Stage, choice: EnvironmentChoice = {}) {
  const tokens = Object.entries(USERS).map(([token, user]) => ({ token, user }));
  return new Caller(
    await stage.environment({ template: "github_default", clock: CLOCK, setup: { github: { tokens } }, ...choice }),
  );
}
