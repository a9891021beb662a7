import { SLACKBOT_ID } from "../names.js";
import type { Session } from "../session.js";
import { secondsOf } from "../timestamps.js";
import { shownText } from "../messages/text.js";
import type { Conversation } from "./find.js";

export const NEVER_READ = "0000000000.000000";

/** The other person in a direct message, who is the caller in their own. */
export function partnerOf(conversation: Conversation, callerId: string): string {
  const other = conversation.people?.find(({ id }) => id !== callerId)?.id;
  return other ?? (conversation.channel_name.includes(SLACKBOT_ID) ? SLACKBOT_ID : callerId);
}

export function shownName({ is_gc, people, channel_name }: Conversation): string {
  return is_gc && people ? `mpdm-${people.map(({ name }) => name).join("--")}-1` : channel_name;
}

function caption(value: string | null, creator: string | null, time: string | null) {
  return { value: shownText(value ?? ""), creator: creator ?? "", last_set: secondsOf(time) };
}

export function renderConversation(conversation: Conversation, { team, caller }: Session): Record<string, unknown> {
  const id = conversation.channel_id;
  const shared = {
    created: secondsOf(conversation.created_at),
    is_archived: conversation.is_archived,
    is_im: conversation.is_dm,
    is_org_shared: false,
    context_team_id: team.team_id,
    updated: Date.parse(conversation.updated_at ?? conversation.created_at),
  };
  if (conversation.is_dm) {
    const user = partnerOf(conversation, caller.user_id);
    const isDeleted = conversation.people?.some((person) => person.id === user && !person.isActive) ?? false;
    return { id, ...shared, user, is_user_deleted: isDeleted, priority: 0 };
  }
  const name = shownName(conversation);
  const { topic_text, purpose_text, creator_id, created_at, people } = conversation;
  const groupPurpose = people && `Group messaging with: ${people.map((person) => `@${person.name}`).join(" ")}`;
  return {
    id,
    ...shared,
    name,
    name_normalized: name,
    // Private channels have been channels, not groups, since 2021.
    is_channel: !conversation.is_gc,
    is_group: false,
    is_mpim: conversation.is_gc,
    is_private: conversation.is_private,
    is_general: conversation.is_general,
    is_member: conversation.is_member,
    is_shared: false,
    is_ext_shared: false,
    is_pending_ext_shared: false,
    pending_shared: [],
    pending_connected_team_ids: [],
    shared_team_ids: [team.team_id],
    parent_conversation: null,
    unlinked: 0,
    creator: creator_id ?? SLACKBOT_ID,
    topic: caption(
      topic_text,
      conversation.topic_set_by ?? (topic_text && creator_id),
      conversation.topic_set_at ?? (topic_text ? created_at : null),
    ),
    purpose: caption(
      purpose_text ?? groupPurpose,
      conversation.purpose_set_by ?? (purpose_text && creator_id),
      conversation.purpose_set_at ?? (purpose_text ? created_at : null),
    ),
    previous_names: conversation.previous_names,
  };
}
