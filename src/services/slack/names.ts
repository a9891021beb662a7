/** Slackbot has no row in `users`. */
export const SLACKBOT_ID = "USLACKBOT";

/** The stored name of the direct or group message among these people. */
export function directName(userIds: readonly string[]): string {
  return `${userIds.length > 2 ? "mpdm" : "dm"}-${userIds.toSorted().join("-")}`;
}
