import { z } from "zod";
import type { Json } from "../../../store/tables.js";
import { isObject } from "../../kit/bodies.js";
import { notImplemented } from "../../kit/errors.js";
import { parameter } from "../../kit/rest/operation.js";
import { fail, failField } from "../errors.js";
import { anyJson } from "../fields/apply.js";
import { propertyOf } from "../fields/values.js";
import { visibleFilters, type Filter } from "../filters.js";
import { prepareSearch } from "../jql/search.js";
import { contains, ordered, paging } from "../paging.js";
import { renderProject, userOf, type Shown } from "../render.js";
import { hashOf } from "../seed/ids.js";
import { findProject, nextId, requireProject, type Session } from "../session.js";
import { byName, sameName } from "../vocabulary.js";
import { requireGroup } from "./groups.js";
import { given, name, platform, prose, truth, valuesPage } from "./operation.js";
import { requireUser } from "./users.js";

const ignores = ["expand"];
const details = z.object({
  name: name.nullish(),
  description: prose.nullish(),
  jql: z.string().nullish(),
  favourite: truth.nullish(),
  sharePermissions: z.array(anyJson).max(100).nullish(),
});

const shareId = (filter: Filter, share: string): number => hashOf(`${filter.id} ${share}`) % 1_000_000;

function renderShares(session: Session, filter: Filter): Shown[] {
  return filter.shared_with.map((share) => {
    const [, type = "loggedin", value = ""] = /^(\w+):(.*)$/s.exec(share) ?? [];
    const project = type === "project" ? findProject(session, value) : undefined;
    const whom = {
      project: project && renderProject(session, project),
      group: { name: value },
      user: userOf(session, value),
    }[type];
    return { id: shareId(filter, share), type, ...(whom && { [type]: whom }) };
  });
}

function renderFilter(session: Session, filter: Filter): Shown {
  return {
    self: `${session.api}/filter/${filter.id}`,
    id: filter.id,
    name: filter.name,
    description: filter.description ?? undefined,
    owner: userOf(session, filter.owner_id),
    jql: filter.jql,
    viewUrl: `${session.web}/issues/?filter=${filter.id}`,
    searchUrl: `${session.api}/search/jql?${new URLSearchParams({ jql: filter.jql })}`,
    favourite: filter.favourite_of.includes(session.user.account_id),
    favouritedCount: filter.favourite_of.length,
    sharePermissions: renderShares(session, filter),
    editPermissions: [],
  };
}

async function allFilters(session: Session): Promise<Filter[]> {
  const filters = await visibleFilters(session);
  await session.people.load(
    filters.flatMap(({ owner_id, shared_with }) => [
      owner_id,
      ...shared_with.map((share) => /^user:(.*)/.exec(share)?.[1]),
    ]),
  );
  return filters.sort(byName);
}

export async function requireFilter(session: Session, id: string): Promise<Filter> {
  const filter = (await allFilters(session)).find((one) => one.id === id);
  return (
    filter ??
    fail(
      400,
      "The selected filter is not available to you, perhaps it has been deleted or had its permissions changed.",
      "not_found",
    )
  );
}

async function ownFilter(session: Session, id: string): Promise<Filter> {
  const filter = await requireFilter(session, id);
  return filter.owner_id === session.user.account_id
    ? filter
    : fail(400, "You may only create, modify or delete filters that you own.", "forbidden");
}

/** A filter nests the project, group or user that it is shared with, and the route for shares gives their ids flat. */
async function readShare(session: Session, share: Json): Promise<string> {
  const type = propertyOf(share, "type") ?? "";
  const read = (flat: string, nested: string): string | undefined =>
    propertyOf(share, flat) ?? propertyOf(isObject(share) ? share[type] : null, nested);
  if (type === "authenticated" || type === "loggedin") return "authenticated";
  if (type === "global" || type === "projectRole" || read("projectRoleId", "role"))
    throw notImplemented("sharing a filter with the public or with a role");
  if (type === "project")
    return `project:${requireProject(session, read("projectId", "id") ?? read("projectKey", "key") ?? "").key}`;
  if (type === "group")
    return `group:${(await requireGroup(session, { groupname: read("groupname", "name"), groupId: read("groupId", "groupId") })).name}`;
  if (type === "user") return `user:${(await requireUser(session, read("accountId", "accountId"))).account_id}`;
  return failField("shares", "The type of the share permission is not valid.");
}

const favoured = ({ user }: Session, { favourite_of }: Filter, isFavourite: boolean): string[] =>
  isFavourite ? [...new Set([...favourite_of, user.account_id])] : favourite_of.filter((id) => id !== user.account_id);

async function withDetails(session: Session, before: Filter, body: z.output<typeof details>): Promise<Filter> {
  const filter = {
    ...before,
    ...given({ name: body.name ?? undefined, description: body.description, jql: body.jql ?? undefined }),
  };
  if (filter.name === "") failField("filterName", "You must specify a name to save this filter as.");
  const isTwin = (other: Filter): boolean =>
    other.id !== filter.id && other.owner_id === filter.owner_id && sameName(other.name, filter.name);
  if ((await visibleFilters(session)).some(isTwin)) failField("filterName", "Filter with same name already exists.");
  await prepareSearch(session, [filter.jql]);
  if (typeof body.favourite === "boolean") filter.favourite_of = favoured(session, filter, body.favourite);
  if (!body.sharePermissions) return filter;
  const shares = new Set<string>();
  for (const share of body.sharePermissions) shares.add(await readShare(session, share));
  return { ...filter, shared_with: [...shares] };
}

