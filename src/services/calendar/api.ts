import { googleApi } from "../google/api.js";
import type { RestOperation } from "../kit/rest/operation.js";
import { rangeTooLong } from "./errors.js";
import { acl } from "./operations/acl.js";
import { calendarList } from "./operations/calendar-list.js";
import { calendars } from "./operations/calendars.js";
import { channels } from "./operations/channels.js";
import { eventLists } from "./operations/event-lists.js";
import { events } from "./operations/events.js";
import { freeBusy } from "./operations/free-busy.js";
import { settings } from "./operations/settings.js";
import { Budget, TooMuchWork } from "./recurrence/expand.js";
import type { Context, Session } from "./session.js";
import type { CalendarTables, User } from "./tables.js";

const budgets = new WeakMap<Context, Budget>();

const withinBudget = (operation: RestOperation<Session>): RestOperation<Session> => ({
  ...operation,
  run: (input, session) =>
    operation.run(input, session).catch((error: unknown) => {
      throw error instanceof TooMuchWork ? rangeTooLong() : error;
    }),
});

export const api = googleApi<CalendarTables, Session, User>({
  name: "calendar",
  namesStatus: false,
  operations: [...acl, ...calendarList, ...calendars, ...channels, ...eventLists, ...events, freeBusy, ...settings].map(
    withinBudget,
  ),
  accounts: { users: "calendar_users", tokens: "calendar_tokens" },
  batchLimit: 1000,
  open({ user }, context) {
    const budget = budgets.get(context) ?? new Budget();
    budgets.set(context, budget);
    return { context, db: context.db, now: context.now.toISOString(), user, budget, revisions: new Map() };
  },
});
