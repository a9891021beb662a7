import type { ComponentChildren, JSX } from "preact";
import { useContext } from "preact/hooks";
import { capital, isObject, objectsIn, textOf } from "../../../inspector/model/format.js";
import type { World } from "../../../inspector/model/world.js";
import { Badge, ExternalLink } from "../../../inspector/ui/basics.js";
import { JsonTree } from "../../../inspector/ui/json.js";
import { emojiOf, Markdown } from "../../../inspector/ui/markup.js";
import type { Json, Row } from "../../../store/tables.js";
import { controlsIn } from "../interactions/controls.js";
import { ControlView } from "./controls.js";
import { FormContext } from "./form.js";
import { mention, plainOf, Text } from "./text.js";

const STYLES = { bold: "strong", italic: "em", strike: "s", code: "code" } as const;

function styled({ style }: Row, content: ComponentChildren): ComponentChildren {
  const tags = Object.entries(STYLES).filter(([name]) => isObject(style) && style[name]);
  return tags.reduce<ComponentChildren>((inner, [, Tag]) => <Tag>{inner}</Tag>, content);
}

/** What a person reads and cannot work: text of every kind, and images, which are named and never fetched. */
function part(node: Json | undefined, world: World): ComponentChildren {
  if (!isObject(node)) return textOf(node);
  const inner = (): ComponentChildren[] => objectsIn(node.elements).map((item) => part(item, world));
  switch (node.type) {
    case "mrkdwn":
    case "plain_text":
      return <Text text={node} world={world} />;
    case "text":
    case "raw_text":
    case "raw_number":
      return styled(node, <span class="prose">{textOf(node.text ?? node.value)}</span>);
    case "link":
      return styled(node, <ExternalLink url={textOf(node.url)}>{textOf(node.text || node.url)}</ExternalLink>);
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
    case "image":
      return (
        <span class="kit-image" title={textOf(node.image_url)}>
          Image: {textOf(node.alt_text)}
        </span>
      );
    case "rich_text_list": {
      const List = node.style === "ordered" ? "ol" : "ul";
      return (
        <List style={{ marginLeft: `${Number(node.indent ?? 0) * 20}px` }}>
          {inner().map((item) => (
            <li>{item}</li>
          ))}
        </List>
      );
    }
    case "rich_text_quote":
      return <q>{inner()}</q>;
    case "rich_text_preformatted":
      return <code class="block">{inner()}</code>;
    case "rich_text":
    case "rich_text_section":
      return <div>{inner()}</div>;
    default:
      return <span class="chip">{plainOf(node.text ?? node.fallback ?? node.type)}</span>;
  }
}

function Block({ block, world }: { block: Row; world: World }): JSX.Element {
  const { errors } = useContext(FormContext)!;
  const show = (node: Json | undefined): ComponentChildren => part(node, world);
  const controls = (): JSX.Element[] =>
    controlsIn([block]).map((control, index) => (
      <ControlView key={`${control.action_id} ${index}`} control={control} world={world} />
    ));
  switch (block.type) {
    case "divider":
      return <hr />;
    case "header":
      return <h3 class="kit-header">{show(block.text)}</h3>;
    case "markdown":
      return (
        <div>
          <Markdown text={textOf(block.text)} />
        </div>
      );
    case "rich_text":
      return <>{show(block)}</>;
    case "section":
      return (
        <div class="kit-section">
          <div class="grow">
            {show(block.text)}
            <div class="kit-fields">
              {objectsIn(block.fields).map((field) => (
                <div>{show(field)}</div>
              ))}
            </div>
          </div>
          {isObject(block.accessory) && (block.accessory.type === "image" ? show(block.accessory) : controls())}
        </div>
      );
    case "context":
      return <div class="kit-row muted small">{objectsIn(block.elements).map(show)}</div>;
    case "actions":
    case "context_actions":
      return <div class="kit-row">{controls()}</div>;
    case "input": {
      const id = textOf(block.block_id);
      return (
        <div class="kit-input">
          <strong>
            {show(block.label)} {block.optional && <span class="faint">(optional)</span>}
          </strong>
          {controls()}
          {block.hint && <span class="muted small">{show(block.hint)}</span>}
          {Object.hasOwn(errors, id) && (
            <span class="bad small" role="alert">
              {textOf(errors[id])}
            </span>
          )}
        </div>
      );
    }
    case "image":
      return (
        <div>
          {block.title && <div class="muted small">{show(block.title)}</div>}
          {show(block)}
        </div>
      );
    case "video":
      return (
        <q>
          <ExternalLink url={textOf(block.video_url)}>Video: {plainOf(block.title)}</ExternalLink>
          <div>{show(block.description)}</div>
        </q>
      );
    case "table":
    case "data_table":
      return (
        <table class="data">
          {(Array.isArray(block.rows) ? block.rows : []).map((cells) => (
            <tr>
              {objectsIn(cells).map((cell) => (
                <td>{show(cell)}</td>
              ))}
            </tr>
          ))}
        </table>
      );
    case "alert":
      return <div class={`notice ${block.level === "error" ? "error" : "gap"}`}>{show(block.text)}</div>;
    case "carousel":
      return (
        <div class="kit-row">
          <Blocks blocks={objectsIn(block.elements)} world={world} />
        </div>
      );
    case "card":
    case "container":
    case "plan":
    case "task_card":
      return (
        <div class="card kit-card">
          <strong>
            {show(block.title)} {block.status && <Badge>{capital(textOf(block.status).replaceAll("_", " "))}</Badge>}
          </strong>
          {[block.subtitle, block.hero_image, block.body, block.details, block.output].map(
            (node) => node && <div>{show(node)}</div>,
          )}
          <Blocks
            blocks={[
              ...objectsIn(block.child_blocks),
              ...objectsIn(block.tasks).map((task) => ({ ...task, type: "task_card" })),
            ]}
            world={world}
          />
          {block.type === "card" && <div class="kit-row">{controls()}</div>}
        </div>
      );
    default:
      return <JsonTree value={block} />;
  }
}

/** `blocks` have their ids, and a form is around them. */
export function Blocks({ blocks, world }: { blocks: readonly Row[]; world: World }): JSX.Element {
  return (
    <>
      {blocks.map((block, index) => (
        <Block key={`${textOf(block.block_id) || index}`} block={block} world={world} />
      ))}
    </>
  );
}
