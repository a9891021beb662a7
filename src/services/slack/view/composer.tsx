import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { objectsIn, textOf } from "../../../inspector/model/format.js";
import type { World } from "../../../inspector/model/world.js";
import { usePlayer } from "./player.js";

/** `onSend` resolves with nothing if the text was refused, and it then comes back to be corrected. */
export function LineForm({
  label,
  verb,
  onSend,
}: {
  label: string;
  verb: string;
  onSend(text: string): Promise<unknown>;
}): JSX.Element {
  const [text, setText] = useState("");
  async function send(event: Event): Promise<void> {
    event.preventDefault();
    if (!text.trim()) return;
    setText("");
    if (!(await onSend(text.trim()))) setText((typed) => typed || text);
  }
  return (
    <form class="composer" onSubmit={send}>
      <textarea
        class="grow"
        rows={1}
        aria-label={label}
        placeholder={label}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && void send(event)}
      />
      <button class="button">{verb}</button>
    </form>
  );
}

/** As Slack's client does, makes mentions of `@username` and `#channel`. */
function withMentions(text: string, world: World): string {
  return text.replace(/(?<![\w<])([@#])([\w.-]*\w)/g, (typed, sign: string, name: string) => {
    const [row] = sign === "@" ? world.where("users", "username", name) : world.where("channels", "channel_name", name);
    return row ? `<${sign}${textOf(row.user_id ?? row.channel_id)}>` : typed;
  });
}

/** Where the player types, in a channel or in one of its threads. */
export function Composer({ world, channel, thread }: { world: World; channel: string; thread?: string }): JSX.Element {
  const player = usePlayer();
  const assistant = world.find("assistant_threads", thread);
  const send = (text: string): Promise<unknown> =>
    text.startsWith("/") && !thread
      ? player!.act("command", { channel, command: text })
      : player!.act("say", { channel, thread_ts: thread, text: withMentions(text, world) });
  return (
    <>
      {assistant && (
        <div class="kit-row prompts">
          {assistant.status && (
            <span class="muted" role="status">
              {textOf(assistant.status)}
            </span>
          )}
          {objectsIn(assistant.prompts).map(({ title, message }) => (
            <button class="button" title={textOf(message)} disabled={!player} onClick={() => send(textOf(message))}>
              {textOf(title)}
            </button>
          ))}
        </div>
      )}
      {player && (
        <LineForm
          key={`${channel} ${thread}`}
          label={thread ? "Reply" : "Write a message, or a /command"}
          verb="Send"
          onSend={send}
        />
      )}
    </>
  );
}
