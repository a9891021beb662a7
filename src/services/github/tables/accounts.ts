import { boolean, integer, json, text, time } from "../../../store/tables.js";

export const optional = text({ nullable: true });
export const user = text({ references: "users" });
export const optionalUser = text({ references: "users", nullable: true });
/** As in `puffinway/api`. */
export const repo = text({ references: "repositories" });
export const names = json("textList")({ default: [] });
export const off = boolean({ default: false });
export const on = boolean({ default: true });
export const stamps = { created_at: time(), updated_at: time({ bookkeeping: true }) };

const org = text({ references: "organizations" });

export const accountTables = {
  users: {
    key: ["login"],
    columns: {
      /** A bot's ends in `[bot]`. */
      login: text(),
      name: optional,
      email: optional,
      bio: optional,
      company: optional,
      location: optional,
      blog: optional,
      suspended: off,
      created_at: time(),
    },
  },
  tokens: {
    key: ["token"],
    columns: {
      token: text(),
      user,
      scopes: json("textList")({ default: ["repo", "read:org", "workflow", "notifications", "user"] }),
    },
  },
  organizations: {
    key: ["login"],
    columns: {
      login: text(),
      name: optional,
      description: optional,
      email: optional,
      /** What every member may do in every repository: none, read, write or admin. */
      default_permission: text({ default: "write" }),
      members_can_create_repositories: on,
      created_at: time(),
    },
  },
  memberships: {
    key: ["org", "user"],
    columns: { org, user, role: text({ default: "member" }) },
  },
  teams: {
    key: ["org", "slug"],
    columns: {
      org,
      slug: text(),
      id: integer(),
      name: text(),
      description: optional,
      privacy: text({ default: "closed" }),
      created_at: time(),
    },
  },
  team_members: {
    key: ["org", "team", "user"],
    columns: { org, team: text(), user, role: text({ default: "member" }) },
  },
  team_repositories: {
    key: ["repo", "team"],
    columns: { repo, team: text(), permission: text({ default: "write" }) },
  },
  collaborators: {
    key: ["repo", "user"],
    columns: { repo, user, permission: text({ default: "write" }) },
  },
} as const;