async function save({ db }: Session, filter: Filter): Promise<Filter> {
  await db.updateTable("filters").set(filter).where("id", "=", filter.id).execute();
  return filter;
}

const favourite = (name: string, method: "PUT" | "DELETE"): ReturnType<typeof platform> =>
  platform({
    name,
    route: `${method} /filter/{id}/favourite`,
    ignores,
    async run({ params }, session) {
      const filter = await requireFilter(session, params.id);
      return renderFilter(
        session,
        await save(session, { ...filter, favourite_of: favoured(session, filter, method === "PUT") }),
      );
    },
  });

export const filterOperations = [
  platform({
    name: "filters.createFilter",
    route: "POST /filter",
    body: details,
    ignores,
    async run({ body }, session) {
      const blank = {
        name: "",
        description: null,
        jql: "",
        owner_id: session.user.account_id,
        shared_with: [],
        favourite_of: [],
      };
      const filter = await withDetails(session, { id: await nextId(session), ...blank }, body);
      await session.db.insertInto("filters").values(filter).execute();
      return renderFilter(session, filter);
    },
  }),
  platform({
    name: "filters.getFilter",
    route: "GET /filter/{id}",
    ignores,
    run: async ({ params }, session) => renderFilter(session, await requireFilter(session, params.id)),
  }),
  platform({
    name: "filters.updateFilter",
    route: "PUT /filter/{id}",
    body: details,
    ignores,
    gaps: ["editPermissions"],
    run: async ({ params, body }, session) =>
      renderFilter(session, await save(session, await withDetails(session, await ownFilter(session, params.id), body))),
  }),
  platform({
    name: "filters.deleteFilter",
    route: "DELETE /filter/{id}",
    async run({ params }, session) {
      const { id } = await ownFilter(session, params.id);
      if (await session.db.selectFrom("boards").select("id").where("filter_id", "=", id).executeTakeFirst()) {
        throw notImplemented("deleting the filter of a board");
      }
      await session.db.deleteFrom("filters").where("id", "=", id).execute();
    },
  }),
  platform({
    name: "filters.getFavouriteFilters",
    route: "GET /filter/favourite",
    ignores,
    run: async (_, session) =>
      (await allFilters(session)).map((filter) => renderFilter(session, filter)).filter((shown) => shown.favourite),
  }),
  platform({
    name: "filters.getMyFilters",
    route: "GET /filter/my",
    query: { includeFavourites: parameter.flag },
    ignores,
    async run({ query }, session) {
      const me = session.user.account_id;
      const mine = (await allFilters(session)).filter(
        (one) => one.owner_id === me || (query.includeFavourites && one.favourite_of.includes(me)),
      );
      return mine.map((filter) => renderFilter(session, filter));
    },
  }),
  platform({
    name: "filters.getFiltersPaginated",
    route: "GET /filter/search",
    query: {
      ...paging,
      filterName: parameter.text,
      accountId: parameter.text,
      id: parameter.commaList,
      orderBy: parameter.text,
    },
    ignores: [...ignores, "isSubstringMatch"],
    async run(call, session) {
      const { filterName, accountId, id, orderBy } = call.query;
      const found = (await allFilters(session)).filter(
        (one) =>
          contains(one.name, filterName) &&
          (!accountId || one.owner_id === accountId) &&
          (id.length === 0 || id.includes(one.id)),
      );
      const sorted = ordered(found, orderBy, {
        name: (one) => one.name.toLowerCase(),
        id: (one) => Number(one.id),
        description: (one) => one.description ?? "",
        owner: (one) => one.owner_id,
        favourite_count: (one) => one.favourite_of.length,
      });
      return valuesPage(call, sorted, (filter) => renderFilter(session, filter));
    },
  }),
  favourite("filters.setFavouriteForFilter", "PUT"),
  favourite("filters.deleteFavouriteForFilter", "DELETE"),
  platform({
    name: "filterSharing.getSharePermissions",
    route: "GET /filter/{id}/permission",
    run: async ({ params }, session) => renderShares(session, await requireFilter(session, params.id)),
  }),
  platform({
    name: "filterSharing.addSharePermission",
    route: "POST /filter/{id}/permission",
    body: anyJson,
    status: 201,
    async run({ params, body }, session) {
      const filter = await ownFilter(session, params.id);
      const shared_with = [...new Set([...filter.shared_with, await readShare(session, body)])];
      return renderShares(session, await save(session, { ...filter, shared_with }));
    },
  }),
  platform({
    name: "filterSharing.deleteSharePermission",
    route: "DELETE /filter/{id}/permission/{permissionId}",
    async run({ params }, session) {
      const filter = await ownFilter(session, params.id);
      const shared_with = filter.shared_with.filter((share) => String(shareId(filter, share)) !== params.permissionId);
      if (shared_with.length === filter.shared_with.length) fail(404, "The share permission does not exist.");
      await save(session, { ...filter, shared_with });
    },
  }),
];
