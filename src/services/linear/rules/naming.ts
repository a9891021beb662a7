// The names and addresses that Linear derives from what people type.

export const PRIORITY_LABELS = ["No priority", "Urgent", "High", "Medium", "Low"] as const;

export function priorityLabel(priority: number): string {
  return PRIORITY_LABELS[priority] ?? PRIORITY_LABELS[0];
}

const words = (text: string): string[] =>
  text
    .normalize("NFKD")
    .replace(/[\p{M}'’]/gu, "")
    .match(/[a-z0-9]+/gi) ?? [];

export function slug(text: string): string {
  return words(text).join("-").toLowerCase().slice(0, 60).replace(/-$/, "");
}

export function initials(name: string): string {
  const parts = name
    .trim()
    .split(/\s+/u)
    .map((part) => [...part]);
  const letters = parts.length > 1 ? [parts[0]?.[0], parts.at(-1)?.[0]] : (parts[0]?.slice(0, 2) ?? []);
  return letters.join("").toUpperCase();
}

/** A key for a team of this name that is not among `taken`. */
export function teamKey(name: string, taken: readonly (string | undefined)[]): string {
  const base = words(name).join("").slice(0, 3).toUpperCase() || "TEA";
  let key = base;
  for (let suffix = 2; taken.includes(key); suffix++) key = `${base}${suffix}`;
  return key;
}

/** The team key and number in an identifier such as `ENG-12`, which may be in any case. */
export function parseIdentifier(text: string): { key: string; number: number } | undefined {
  const [, key, number] = /^([a-z0-9]+)-(\d{1,9})$/i.exec(text) ?? [];
  return key === undefined ? undefined : { key: key.toUpperCase(), number: Number(number) };
}

const join = (separator: string, ...parts: string[]): string => parts.filter(Boolean).join(separator);

export function workspaceUrl(urlKey: string): string {
  return `https://linear.app/${urlKey}`;
}

export function issueLinks(urlKey: string, identifier: string, title: string): { url: string; branchName: string } {
  return {
    url: join("/", workspaceUrl(urlKey), "issue", identifier, slug(title)),
    branchName: join("-", identifier.toLowerCase(), slug(title)),
  };
}

export function profileUrl(urlKey: string, displayName: string): string {
  return `${workspaceUrl(urlKey)}/profiles/${encodeURIComponent(displayName)}`;
}

export type PageKind = "project" | "initiative" | "document";

export function pageUrl(urlKey: string, kind: PageKind, name: string, slugId: string): string {
  return `${workspaceUrl(urlKey)}/${kind}/${join("-", slug(name), slugId)}`;
}

export function updateUrl(parentUrl: string, kind: PageKind, id: string): string {
  return `${parentUrl}/updates#${kind}-update-${id.slice(0, 8)}`;
}

export function commentUrl(parentUrl: string, id: string): string {
  return `${parentUrl.replace(/#.*/, "")}#comment-${id.slice(0, 8)}`;
}
