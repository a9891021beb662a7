import { expect } from "vitest";
import { box } from "../../../src/services/box/manifest.js";
import { uploadForm } from "../../../src/services/box/upload-form.js";
import type { EnvironmentChoice, Stage, TestEnvironment } from "../../support/stage.js";
import { checkReply } from "./oracle.js";

export const CLOCK = "2026-03-16T09:00:00Z";

/** Each user's token is their name. Ann is the admin, and the default user. */
export const SEED = {
  _defaultUser: "1",
  box_users: [
    { id: "1", name: "Ann Admin", login: "ann@example.com", role: "admin" },
    { id: "2", name: "Bob Builder", login: "bob@example.com" },
    { id: "3", name: "Cat Clerk", login: "cat@example.com" },
    { id: "4", name: "Out Sider", login: "out@elsewhere.example", is_external: true },
  ],
  box_tokens: [
    ...["ann", "bob", "cat", "out"].map((token, index) => ({ token, user_id: String(index + 1) })),
    { token: "reader", user_id: "1", scopes: ["root_readonly"] },
    { token: "bobs-secret", user_id: "2", kind: "client_secret" },
  ],
  box_folders: [
    { id: "10", name: "Work" },
    { id: "11", name: "Plans", parent_id: "10" },
  ],
  box_files: [
    { id: "20", name: "misfiled_crisis_notes.txt", parent_id: "10", text: "The ferries were running late." },
    {
      id: "21",
      name: "Budget.csv",
      parent_id: "11",
      text: "team,eur\nSales,5\n",
      description: "Yearly figures",
      tags: ["money"],
    },
    { id: "22", name: "Private.txt", owned_by_id: "2", text: "Bob's ferry secret" },
  ],
};

/** The operations that have succeeded in this file's tests. */
export const exercised = new Set<string>();

export class Caller {
  constructor(
    readonly env: TestEnvironment,
    private readonly headers: Record<string, string> = {},
  ) {}

  with(headers: Record<string, string>) {
    return new Caller(this.env, { ...this.headers, ...headers });
  }

  as(token: string) {
    return this.with({ authorization: `Bearer ${token}` });
  }

  /** `request` is as in `GET /folders/0`, or has a whole URL. Every JSON reply is checked against the SDK's types. */
  async send(request: string, sent?: unknown) {
    const [method, path] = request.split(/ (.*)/s) as [string, string];
    const url = new URL(path.startsWith("/") ? `https://api.box.com/2.0${path}` : path);
    const body =
      sent instanceof Buffer || sent instanceof URLSearchParams || sent === undefined ? sent : JSON.stringify(sent);
    const { status, headers, ...response } = await this.env
      .fetch(url, { method, headers: this.headers, body: body as never, redirect: "manual" })
      .then(async (reply) => ({
        status: reply.status,
        headers: reply.headers,
        text: await reply.text(),
      }));
    const [operation = ""] = await box.operationsOf({ method, url, headers: {}, body: Buffer.alloc(0) });
    const json = headers.get("content-type")?.includes("json") ? JSON.parse(response.text) : undefined;
    if (json) checkReply(operation, status, json);
    if (status < 400) exercised.add(operation);
    expect(status, response.text).toBeLessThan(500);
    return { status, headers, json, text: response.text };
  }

  async ok(request: string, body?: unknown) {
    const { status, json, text } = await this.send(request, body);
    expect(status, `${request}: ${text}`).toBeLessThan(300);
    return json;
  }

  /** As in `404 not_found`. */
  async refusal(request: string, body?: unknown) {
    const { status, json } = await this.send(request, body);
    return `${status} ${json?.code ?? json?.error ?? ""}`.trim();
  }

  async names(path: string) {
    return (await this.ok(`GET ${path}`)).entries.map(({ name }: any) => name);
  }

  upload(attributes: object, content: string | Buffer, fileId?: string) {
    const { headers, body } = uploadForm(attributes, Buffer.from(content));
    return this.with(headers).send(
      `POST https://upload.box.com/api/2.0/files/${fileId ? `${fileId}/` : ""}content`,
      body,
    );
  }

  /** Follows the redirect with no token, as the SDKs do. */
  async download(path: string, headers = {}) {
    const redirect = await this.send(`GET ${path}`);
    expect(redirect.status).toBe(302);
    return new Caller(this.env, headers).send(`GET ${redirect.headers.get("location")}`);
  }

  share(id: string, login: string, role: string, more = {}) {
    return this.ok("POST /collaborations", {
      item: { type: id < "20" ? "folder" : "file", id },
      accessible_by: { type: "user", login },
      role,
      ...more,
    });
  }
}

export async function account(stage: Stage, choice: EnvironmentChoice = {}) {
  return new Caller(await stage.environment({ service: "box", seed: SEED, clock: CLOCK, ...choice }));
}
