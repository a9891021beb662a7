import { refused } from "../../errors.js";
import { archive, creates, list, one, onRow, updates, type Operations } from "../../model/operation.js";
import type { Session } from "../../session.js";

/** People join and leave by themselves; moving someone else takes the team's owner. */
async function requireSay(session: Session, { teamId, userId }: { teamId?: string; userId?: string }): Promise<void> {
  if (userId !== session.viewer.id) await session.requireTeamOwner(teamId as string);
}

export const queries: Operations = {
  teamMembership: one("team_memberships"),
  teamMemberships: list("team_memberships"),
};

export const mutations: Operations = {
  teamMembershipCreate: creates("team_memberships", { inputs: "id sortOrder owner" }, async (values, session) => {
    const { teamId, userId } = values;
    await requireSay(session, values.owner ? { teamId } : values);
    if (await session.read.exists("team_memberships", { teamId, userId }))
      throw refused("The user is already a member of the team.");
    return session.write.create("team_memberships", values);
  }),

  teamMembershipUpdate: updates(
    "team_memberships",
    { inputs: "sortOrder owner" },
    async (membership, values, session) => {
      await requireSay(session, values.owner ? { teamId: membership.teamId } : membership);
      return session.write.update("team_memberships", membership, values);
    },
  ),

  teamMembershipDelete: onRow("team_memberships", async (membership, session) => {
    await requireSay(session, membership);
    const { userId } = membership;
    const leaving = userId === session.viewer.id;
    if (leaving && (await session.read.list("users", userId, "teams")).length < 2)
      throw refused("You cannot leave your last team.");
    await archive(session, "team_memberships", membership);
    if (leaving) await session.refresh();
    return membership;
  }),
};
