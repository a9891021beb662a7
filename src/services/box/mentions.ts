/** `@[id:name]` in a comment's `tagged_message`. */
export const MENTION = /@\[([^\]:[]{1,255}):([^\][]{0,255})\]/g;

export const withoutTags = (tagged: string): string => tagged.replace(MENTION, "@$2");
