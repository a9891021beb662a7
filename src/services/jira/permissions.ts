// Who may do what follows from a project's access level and its two roles, in place of permission schemes.
import { fail } from "./errors.js";
import type { Project, User } from "./tables.js";

export interface Member {
  readonly user: User;
  readonly groups: readonly string[];
}

export type Right = "browse" | "work" | "administer";

export const ROLES = [
  { id: 10002, name: "Administrators", right: "administer", column: "admins" },
  { id: 10003, name: "Members", right: "work", column: "members" },
] as const;

/** Jira's project permissions, by the right that gives them. */
export const PERMISSIONS: Readonly<Record<Right, readonly string[]>> = {
  browse: [
    ...["BROWSE_PROJECTS", "ADD_COMMENTS", "EDIT_OWN_COMMENTS", "DELETE_OWN_COMMENTS", "CREATE_ATTACHMENTS"],
    ...["DELETE_OWN_ATTACHMENTS", "VIEW_VOTERS_AND_WATCHERS", "VIEW_READONLY_WORKFLOW", "VIEW_DEV_TOOLS"],
  ],
  work: [
    ...["CREATE_ISSUES", "EDIT_ISSUES", "DELETE_ISSUES", "ASSIGN_ISSUES", "ASSIGNABLE_USER", "TRANSITION_ISSUES"],
    ...["RESOLVE_ISSUES", "CLOSE_ISSUES", "LINK_ISSUES", "MOVE_ISSUES", "SCHEDULE_ISSUES", "MODIFY_REPORTER"],
    ...["WORK_ON_ISSUES", "EDIT_OWN_WORKLOGS", "DELETE_OWN_WORKLOGS", "MANAGE_WATCHERS", "MANAGE_SPRINTS_PERMISSION"],
  ],
  administer: [
    ...["ADMINISTER_PROJECTS", "EDIT_ALL_COMMENTS", "DELETE_ALL_COMMENTS", "DELETE_ALL_ATTACHMENTS"],
    ...["EDIT_ALL_WORKLOGS", "DELETE_ALL_WORKLOGS", "SET_ISSUE_SECURITY"],
  ],
};

/** `holders` are account ids and names of groups. */
export const isOneOf = ({ user, groups }: Member, holders: readonly string[]): boolean =>
  holders.some((holder) => holder === user.account_id || groups.includes(holder));

/** A site's administrator administers only the projects that they may work in. */
export function may(member: Member, right: Right, project: Project): boolean {
  if (project.is_archived) return false;
  if (isOneOf(member, [project.lead_id, ...project.admins])) return true;
  const works = project.access === "open" || isOneOf(member, project.members);
  if (right === "browse") return works || project.access === "limited";
  return works && (right === "work" || member.user.is_admin);
}

/** The values of `restricted_to` that let a member read a comment or worklog in a project. */
export function audiencesOf(member: Member, project: Project): string[] {
  const roles = ROLES.filter(({ right }) => may(member, right, project)).map(({ name }) => `role:${name}`);
  return [...roles, ...member.groups.map((name) => `group:${name}`)];
}

export const mayRead = (member: Member, project: Project, row: { restricted_to: string | null }): boolean =>
  row.restricted_to === null || audiencesOf(member, project).includes(row.restricted_to);

export function requireSiteAdmin({ user }: Member): void {
  if (!user.is_admin)
    fail(403, "You are not authorized to perform this action. Administrator privileges are required.");
}
