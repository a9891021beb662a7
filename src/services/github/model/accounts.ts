// Users, organisations and teams.
import { sql } from "kysely";
import { forbidden, found } from "../errors.js";
import { sameName } from "../ids.js";
import type { Session } from "../session.js";
import type { Stored } from "../tables/index.js";
import { allUsers } from "./git-data.js";

export type Team = Stored<"teams">;
export type Organization = Stored<"organizations">;

export async function findUser(session: Session, login: string): Promise<Stored<"users"> | undefined> {
  if (sameName(login, session.login)) return session.viewer;
  const byLogin = session.remember(
    "users by login",
    async () => new Map((await allUsers(session)).map((user) => [user.login.toLowerCase(), user])),
  );
  return (await byLogin).get(login.toLowerCase());
}

export function findOrganization(session: Session, login: string): Promise<Organization | undefined> {
  const query = session.db
    .selectFrom("organizations")
    .selectAll()
    .where(sql`lower(login)`, "=", login.toLowerCase());
  return session.remember(`organization ${login}`, () => query.executeTakeFirst());
}

export function membersOf(session: Session, org: string): Promise<Stored<"memberships">[]> {
  return session.remember(`members ${org}`, () =>
    session.db.selectFrom("memberships").selectAll().where("org", "=", org).orderBy("user").execute(),
  );
}

export async function roleIn(session: Session, org: string, login = session.login): Promise<string | undefined> {
  return (await membersOf(session, org)).find(({ user }) => user === login)?.role;
}

export async function requireOwner(session: Session, org: string): Promise<void> {
  session.requireScope(["admin:org", "write:org"]);
  if ((await roleIn(session, org)) !== "admin") throw forbidden("You must be an admin of the organization to do that.");
}

export function organizationsOf(session: Session, login: string): Promise<Organization[]> {
  const own = session.db.selectFrom("memberships").select("org").where("user", "=", login);
  return session.db.selectFrom("organizations").selectAll().where("login", "in", own).orderBy("login").execute();
}

export type TeamWithMembers = Team & { readonly members: Stored<"team_members">[] };

/** All of them, secret ones too. */
export function teamsOf(session: Session, org: string): Promise<TeamWithMembers[]> {
  return session.remember(`teams ${org}`, async () => {
    const [teams, members] = await Promise.all([
      session.db.selectFrom("teams").selectAll().where("org", "=", org).orderBy("slug").execute(),
      session.db.selectFrom("team_members").selectAll().where("org", "=", org).orderBy("user").execute(),
    ]);
    return teams.map((team) => ({ ...team, members: members.filter((member) => member.team === team.slug) }));
  });
}

export const isIn = ({ members }: TeamWithMembers, login: string): boolean =>
  members.some(({ user }) => user === login);

export async function visibleTeams(session: Session, org: string): Promise<TeamWithMembers[]> {
  const role = await roleIn(session, org);
  const teams = role ? await teamsOf(session, org) : [];
  return teams.filter((team) => team.privacy !== "secret" || role === "admin" || isIn(team, session.login));
}

export async function openTeam(session: Session, org: string, slug: string): Promise<TeamWithMembers> {
  const { login } = found(await findOrganization(session, org));
  return found((await visibleTeams(session, login)).find((team) => sameName(team.slug, slug)));
}

/** The logins in some of an organisation's teams. */
export async function peopleIn(session: Session, org: string, slugs: readonly string[]): Promise<string[]> {
  const teams = slugs.length > 0 ? await teamsOf(session, org) : [];
  return teams.filter(({ slug }) => slugs.includes(slug)).flatMap(({ members }) => members.map(({ user }) => user));
}
