import type { EventRow } from "../tables.js";

export const MEET = { type: "hangoutsMeet" };

export type ConferenceColumns = Pick<EventRow, "conference_data" | "hangout_link">;

/** A Meet call whose code is made of ten `letters`. */
export function meeting(letters: string, requestId: string): ConferenceColumns {
  const code = letters.replace(/^(...)(....)/, "$1-$2-");
  const uri = `https://meet.google.com/${code}`;
  const conference_data = {
    createRequest: { requestId, conferenceSolutionKey: MEET, status: { statusCode: "success" } },
    entryPoints: [{ entryPointType: "video", uri, label: `meet.google.com/${code}` }],
    conferenceSolution: { key: MEET, name: "Google Meet" },
    conferenceId: code,
  };
  return { conference_data, hangout_link: uri };
}
