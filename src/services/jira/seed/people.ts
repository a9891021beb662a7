import type { NameOf } from "../text/document.js";
import { uuidOf } from "./ids.js";
import type { Rows } from "./shorthand.js";

export interface Directory {
  /** The account id of whoever has this id, address or name. Anything else is given back, to be reported. */
  idOf<Given extends string | null | undefined>(given: Given): Given;
  readonly nameOf: NameOf;
}

export function completePeople(rows: Rows): Directory {
  const ids = new Map<string, string | undefined>();
  for (const user of rows.users) {
    user.name ??= user.email?.split("@")[0];
    user.account_id ??= `712020:${uuidOf((user.email ?? user.name ?? "").toLowerCase())}`;
    for (const alias of new Set([user.email, user.name])) {
      if (alias) ids.set(alias.toLowerCase(), ids.has(alias.toLowerCase()) ? undefined : user.account_id);
    }
  }
  const names = new Map(rows.users.map(({ account_id, name }) => [account_id, name]));
  const idOf = <Given extends string | null | undefined>(given: Given): Given =>
    !given || names.has(given) ? given : ((ids.get(given.toLowerCase()) ?? given) as Given);

  for (const group of rows.groups) {
    for (const account_id of group.members ?? []) rows.group_members.push({ group: group.name, account_id });
  }
  const groups = new Set(rows.groups.map(({ name }) => name));
  for (const { group } of rows.group_members) {
    if (group !== undefined && !groups.has(group)) rows.groups.push({ name: group });
    groups.add(group);
  }
  for (const group of rows.groups) group.id ??= uuidOf(`group ${group.name}`);
  for (const row of [...rows.group_members, ...rows.tokens]) row.account_id = idOf(row.account_id);
  return { idOf, nameOf: (id) => names.get(id) };
}
