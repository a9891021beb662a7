// The workspace and its users.
import { refused } from "../../errors.js";
import type { Args } from "../../model/entity.js";
import { between, filled, timeZone, upTo, valuesOf, webAddress } from "../../model/inputs.js";
import { forAdmins, list, names, one, onRow, updates, type Operation, type Operations } from "../../model/operation.js";
import type { Values } from "../../model/writer.js";
import { COMPLEXITY_PER_HOUR, HOUR_MS, REQUESTS_PER_HOUR } from "../../replies.js";
import { initials, profileUrl } from "../../rules/naming.js";
import type { Session } from "../../session.js";
import type { Stored } from "../../tables/index.js";

type User = Stored<"users">;

const ORGANIZATION_INPUTS = `
  name logoUrl allowedFileUploadContentTypes defaultFeedSummarySchedule feedEnabled fiscalYearStartMonth gitBranchFormat
  gitLinkbackMessagesEnabled gitPublicLinkbackMessagesEnabled hipaaComplianceEnabled roadmapEnabled
  initiativeUpdateRemindersDay initiativeUpdateRemindersHour projectUpdateRemindersDay projectUpdateRemindersHour`;

const ORGANIZATION_RULES = {
  name: filled(80),
  logoUrl: webAddress,
  fiscalYearStartMonth: between(0, 11),
  initiativeUpdateRemindersHour: between(0, 23),
  projectUpdateRemindersHour: between(0, 23),
};

const organizationOf = ({ read, viewer }: Session): Promise<Stored<"organizations">> =>
  read.get("organizations", viewer.organizationId);

async function updateUser(user: User, values: Values<"users">, session: Session): Promise<User> {
  session.requireAuthorOrAdmin(user.id);
  const { name = user.name, displayName = user.displayName } = values;
  const effects: Values<"users"> = name === user.name ? {} : { initials: initials(name) };
  if (displayName !== user.displayName) {
    if (await session.read.exists("users", { displayName })) throw refused("Another user has that display name.");
    effects.url = profileUrl(session.viewer.urlKey, displayName);
  }
  return session.write.update("users", user, values, effects);
}

function administers(change: (user: User, session: Session, args: Args) => Values<"users">, takes?: string): Operation {
  const run = async (user: User, session: Session, args: Args): Promise<void> => {
    await session.write.update("users", user, change(user, session, args));
    if (user.id === session.viewer.id) await session.refresh();
  };
  return forAdmins(onRow("users", run, takes));
}

export const queries: Operations = {
  viewer: { run: (_args, { read, viewer }) => read.get("users", viewer.id) },
  user: one("users"),
  users: list("users"),
  organization: { run: (_args, session) => organizationOf(session) },
  organizationExists: { run: ({ urlKey }, { viewer }) => ({ success: true, exists: urlKey === viewer.urlKey }) },
  rateLimitStatus: {
    run: (_args, { viewer, context }) => ({
      identifier: viewer.id,
      kind: "apiKey",
      limits: Object.entries({ requests: REQUESTS_PER_HOUR, complexity: COMPLEXITY_PER_HOUR }).map(
        ([type, allowedAmount]) => ({
          type,
          allowedAmount,
          requestedAmount: 1,
          remainingAmount: allowedAmount - 1,
          period: HOUR_MS,
          reset: context.now.getTime() + HOUR_MS,
        }),
      ),
    }),
  },
};

export const mutations: Operations = {
  organizationUpdate: forAdmins({
    takes: names(ORGANIZATION_INPUTS, "input."),
    async run({ input }, session) {
      const organization = await organizationOf(session);
      const values = await valuesOf(session, "organizations", input as Args, ORGANIZATION_RULES, organization);
      return session.write.update("organizations", organization, values);
    },
  }),

  userUpdate: updates(
    "users",
    {
      inputs: "name displayName title description timezone avatarUrl statusEmoji statusLabel statusUntilAt",
      rules: {
        name: filled(80),
        displayName: filled(80).refine((name) => name.isWellFormed(), "must be valid Unicode"),
        description: upTo(255),
        timezone: timeZone,
        avatarUrl: webAddress,
      },
    },
    updateUser,
  ),
  userChangeRole: administers((user, _session, { role }) => {
    if (user.app || role === "app") throw refused("An application user's role cannot be given or changed.");
    return { owner: role === "owner", admin: role === "owner" || role === "admin", guest: role === "guest" };
  }),
  userSuspend: administers((user, { viewer }) => {
    if (user.id === viewer.id) throw refused("You cannot suspend yourself.");
    return user.active ? { active: false, disableReason: "adminSuspension" } : {};
  }, "forceBypassScimRestrictions"),
  userUnsuspend: administers(() => ({ active: true, disableReason: null }), "forceBypassScimRestrictions"),
};
