import { arg } from "../arguments.js";
import { fail } from "../errors.js";
import { isAmong } from "../../kit/lists.js";
import { method, type Methods } from "../method.js";
import type { Session } from "../session.js";
import { secondsOf, timeOfSeconds } from "../timestamps.js";
import { findUser, selectUsers, updateUser, type User } from "../users/select.js";
import { DAY, fromWallClock, wallMidnight } from "../../kit/zones.js";

const MAX_SNOOZE_MINUTES = 24 * 60;
const MAX_USERS = 50;
const ownSettings = { scopes: ["dnd:write"], tokens: ["user"] } as const;

const sinceMidnight = (clock: string) => (Number(clock.slice(0, 2)) * 60 + Number(clock.slice(3))) * 60_000;

/** The user's quiet hours that are under way or come next. */
function nextQuietHours(
  { dnd_start, dnd_end, dnd_ended_at, timezone }: User,
  now: number,
): { start: number; end: number } | undefined {
  if (dnd_start === null || dnd_end === null) return undefined;
  const cutShortAt = dnd_ended_at === null ? -Infinity : Date.parse(dnd_ended_at);
  return [-1, 0, 1]
    .map((days) => {
      const midnight = wallMidnight(timezone, now) + days * DAY;
      const end = midnight + sinceMidnight(dnd_end) + (dnd_end <= dnd_start ? DAY : 0);
      return { start: fromWallClock(timezone, midnight + sinceMidnight(dnd_start)), end: fromWallClock(timezone, end) };
    })
    .find(({ start, end }) => end > now && start > cutShortAt);
}

function isSnoozing(user: Pick<User, "snooze_until">, { now }: Session): boolean {
  return user.snooze_until !== null && user.snooze_until > now;
}

function schedule(user: User, session: Session): object {
  const now = session.context.now.getTime();
  const next = isSnoozing(user, session)
    ? { start: now, end: Date.parse(user.snooze_until!) }
    : nextQuietHours(user, now);
  // Slack gives 1 for both when there is nothing to come.
  const seconds = (time = 1000) => Math.floor(time / 1000);
  return {
    dnd_enabled: next !== undefined,
    next_dnd_start_ts: seconds(next?.start),
    next_dnd_end_ts: seconds(next?.end),
  };
}

function snooze(user: Pick<User, "snooze_until">, session: Session): object {
  if (!isSnoozing(user, session)) return { snooze_enabled: false };
  const snooze_endtime = secondsOf(user.snooze_until);
  return {
    snooze_enabled: true,
    snooze_endtime,
    snooze_remaining: snooze_endtime - secondsOf(session.now),
    snooze_is_indefinite: false,
  };
}

export const dnd: Methods = {
  "dnd.info": method({
    scopes: ["dnd:read"],
    arguments: { user: arg.text },
    async run(args, session) {
      const user = await findUser(session, args.user);
      return { ...schedule(user, session), ...(user.user_id === session.caller.user_id && snooze(user, session)) };
    },
  }),

  "dnd.teamInfo": method({
    scopes: ["dnd:read"],
    arguments: { users: arg.requiredList },
    async run({ users: ids }, session) {
      if (ids.length > MAX_USERS) fail("too_many_users");
      const users = await selectUsers(session, isAmong("user_id", ids));
      if (users.length === 0) fail("user_not_found");
      return { users: Object.fromEntries(users.map((user) => [user.user_id, schedule(user, session)])) };
    },
  }),

  "dnd.setSnooze": method({
    ...ownSettings,
    arguments: { num_minutes: arg.integer },
    async run({ num_minutes }, session) {
      if (num_minutes === undefined) fail("missing_duration");
      if (num_minutes <= 0) fail("snooze_failed");
      if (num_minutes > MAX_SNOOZE_MINUTES) fail("too_long");
      const changes = { snooze_until: timeOfSeconds(secondsOf(session.now) + num_minutes * 60) };
      await updateUser(session, session.caller.user_id, changes);
      return snooze(changes, session);
    },
  }),

  "dnd.endSnooze": method({
    ...ownSettings,
    async run(_, session) {
      const user = await findUser(session, undefined);
      if (!isSnoozing(user, session)) fail("snooze_not_active");
      await updateUser(session, user.user_id, { snooze_until: null });
      return { ...schedule({ ...user, snooze_until: null }, session), snooze_enabled: false };
    },
  }),

  "dnd.endDnd": method({
    ...ownSettings,
    async run(_, session) {
      const user = await findUser(session, undefined);
      const now = session.context.now.getTime();
      const isQuiet = (nextQuietHours(user, now)?.start ?? Infinity) <= now;
      if (isQuiet) await updateUser(session, user.user_id, { dnd_ended_at: session.now });
      if (isSnoozing(user, session)) await updateUser(session, user.user_id, { snooze_until: null });
      return {};
    },
  }),
};
