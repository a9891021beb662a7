import type { Quota, WireRequest } from "../contract.js";

/** Calls a minute, for the methods outside Slack's tier 3. */
const PER_MINUTE: readonly (readonly [RegExp, number])[] = [
  [/^(chat\.postMessage|incoming_webhook)$/, 60],
  [/^(auth\.test|chat\.getPermalink)$/, 300],
  [/^(api\.test|chat\.postEphemeral|conversations\.members|users\.(info|profile\.get|identity))$/, 100],
  [/^(views\.\w+|chat\.appendStream|oauth\.v2\..*|assistant\.threads\.\w+|response_url)$/, 100],
  [/^files\.(info|getUploadURLExternal|completeUploadExternal)$/, 100],
  [/^conversations\.(list|create|rename|archive|unarchive|close|setTopic|setPurpose)$/, 20],
  [/^(search|pins|reminders|usergroups)\./, 20],
  [/^(users\.(list|setPresence)|emoji\.list|reactions\.(list|remove)|bookmarks\.(add|edit|remove))$/, 20],
  [/^(dnd\.(setSnooze|endSnooze|endDnd)|auth\.teams\.list|team\.billableInfo)$/, 20],
];
const TIER_3 = 50;

/** Where a post is going, as the request names it. */
function destinationOf({ url, body }: WireRequest): string {
  if (!url.pathname.startsWith("/api/")) return url.pathname;
  const named = /(?:^|&)channel=([^&]*)|"channel"\s*:\s*"([^"]*)|name="channel"\r\n\r\n(.*)/.exec(body.toString());
  const given = named?.slice(1).find(Boolean) ?? url.searchParams.get("channel") ?? "";
  return given
    .replace(/^(#|%23)/, "")
    .replace(/[^\w.-]/g, "")
    .slice(0, 80);
}

export function quotas(operation: string, request?: WireRequest): readonly Quota[] {
  if (operation === "file_upload" || operation === "file_download") return [];
  const limit = PER_MINUTE.find(([pattern]) => pattern.test(operation))?.[1] ?? TIER_3;
  const isPost = operation === "chat.postMessage" || operation === "incoming_webhook";
  return [
    { bucket: isPost && request ? `${operation} ${destinationOf(request)}` : operation, limit, windowSeconds: 60 },
  ];
}
