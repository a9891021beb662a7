import type { Stage, TestEnvironment } from "../../support/stage.js";
import { checkedFetch } from "../google/discovery.js";

export const BASE = "https://www.googleapis.com/calendar/v3";
export const [ANA, BO, CY, DEE] = ["ana", "bo", "cy", "dee"].map((name) => `${name}@ferry.example`) as [
  string,
  string,
  string,
  string,
];
export const GALLEY = "galley@rooms.ferry.example";
export const EVENTS = "/calendars/primary/events";

export const SEED = {
  _defaultUser: "ana",
  calendar_users: [
    { id: "ana", email: ANA, display_name: "Ana Lund", time_zone: "Europe/Oslo" },
    { id: "bo", email: BO, time_zone: "America/New_York", shares: "reader", groups: ["crew@ferry.example"] },
    { id: "cy", email: CY, time_zone: "Asia/Kolkata", groups: ["crew@ferry.example"], is_admin: true },
    { id: "dee", email: DEE, shares: "none" },
    { id: "eve", email: "eve@elsewhere.example", self: false },
  ],
  calendar_tokens: [
    ...["bo", "cy", "dee", "eve"].map((user_id) => ({ token: `ya29.${user_id}`, user_id })),
    { token: "ya29.reading", user_id: "ana", scopes: ["https://www.googleapis.com/auth/calendar.readonly"] },
  ],
  calendars: [
    {
      id: "trials",
      summary: "Sea trials",
      owner_id: "bo",
      shared_with: { [ANA]: "writer", "group:crew@ferry.example": "reader" },
    },
    {
      id: GALLEY,
      summary: "Galley",
      owner_id: "bo",
      auto_accept_invitations: true,
      shared_with: { "ferry.example": "reader" },
    },
  ],
  calendar_events: [
    { id: "secret", calendar_id: BO, summary: "Dentist", starts: "2026-03-17T09:00", visibility: "private" },
    { id: "open", calendar_id: BO, summary: "Engine check", starts: "2026-03-17T09:30", minutes: 90 },
    { id: "audit", calendar_id: CY, summary: "Audit", starts: "2026-03-17T14:30" },
  ],
};

export const oslo = (time: string) => ({ dateTime: `2026-${time}:00`, timeZone: "Europe/Oslo" });
export const at = (day: string, from: string, to: string) => ({
  start: oslo(`${day}T${from}`),
  end: oslo(`${day}T${to}`),
});

/** Each call gives the reply's JSON, with the status as `$status` and an error's reason as `$reason`. */
export function caller(environment: TestEnvironment, token = "ya29.any") {
  const fetch = checkedFetch("calendar.v3", environment.fetch);
  const send =
    (method: string) =>
    async (path: string, body?: unknown, headers = {}) => {
      const init = { method, body: body === undefined ? undefined : JSON.stringify(body) };
      const response = await fetch(BASE + path, { ...init, headers: { authorization: `Bearer ${token}`, ...headers } });
      const value = JSON.parse((await response.text()) || "{}");
      return Object.defineProperties(value, {
        $status: { value: response.status },
        $reason: { value: value.error?.errors[0].reason },
      });
    };
  const get = send("GET");
  async function all(path: string) {
    const items = [];
    for (let page = await get(path); ; page = await get(`${path}&pageToken=${page.nextPageToken}`)) {
      if (page.error) throw new Error(page.error.message);
      items.push(...page.items);
      if (!page.nextPageToken) return items;
    }
  }
  return { get, all, post: send("POST"), put: send("PUT"), patch: send("PATCH"), remove: send("DELETE") };
}

export async function office(stage: Stage, options = {}) {
  const environment = await stage.environment({
    service: "calendar",
    seed: SEED,
    clock: "2026-03-16T09:00:00Z",
    ...options,
  });
  const as = (name: string) => caller(environment, `ya29.${name}`);
  return { environment, ana: as("any"), bo: as("bo"), cy: as("cy"), dee: as("dee"), eve: as("eve") };
}

/** What a person would count as changed, as `+table`, `-table` and `table: columns`. */
export async function changesIn(environment: TestEnvironment) {
  const { inserts, updates, deletes } = (await environment.diff()) as any;
  const changed = ({ before, after, __bookkeeping__ = [] }: any) =>
    Object.keys(after).filter(
      (key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]) && !__bookkeeping__.includes(key),
    );
  return [
    ...inserts.filter((row: any) => !row.__bookkeeping__).map((row: any) => `+${row.__table__}`),
    ...deletes.filter((row: any) => !row.__bookkeeping__).map((row: any) => `-${row.__table__}`),
    ...updates
      .filter((one: any) => changed(one).length > 0)
      .map((one: any) => `${one.__table__}: ${changed(one).sort()}`),
  ].sort();
}
