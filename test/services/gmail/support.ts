import type { EnvironmentChoice, Stage } from "../../support/stage.js";
import { checkedFetch } from "../google/discovery.js";

export const ROOT = "https://gmail.googleapis.com";
export const ME = `${ROOT}/gmail/v1/users/me`;

export const encode = (message: string | Buffer) => Buffer.from(message).toString("base64url");
export const decode = (data: string) => Buffer.from(data, "base64url").toString();
export const mail = (headers: Record<string, string>, body = "Hello.") =>
  `${Object.entries(headers)
    .map(([name, value]) => `${name}: ${value}\r\n`)
    .join("")}\r\n${body}`;
export const headerOf = (message: any, name: string) =>
  message.payload.headers.find((header: any) => header.name.toLowerCase() === name.toLowerCase())?.value;

export const SMALL = {
  _defaultUser: "ann",
  gmail_users: [
    { id: "ann", email: "ann@x.example", display_name: "Ann Ash", aliases: ["team@x.example"] },
    { id: "bob", email: "bob@x.example", display_name: "Bob Birch", aliases: ["team@x.example"] },
    { id: "cy", email: "cy@x.example", display_name: "Cy Çelik" },
  ],
  gmail_tokens: ["ann", "bob", "cy"].map((id) => ({ token: `ya29.${id}`, user_id: id })),
};

/** An environment whose replies are all checked against the discovery document. */
export async function openMail(stage: Stage, choice: EnvironmentChoice = { service: "gmail", seed: SMALL }) {
  const environment = await stage.environment({ clock: "2026-03-16T09:00:00Z", ...choice });
  const fetch = checkedFetch("gmail.v1", environment.fetch);

  function as(token: string) {
    /** A refusal comes back as its `error`, with the first reason. */
    async function call(method: string, path: string, body?: unknown): Promise<any> {
      const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
      const text = await (
        await fetch(ME + path, { method, headers, body: body === undefined ? undefined : JSON.stringify(body) })
      ).text();
      const reply = text ? JSON.parse(text) : undefined;
      return reply?.error ? { ...reply.error, reason: reply.error.errors[0].reason } : reply;
    }
    const get = (path: string, query: Record<string, string> = {}) =>
      call("GET", `${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams(query)}`);
    const post = (path: string, body?: unknown) => call("POST", path, body);
    const send = (message: string | Buffer, threadId?: string) =>
      post("/messages/send", { raw: encode(message), threadId });
    /** The whole messages that a search finds. */
    const search = async (q = ""): Promise<any[]> =>
      Promise.all(((await get("/messages", { q })).messages ?? []).map(({ id }: any) => get(`/messages/${id}`)));
    return { call, get, post, send, search };
  }
  return { environment, fetch, as, ...as("ya29.any"), bob: as("ya29.bob"), cy: as("ya29.cy") };
}
