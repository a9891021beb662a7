// The address of a thing that has a page of its own.
import { pageUrl, type PageKind } from "../../rules/naming.js";
import type { Session } from "../../session.js";

export function newSlugId({ context }: Session): string {
  return context.ids.characters("0123456789abcdef", 12);
}

export function newPage(session: Session, kind: PageKind, name = ""): { slugId: string; url: string } {
  const slugId = newSlugId(session);
  return { slugId, url: pageUrl(session.viewer.urlKey, kind, name, slugId) };
}

/** What giving a page this name changes. */
export function renamedPage(
  { viewer }: Session,
  kind: PageKind,
  { slugId }: { slugId: string },
  name: string | undefined,
): { url?: string } {
  return name === undefined ? {} : { url: pageUrl(viewer.urlKey, kind, name, slugId) };
}
