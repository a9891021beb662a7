import { sql, type RawBuilder } from "kysely";
import { readableChannelIds } from "../conversations/find.js";
import { fail, NotImplemented } from "../errors.js";
import { isAmong } from "../../kit/lists.js";
import type { Session } from "../session.js";
import { FILE_SUMMARY, renderFile, type FileSummary } from "./render.js";

interface Share {
  readonly channel_id: string;
  readonly channel_name: string;
  readonly is_private: boolean;
  readonly is_dm: boolean;
  readonly message_id: string;
  readonly parent_id: string | null;
  readonly user_id: string;
}

export type SharedFile = FileSummary & { readonly shares: readonly Share[] };

/** The files that meet `where` and that the caller owns or can read in one of `channelIds`, newest first. */
export async function selectFiles(
  session: Session,
  where: RawBuilder<unknown>,
  channelIds?: readonly string[],
): Promise<SharedFile[]> {
  const readable = channelIds ?? (await readableChannelIds(session));
  const { rows } = await sql<{ file: FileSummary; shares: Share[] | null }>`
    select ${FILE_SUMMARY} as file, s.shares from files f
    left join (
      select shared.file_id, json_agg(json_build_object(
        'channel_id', channel_id, 'channel_name', c.channel_name, 'is_private', c.is_private, 'is_dm', c.is_dm,
        'message_id', m.message_id, 'parent_id', m.parent_id, 'user_id', m.user_id) order by m.message_id) as shares
      from messages m join channels c using (channel_id), jsonb_array_elements_text(m.file_ids) as shared (file_id)
      where m.file_ids is not null and ${isAmong("channel_id", readable)} group by shared.file_id
    ) s on s.file_id = f.file_id
    where (${where}) and (s.shares is not null or f.user_id = ${session.caller.user_id})
    order by f.created_at desc, f.file_id
  `.execute(session.db);
  return rows.map(({ file, shares }) => ({ ...file, shares: shares ?? [] }));
}

export async function findFile(session: Session, id: string): Promise<SharedFile> {
  const [file] = await selectFiles(session, sql`f.file_id = ${id}`);
  if (file) return file;
  const { db } = session;
  if (await db.selectFrom("canvases").select("canvas_id").where("canvas_id", "=", id).executeTakeFirst()) {
    throw new NotImplemented("a canvas as a file");
  }
  const deleted = await db.selectFrom("deleted_files").selectAll().where("file_id", "=", id).executeTakeFirst();
  return fail(deleted ? "file_deleted" : "file_not_found");
}

export function renderSharedFile(file: SharedFile, session: Session): Record<string, unknown> {
  const channelsOf = (shares: readonly Share[]) => [...new Set(shares.map((share) => share.channel_id))];
  const renderShare = ({ message_id, parent_id, channel_name, is_dm, user_id }: Share) => ({
    ts: message_id,
    thread_ts: parent_id ?? undefined,
    channel_name: is_dm ? undefined : channel_name,
    team_id: session.team.team_id,
    share_user_id: user_id,
  });
  const byChannel = (shares: readonly Share[]) =>
    shares.length === 0
      ? undefined
      : Object.fromEntries(
          channelsOf(shares).map((id) => [id, shares.filter((share) => share.channel_id === id).map(renderShare)]),
        );
  const open = file.shares.filter((share) => !share.is_private);
  const closed = file.shares.filter((share) => share.is_private);
  return {
    ...renderFile(file, session),
    is_public: open.length > 0,
    channels: channelsOf(open),
    groups: channelsOf(closed.filter((share) => !share.is_dm)),
    ims: channelsOf(closed.filter((share) => share.is_dm)),
    shares: { public: byChannel(open), private: byChannel(closed) },
    comments_count: 0,
  };
}
