import type { JSX } from "preact";
import { count, moment, objectsIn, textOf } from "../../../inspector/model/format.js";
import { href, type Path } from "../../../inspector/model/route.js";
import type { World } from "../../../inspector/model/world.js";
import { ChangeTag, highlight } from "../../../inspector/recording/links.js";
import { Avatar, Badge } from "../../../inspector/ui/basics.js";
import { Icon } from "../../../inspector/ui/icon.js";
import type { Row } from "../../../store/tables.js";
import { listOf, nameOf, personIn } from "./names.js";

export function Labels({ messages, world }: { messages: readonly Row[]; world: World }): JSX.Element {
  const ids = messages.flatMap(({ label_ids }) => listOf(label_ids));
  const own = world.where("gmail_labels", "user_id", messages[0]?.user_id).filter(({ id }) => ids.includes(textOf(id)));
  return (
    <>
      {ids.includes("DRAFT") && <Badge>Draft</Badge>}
      {own.map(({ name }) => (
        <span class="chip">{textOf(name)}</span>
      ))}
    </>
  );
}

function Mail({ message, world }: { message: Row; world: World }): JSX.Element {
  const from = textOf(message.from);
  const change = world.markOf("gmail_messages", message);
  const fields = (["to", "cc", "bcc"] as const).filter((field) => listOf(message[field]).length > 0);
  return (
    <article class={`mail ${highlight(change)}`}>
      <Avatar name={personIn(message, from)} />
      <div class="grow">
        <header>
          <strong>{personIn(message, from)}</strong>
          <span class="faint cut grow">{from}</span>
          <ChangeTag change={change} />
          <span class="faint">{moment(message.date)}</span>
        </header>
        <div class="muted">{fields.map((field) => `${field} ${listOf(message[field]).join(", ")}`).join("; ")}</div>
        <p class="content">{textOf(message.body_text)}</p>
        {objectsIn(message.attachments).map(({ filename, size }) => (
          <span class="chip" title={`${count(Number(size))} bytes`}>
            <Icon name="download" />
            {textOf(filename) || "unnamed"}
          </span>
        ))}
      </div>
    </article>
  );
}

export function Conversation({
  messages,
  world,
  back,
}: {
  messages: readonly Row[];
  world: World;
  back: Path;
}): JSX.Element {
  return (
    <aside class="room conversation" aria-label="Conversation">
      <header>
        <h2 class="cut grow">{nameOf("gmail_messages", messages[0]!)}</h2>
        <Labels messages={messages} world={world} />
        <a class="button quiet" href={href(back)} aria-label="Close the conversation">
          <Icon name="cross" />
        </a>
      </header>
      <div class="scroll" tabIndex={0}>
        {messages.map((message) => (
          <Mail key={message.id} message={message} world={world} />
        ))}
      </div>
    </aside>
  );
}
