import type { ServiceEvents } from "../../events.js";
import type { CalendarTables } from "../tables.js";
import type { Notice } from "./derive.js";

const printable = (text: string): string =>
  text.replace(/[^ -~]/g, (character) => encodeURIComponent(character.toWellFormed()));

/** Push notifications: a POST with no body, whose headers say which resource has changed. */
export const notifications: ServiceEvents<CalendarTables> = {
  names: ["events", "calendarList"],
  secretVariable: "GOOGLE_CHANNEL_TOKEN",
  timeLimitSeconds: 10,
  retrySeconds: [1, 2, 4, 8, 16],
  webhooks: {
    table: "calendar_channels",
    operations: ["events.watch", "acl.watch", "calendarList.watch", "settings.watch"],
  },
  derive: async (write, audience, context) => (await import("./derive.js")).derive(write, audience, context),
  post({ listenerId, payload }, { secret }) {
    const { channelId = listenerId, expiration, resourceId, resourceUri, state, number } = payload as Notice;
    const headers = {
      "user-agent": "APIs-Google; (+https://developers.google.com/webmasters/APIs-Google.html)",
      "x-goog-channel-id": printable(channelId),
      ...(secret && { "x-goog-channel-token": printable(secret) }),
      ...(expiration && { "x-goog-channel-expiration": expiration }),
      "x-goog-resource-id": printable(resourceId),
      "x-goog-resource-uri": resourceUri,
      "x-goog-resource-state": state,
      "x-goog-message-number": String(number),
    };
    return { headers, body: "" };
  },
  isAccepted: (status) => [102, 200, 201, 202, 204].includes(status),
};
