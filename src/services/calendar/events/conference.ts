import { isObject, type JsonObject } from "../../kit/bodies.js";
import { fail, invalid } from "../errors.js";
import type { Session } from "../session.js";
import type { EventRow } from "../tables.js";
import { type ConferenceColumns, MEET, meeting } from "./meeting.js";

const requestIdOf = (data: JsonObject | null): unknown => isObject(data?.createRequest) && data.createRequest.requestId;

/** A request with a new id makes a Meet call. Other data is kept as it was sent. */
export function conferenceColumns(
  { context }: Session,
  sent: JsonObject | null,
  present: EventRow,
): Partial<ConferenceColumns> {
  if (!sent) return { conference_data: null, hangout_link: null };
  const requestId = requestIdOf(sent);
  if (requestId && requestId === requestIdOf(present.conference_data)) return {};
  if (isObject(sent.createRequest) && (present.conference_data || !sent.entryPoints)) {
    const { conferenceSolutionKey: key } = sent.createRequest;
    if (typeof requestId !== "string" || !requestId)
      fail(invalid("Invalid conference data: the request has no requestId."));
    if (isObject(key) && key.type !== MEET.type) fail(invalid("Invalid conference type value."));
    return meeting(context.ids.characters("abcdefghijkmnopqrstuvwxyz", 10), requestId);
  }
  if (!sent.conferenceSolution || !Array.isArray(sent.entryPoints)) fail(invalid("Invalid conference data."));
  const uris = sent.entryPoints.map((point) => String((point as JsonObject | null)?.uri));
  return {
    conference_data: sent,
    hangout_link: uris.find((uri) => uri.startsWith("https://meet.google.com/")) ?? null,
  };
}
