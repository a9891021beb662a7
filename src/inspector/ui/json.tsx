import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Json } from "../../store/tables.js";
import { clip, count, plural } from "../model/format.js";
import type { World } from "../model/world.js";
import { useFirst } from "./basics.js";
import { Icon } from "./icon.js";

interface NodeProps {
  name?: string;
  value: Json;
  world?: World | undefined;
  depth: number;
  open: boolean;
}

const OPEN_DEPTH = 5;

/** Text that may be megabytes long. */
export function LongText({ text, limit = 2000 }: { text: string; limit?: number }): JSX.Element {
  const [whole, setWhole] = useState(false);
  if (whole || text.length <= limit) return <>{text}</>;
  return (
    <>
      {clip(text, limit)}{" "}
      <button class="link" onClick={() => setWhole(true)}>
        Show all {count(text.length)} characters
      </button>
    </>
  );
}

function Branch({ name, value, world, depth, open: openAtFirst }: NodeProps): JSX.Element {
  const [open, setOpen] = useState(openAtFirst);
  const isList = Array.isArray(value);
  const entries = Object.entries(value as Record<string, Json>);
  const [shown, more] = useFirst(entries, 100);
  const children = open && (
    <div class={name === undefined ? undefined : "json-children"}>
      {shown.map(([key, item], index) => (
        <Node key={key} name={key} value={item} world={world} depth={depth + 1} open={!isList || index < 2} />
      ))}
      {more}
    </div>
  );
  if (name === undefined) return <>{children}</>;
  const hint = entries.find(([key, item]) => typeof item === "string" && /^(name|title|text)$/.test(key))?.[1];
  return (
    <div>
      <button class="json-toggle" aria-expanded={open} onClick={() => setOpen(!open)}>
        <Icon name="right" />
        <span class="json-key">{name}</span>{" "}
        <span class="faint">
          {isList ? `[${plural(entries.length, "item")}]` : !open && `{…} ${clip(String(hint ?? ""), 60)}`}
        </span>
      </button>
      {children}
    </div>
  );
}

function Node(props: NodeProps): JSX.Element {
  const { name, value, world, depth } = props;
  if (typeof value === "object" && value !== null && Object.keys(value).length > 0) {
    return <Branch {...props} open={props.open && depth < OPEN_DEPTH} />;
  }
  const meaning = typeof value === "string" && world?.nameOfId(value);
  return (
    <div class="json-leaf">
      {name !== undefined && <span class="json-key">{name}: </span>}
      {typeof value === "string" ? (
        <span class="json-string">
          "<LongText text={value} />"
        </span>
      ) : (
        <span class="json-literal">{JSON.stringify(value)}</span>
      )}
      {meaning && <span class="json-name">{clip(meaning, 48)}</span>}
    </div>
  );
}

export function JsonTree({ value, world }: { value: unknown; world?: World | undefined }): JSX.Element {
  return (
    <div class="code json">
      <Node value={value as Json} world={world} depth={0} open />
    </div>
  );
}
