import { arg } from "../arguments.js";
import { checkPeople, createDirect, findDirect } from "../conversations/direct.js";
import { findConversation, isDirect, requireScopeFor, WRITE_SCOPES, type Conversation } from "../conversations/find.js";
import { readingFields } from "../conversations/reading.js";
import { renderConversation } from "../conversations/render.js";
import { fail } from "../errors.js";
import { method, type Methods } from "../method.js";
import type { Session } from "../session.js";

async function findDirectById(session: Session, id: string): Promise<Conversation> {
  const conversation = await findConversation(session, id);
  return isDirect(conversation) ? conversation : fail("method_not_supported_for_channel_type");
}

async function setOpen({ db, caller }: Session, channel_id: string, is_open: boolean): Promise<void> {
  await db
    .updateTable("channel_members")
    .set({ is_open })
    .where((eb) => eb.and({ channel_id, user_id: caller.user_id }))
    .execute();
}

export const directMessages: Methods = {
  "conversations.open": method({
    scopes: WRITE_SCOPES,
    arguments: { channel: arg.text, users: arg.list, return_im: arg.flag, prevent_creation: arg.flag },
    async run({ channel: id, users = [], return_im, prevent_creation }, session) {
      if (!id) {
        if (users.length === 0) fail("users_list_not_supplied");
        requireScopeFor(session, users.filter((user) => user !== session.caller.user_id).length > 1 ? "mpim" : "im");
        await checkPeople(session, users);
      }
      const existing = id ? await findDirectById(session, id) : await findDirect(session, users);
      if (!existing && prevent_creation) fail("channel_not_found");
      if (existing && !existing.is_open) await setOpen(session, existing.channel_id, true);
      const conversation = {
        ...(existing ?? (await findConversation(session, await createDirect(session, users)))),
        is_open: true,
      };
      const channel =
        return_im || conversation.is_gc
          ? { ...renderConversation(conversation, session), ...(await readingFields(session, conversation)) }
          : { id: conversation.channel_id };
      return existing?.is_open ? { no_op: true, already_open: true, channel } : { channel };
    },
  }),

  "conversations.close": method({
    scopes: WRITE_SCOPES,
    arguments: { channel: arg.required },
    async run({ channel }, session) {
      if (!(await findDirectById(session, channel)).is_open) return { no_op: true, already_closed: true };
      await setOpen(session, channel, false);
      return {};
    },
  }),
};
