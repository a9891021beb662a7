import type { JSX } from "preact";
import { objectsIn, textOf } from "../../../inspector/model/format.js";
import type { World } from "../../../inspector/model/world.js";
import type { Row } from "../../../store/tables.js";
import { attachmentBlocks, withIds } from "../blocks/ids.js";
import { Blocks } from "./blocks.js";
import { FormContext, useForm } from "./form.js";
import { usePlayer } from "./player.js";
import { Mrkdwn } from "./text.js";

function MessageBlocks({
  message,
  blocks,
  world,
}: {
  message: Row;
  blocks: readonly Row[];
  world: World;
}): JSX.Element {
  const player = usePlayer();
  const isTheirs = message.message_id && (message.recipient_id ?? player?.id) === player?.id;
  const place = { channel: message.channel_id, ts: message.message_id };
  const form = useForm({ player: isTheirs ? player : undefined, blocks, place });
  return (
    <FormContext.Provider value={form}>
      <div class="kit">
        <Blocks blocks={blocks} world={world} />
      </div>
    </FormContext.Provider>
  );
}

export function Content({ message, world }: { message: Row; world: World }): JSX.Element {
  const id = textOf(message.message_id);
  const blocks = objectsIn(message.blocks);
  const files = Array.isArray(message.file_ids) ? message.file_ids : [];
  return (
    <div class="content">
      {blocks.length > 0 ? (
        <MessageBlocks message={message} blocks={withIds(blocks, id)} world={world} />
      ) : (
        <Mrkdwn text={message.message_text} world={world} />
      )}
      {objectsIn(message.attachments).map(({ title, text, fallback, blocks, fields }, index) => (
        <q>
          {title && <div class="strong">{textOf(title)}</div>}
          <Mrkdwn text={text ?? (title || blocks ? "" : fallback)} world={world} />
          {objectsIn(fields).map((field) => (
            <div>{`${textOf(field.title)}: ${textOf(field.value)}`}</div>
          ))}
          {blocks && (
            <MessageBlocks message={message} blocks={attachmentBlocks(objectsIn(blocks), id, index)} world={world} />
          )}
        </q>
      ))}
      {files.length > 0 && (
        <div class="chips">
          {files.map((id) => (
            <span class="chip">📄 {world.name("files", id)}</span>
          ))}
        </div>
      )}
    </div>
  );
}
