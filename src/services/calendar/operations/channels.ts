import { z } from "zod";
import { googleError } from "../../google/errors.js";
import { DAY } from "../../kit/zones.js";
import { openCalendar } from "../access.js";
import { fail, invalid, notFound, overLimit, required } from "../errors.js";
import { resourceIdOf } from "../ids.js";
import { field, operation, tidy } from "../input.js";
import { aclOf, CALENDAR_LIST, eventsOf, settingsOf, urlOf } from "../notifications/resources.js";
import type { Session } from "../session.js";
import { listQuery as ofAcl } from "./acl.js";
import { listQuery as ofCalendarList } from "./calendar-list.js";
import { listQuery as ofEvents } from "./event-lists.js";
import { listQuery as ofSettings } from "./settings.js";

const USUAL_LIFE = 7 * DAY;
const LONGEST_LIFE = 30 * DAY;
const MOST_CHANNELS = 1000;

const channelBody = z.object({
  id: field.text,
  type: field.text,
  address: field.text,
  token: z.string().max(256).nullish(),
  expiration: field.whole(0, Number.MAX_SAFE_INTEGER),
  params: field.textMap,
  payload: field.flag,
  resourceId: field.text,
});
const READ_ONLY = ["kind", "resourceUri"];

const pushError = (reason: string, message: string): Error => googleError(400, reason, message);

/** Google wants HTTPS. Plain HTTP is let through to this machine, where a test's receiver has no certificate. */
function checkAddress(address: string): string {
  const url = URL.parse(address) ?? fail(invalid("Invalid channel address."));
  const isLocal = url.protocol === "http:" && /^(localhost|127\.[\d.]+|\[::1\])$/.test(url.hostname);
  if (url.protocol === "https:" || isLocal) return address;
  throw pushError("push.webhookUrlNotHttps", `WebHook callback must be HTTPS: ${address}`);
}

async function openChannel(session: Session, resource: string, body: z.output<typeof channelBody>): Promise<object> {
  const { db, user, context } = session;
  const id = body.id || fail(required("Missing channel id."));
  if (!/^[\w+/=-]{1,64}$/.test(id)) throw pushError("channelIdInvalid", "Channel id must match [A-Za-z0-9\\-_\\+/=]+");
  if (!/^web_?hook$/.test(body.type ?? "")) throw pushError("push.channelTypeNotSupported", "Unknown channel type.");
  const address = checkAddress(body.address || fail(required("Missing channel address.")));
  const now = context.now.getTime();
  const ttl = body.params?.ttl;
  if (ttl && !/^\d{1,15}$/.test(ttl)) fail(invalid("Invalid ttl value."));
  const asked = Math.min(body.expiration || Infinity, ttl ? now + Number(ttl) * 1000 : Infinity);
  const expiration = asked === Infinity ? now + USUAL_LIFE : Math.min(asked, now + LONGEST_LIFE);
  if (expiration <= now)
    throw pushError("pushInvalidTtl", `Invalid ttl value for channel ${Math.floor((expiration - now) / 1000)}`);
  const others = await db.selectFrom("calendar_channels").select("id").execute();
  if (others.some((other) => other.id === id)) throw pushError("channelIdNotUnique", `Channel id ${id} not unique`);
  if (others.length >= MOST_CHANNELS) fail(overLimit());
  const channel = {
    id,
    user_id: user.id,
    resource_id: resourceIdOf(resource, user.id),
    resource_uri: resource,
    address,
    token: body.token || null,
    expiration,
    params: tidy(body.params) as Record<string, string> | null,
    payload: body.payload ?? false,
    created_at: session.now,
  };
  await db.insertInto("calendar_channels").values(channel).execute();
  return {
    kind: "api#channel",
    id,
    resourceId: channel.resource_id,
    resourceUri: urlOf(resource),
    token: channel.token ?? undefined,
    expiration: String(expiration),
  };
}

/** A watch takes its list's parameters, and they do not narrow what it is told. */
const watching = (list: object): { body: typeof channelBody; ignores: string[] } => ({
  body: channelBody,
  ignores: [...READ_ONLY, ...Object.keys(list), "alwaysIncludeEmail", "showHiddenInvitations"],
});

export const channels = [
  operation({
    name: "events.watch",
    route: "POST /calendar/v3/calendars/{calendarId}/events/watch",
    ...watching(ofEvents),
    differences: "`eventTypes` does not narrow it",
    run: async ({ params, body }, session) =>
      openChannel(session, eventsOf((await openCalendar(session, params.calendarId)).id), body),
  }),

  operation({
    name: "acl.watch",
    route: "POST /calendar/v3/calendars/{calendarId}/acl/watch",
    ...watching(ofAcl),
    run: async ({ params, body }, session) =>
      openChannel(session, aclOf((await openCalendar(session, params.calendarId, "writer")).id), body),
  }),

  operation({
    name: "calendarList.watch",
    route: "POST /calendar/v3/users/me/calendarList/watch",
    ...watching(ofCalendarList),
    run: ({ body }, session) => openChannel(session, CALENDAR_LIST, body),
  }),

  operation({
    name: "settings.watch",
    route: "POST /calendar/v3/users/me/settings/watch",
    ...watching(ofSettings),
    run: ({ body }, session) => openChannel(session, settingsOf(session.user.id), body),
  }),

  operation({
    name: "channels.stop",
    route: "POST /calendar/v3/channels/stop",
    body: channelBody,
    ignores: READ_ONLY,
    async run({ body: { id, resourceId } }, { db, user }) {
      if (!id || !resourceId) fail(required("Missing channel id or resource id."));
      const stopped = await db
        .deleteFrom("calendar_channels")
        .where("id", "=", id)
        .where("resource_id", "=", resourceId)
        .where("user_id", "=", user.id)
        .returning("id")
        .execute();
      if (stopped.length === 0) fail(notFound(`Channel '${id}' not found`));
    },
  }),
];
