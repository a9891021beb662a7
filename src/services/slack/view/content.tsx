import type { ComponentChildren, JSX } from "preact";
import type { Json, Row } from "../../../store/tables.js";
import { isObject, objectsIn, textOf } from "../../../inspector/model/format.js";
import type { World } from "../../../inspector/model/world.js";
import { ExternalLink } from "../../../inspector/ui/basics.js";
import { COMMON_RULES, emojiOf, Markdown, Markup, type Rule } from "../../../inspector/ui/markup.js";

const ENTITIES: Record<string, string> = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };
const unescape = (text: string): string => text.replace(/&(lt|gt|amp);/g, (entity) => ENTITIES[entity]!);

const mention = (text: string): JSX.Element => <span class="mention">{text}</span>;

function rulesOf(world: World): Rule[] {
  return [
    ...COMMON_RULES,
    [/<@(\w{1,40})(?:\|[^>]{0,100})?>/g, ([, id]) => mention(`@${world.name("users", id)}`)],
    [/<#(\w{1,40})(?:\|[^>]{0,100})?>/g, ([, id]) => mention(world.name("channels", id))],
    [/<!subteam\^(\w{1,40})[^>]{0,100}>/g, ([, id]) => mention(`@${world.name("usergroups", id)}`)],
    [/<!(here|channel|everyone)[^>]{0,100}>/g, ([, who]) => mention(`@${who}`)],
    [
      /<((?:https?|mailto):[^\s|>]{1,2000})(?:\|([^>]{1,300}))?>/g,
      ([, url, label]) => <ExternalLink url={unescape(url!)}>{unescape(label ?? url!)}</ExternalLink>,
    ],
    [/^(?:>|&gt;) ?(.+)\n?/gm, ([, text], inner) => <q>{inner(text!)}</q>],
    [/(?<![\w*])\*([^*\s][^*\n]{0,500})\*(?![\w*])/g, ([, text], inner) => <strong>{inner(text!)}</strong>],
    [/(?<!\w)_([^_\s][^_\n]{0,500})_(?!\w)/g, ([, text], inner) => <em>{inner(text!)}</em>],
    [/(?<!\w)~([^~\s][^~\n]{0,500})~(?!\w)/g, ([, text], inner) => <s>{inner(text!)}</s>],
  ];
}

export function Mrkdwn({ text, world }: { text: Json | undefined; world: World }): JSX.Element {
  return <Markup text={textOf(text)} rules={rulesOf(world)} plain={unescape} />;
}

/** A block, or anything inside one. Images are named and never fetched. */
function part(node: Row, world: World): ComponentChildren {
  const all = (list: Json | undefined): ComponentChildren[] => objectsIn(list).map((item) => part(item, world));
  const text = isObject(node.text) ? part(node.text, world) : textOf(node.text);
  switch (node.type) {
    case "mrkdwn":
      return <Mrkdwn text={node.text} world={world} />;
    case "markdown":
      return <Markdown text={textOf(node.text)} />;
    case "plain_text":
    case "raw_text":
    case "text":
      return <span class={`prose ${isObject(node.style) && node.style.bold ? "strong" : ""}`}>{text}</span>;
    case "link":
      return <ExternalLink url={textOf(node.url)}>{text || textOf(node.url)}</ExternalLink>;
    case "user":
      return mention(`@${world.name("users", node.user_id)}`);
    case "usergroup":
      return mention(`@${world.name("usergroups", node.usergroup_id)}`);
    case "broadcast":
      return mention(`@${textOf(node.range)}`);
    case "channel":
      return mention(world.name("channels", node.channel_id));
    case "emoji":
      return emojiOf(textOf(node.name));
    case "divider":
      return <hr />;
    case "header":
      return <div class="strong">{text}</div>;
    case "rich_text_list":
      return (
        <ul>
          {all(node.elements).map((item) => (
            <li>{item}</li>
          ))}
        </ul>
      );
    case "rich_text_quote":
      return <q>{all(node.elements)}</q>;
    case "rich_text_preformatted":
      return <code class="block">{all(node.elements)}</code>;
    case "table":
      return (
        <table class="data">
          {(Array.isArray(node.rows) ? node.rows : []).map((cells) => (
            <tr>
              {all(cells).map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </table>
      );
    case "section":
    case "context":
    case "actions":
    case "rich_text":
    case "rich_text_section":
      return (
        <div class={`block-${node.type}`}>
          {text}
          {all(node.elements)}
          {all(node.fields).map((field) => (
            <div>{field}</div>
          ))}
          {isObject(node.accessory) && <div>{part(node.accessory, world)}</div>}
        </div>
      );
    default:
      return <span class="chip">{text || `${textOf(node.type)} ${textOf(node.alt_text)}`}</span>;
  }
}

export function Content({ message, world }: { message: Row; world: World }): JSX.Element {
  const blocks = objectsIn(message.blocks);
  const files = Array.isArray(message.file_ids) ? message.file_ids : [];
  return (
    <div class="content">
      {blocks.length > 0 ? (
        blocks.map((block) => part(block, world))
      ) : (
        <Mrkdwn text={message.message_text} world={world} />
      )}
      {objectsIn(message.attachments).map(({ title, text, fallback, blocks, fields }) => (
        <q>
          {title && <div class="strong">{textOf(title)}</div>}
          <Mrkdwn text={text ?? (title ? "" : fallback)} world={world} />
          {objectsIn(fields).map((field) => (
            <div>{`${textOf(field.title)}: ${textOf(field.value)}`}</div>
          ))}
          {objectsIn(blocks).map((block) => part(block, world))}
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
