import type { Quota } from "../contract.js";

/** Calls a minute, for the methods outside Slack's tier 3. */
const PER_MINUTE: readonly (readonly [RegExp, number])[] = [
  [/^(chat\.postMessage|incoming_webhook)$/, 60],
  [/^(auth\.test|chat\.getPermalink)$/, 300],
  [/^(api\.test|chat\.postEphemeral|conversations\.members|users\.(info|profile\.get|identity))$/, 100],
  [/^files\.(info|getUploadURLExternal|completeUploadExternal)$/, 100],
  [/^conversations\.(list|create|rename|archive|unarchive|close|setTopic|setPurpose)$/, 20],
  [/^(search|pins|reminders|usergroups)\./, 20],
  [/^(users\.(list|setPresence)|emoji\.list|reactions\.(list|remove)|bookmarks\.(add|edit|remove))$/, 20],
  [/^(dnd\.(setSnooze|endSnooze|endDnd)|auth\.teams\.list|team\.billableInfo)$/, 20],
];
const TIER_3 = 50;

export function quotas(operation: string): readonly Quota[] {
  if (operation === "file_upload" || operation === "file_download") return [];
  const limit = PER_MINUTE.find(([pattern]) => pattern.test(operation))?.[1] ?? TIER_3;
  return [{ bucket: operation, limit, windowSeconds: 60 }];
}
