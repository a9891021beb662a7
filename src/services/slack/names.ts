import type { Ids } from "../contract.js";

/** Slackbot has no row in `users`. */
export const SLACKBOT_ID = "USLACKBOT";

/** The stored name of the direct or group message among these people. */
export function directName(userIds: readonly string[]): string {
  return `${userIds.length > 2 ? "mpdm" : "dm"}-${userIds.toSorted().join("-")}`;
}

export function newId(ids: Ids, prefix: string): string {
  return `${prefix}0${ids.characters("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", 9)}`;
}

export function workspaceUrl(team: { domain: string }): string {
  return `https://${team.domain}.slack.com/`;
}

export function messageUrl(team: { domain: string }, message: { channel_id: string; message_id: string }): string {
  return `${workspaceUrl(team)}archives/${message.channel_id}/p${message.message_id.replace(".", "")}`;
}
