// The closed lists of Google's API, which requests and seeds are both held to.

/** From least to most. */
export const ROLES = ["none", "freeBusyReader", "reader", "writerWithoutPrivateAccess", "writer", "owner"] as const;
export type Role = (typeof ROLES)[number];

export const SCOPE_TYPES = ["default", "user", "group", "domain"] as const;
export const STATUSES = ["confirmed", "tentative", "cancelled"] as const;
export const RESPONSES = ["needsAction", "accepted", "tentative", "declined"] as const;
export const VISIBILITIES = ["default", "public", "private", "confidential"] as const;
export const TRANSPARENCIES = ["opaque", "transparent"] as const;
export const EVENT_TYPES = ["default", "birthday", "focusTime", "fromGmail", "outOfOffice", "workingLocation"] as const;

export const isAtLeast = (role: string, least: Role): boolean => ROLES.indexOf(role as Role) >= ROLES.indexOf(least);

export const isAddress = (text: string): boolean =>
  text.length <= 254 && /^[^\s@<>,;:"]+@[^\s@<>,;:".]+(\.[^\s@<>,;:".]+)+$/.test(text);

export const domainOf = (address: string): string => address.slice(address.lastIndexOf("@") + 1);
