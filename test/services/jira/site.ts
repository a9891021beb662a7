// Calls Jira through the proxy, and checks each reply against the schema that jira.js has for its route.
import * as agile from "jira.js/agile";
import * as cloud from "jira.js/cloud";
import { expect } from "vitest";
import { Router } from "../../../src/services/kit/rest/router.js";
import type { EnvironmentChoice, Stage } from "../../support/stage.js";

export const SITE = "https://puffinway.atlassian.net";
export const CLOCK = "2026-03-16T09:00:00Z";

const schemas = new Router<{ route: string; schema: any }>();
/** The routes whose replies have been checked. */
export const checked = new Set<string>();

// Each of the client's methods is called with a stand-in, which notes the route and its schema.
const parameters = new Proxy({}, { get: (_, name) => (name === "attachments" ? [] : `{${String(name)}}`) });
const recorder: any = {
  async sendRequest({ method, url, schema }: any) {
    schemas.add(`${method} ${url}`, { route: `${method} ${url}`, schema });
  },
};
for (const client of [cloud.createCloudClient(recorder), agile.createAgileClient(recorder)]) {
  for (const group of Object.values<any>(client)) {
    for (const call of Object.values<any>(group)) await call(parameters).catch(() => {});
  }
}

/** jira.js leaves these out, so its router would take them for others. */
const UNDESCRIBED = /\/(issue\/createmeta|resolution\/search|issuetype\/project)$/;

export async function openSite(stage: Stage, choice: EnvironmentChoice = { template: "jira_default" }) {
  const env = await stage.environment({ service: "jira", clock: CLOCK, ...choice });
  const as = (token?: string) => {
    /** A path that does not begin with /rest is below /rest/api/3. */
    async function send(method: string, path: string, body?: unknown, headers: Record<string, string> = {}) {
      const url = new URL(
        path.startsWith("https") ? path : SITE + (path.startsWith("/rest") ? "" : "/rest/api/3") + path,
      );
      const isForm = body instanceof FormData;
      const response = await env.fetch(url, {
        method,
        headers: {
          ...(!isForm && { "content-type": "application/json" }),
          ...(token && { authorization: `Bearer ${token}` }),
          ...headers,
        },
        body: isForm || body === undefined ? (body as FormData) : JSON.stringify(body),
      });
      const text = await response.text();
      const reply = response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : text;
      const match = response.ok && typeof reply === "object" && schemas.find(method, url.pathname)?.target;
      if (match && match.schema && !UNDESCRIBED.test(url.pathname)) {
        expect(match.schema.safeParse(reply).error?.issues, match.route).toBeUndefined();
        checked.add(match.route);
      }
      return { status: response.status, body: reply, headers: response.headers };
    }
    async function ok(method: string, path: string, body?: unknown, headers?: Record<string, string>): Promise<any> {
      const reply = await send(method, path, body, headers);
      expect(reply.status, `${method} ${path}: ${JSON.stringify(reply.body)}`).toBeLessThan(300);
      return reply.body;
    }
    /** The status, then the messages, as one line. */
    async function refusal(method: string, path: string, body?: unknown) {
      const {
        status,
        body: { errorMessages = [], errors = {} },
      } = await send(method, path, body);
      return [status, ...errorMessages, ...Object.entries(errors).map((pair) => pair.join(": "))].join(" ");
    }
    const keys = async (jql: string) =>
      (await ok("POST", "/search/jql", { jql, fields: ["key"], maxResults: 5000 })).issues.map(({ key }: any) => key);
    const fields = async (key: string, version = 3) => (await ok("GET", `/rest/api/${version}/issue/${key}`)).fields;
    return { send, ok, refusal, keys, fields };
  };
  return { env, as, ...as() };
}

export const text = (words: string, ...marks: string[]) => ({
  type: "text",
  text: words,
  ...(marks.length > 0 && { marks: marks.map((type) => ({ type })) }),
});
export const paragraph = (...content: any[]) => ({
  type: "paragraph",
  content: content.map((one) => (typeof one === "string" ? text(one) : one)),
});
export const doc = (...content: any[]) => ({
  type: "doc",
  version: 1,
  content: content.map((one) => (typeof one === "string" ? paragraph(one) : one)),
});
export const task = (summary: string, more = {}) => ({
  fields: { project: { key: "IT" }, issuetype: { name: "Task" }, summary, ...more },
});
