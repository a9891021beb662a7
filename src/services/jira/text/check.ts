// Checks a document against the rules of ADF: which nodes may hold which, and their attributes and marks.
import { z } from "zod";
import type { Json } from "../../../store/tables.js";
import { isObject } from "../../kit/bodies.js";
import { LISTED, PANELLED, QUOTED, type Node } from "./document.js";

interface Rule {
  readonly holds?: readonly string[];
  /** How many children it needs; if that is given, even as 0, it needs a `content`. */
  readonly least?: number;
  readonly attrs?: z.ZodType;
  readonly marks?: readonly string[];
}

const words = (text: string): string[] => text.split(" ");
const filled = z.string().min(1);
const colour = z.string().regex(/^#[0-9a-f]{6}$/i);
const has = z.looseObject;

const INLINE = words("text hardBreak mention emoji date status inlineCard placeholder inlineExtension mediaInline");
const BOXED = [...PANELLED, ...words("panel blockquote embedCard")];
const BLOCKS = [...BOXED, ...words("table expand bodiedExtension")];

const aligned = words("alignment indentation fontSize");
const extension = {
  attrs: has({ extensionKey: filled, extensionType: filled }),
  marks: words("dataConsumer fragment"),
};
const identified = has({ localId: z.string() });
const task = has({ localId: z.string(), state: z.enum(["TODO", "DONE"]) });
const card = z.union([has({ url: z.string() }), has({ data: has({}) })]);
const stored = has({ id: filled, collection: z.string() });
const mediaMarks = words("link border annotation dataConsumer");
const cell = { holds: [...BOXED, "nestedExpand"], least: 1 };
const layout = z.enum(words("wide full-width center wrap-right wrap-left align-end align-start"));

const NODES = new Map<string, Rule>(
  Object.entries({
    doc: { holds: [...BLOCKS, "layoutSection"], least: 0 },
    paragraph: { holds: INLINE, marks: aligned },
    heading: { holds: INLINE, attrs: has({ level: z.int().min(1).max(6) }), marks: aligned },
    text: { marks: words("link em strong strike subsup underline textColor backgroundColor code annotation") },
    hardBreak: {},
    rule: {},
    mention: { attrs: has({ id: z.string() }) },
    emoji: { attrs: has({ shortName: z.string() }) },
    date: { attrs: has({ timestamp: filled }) },
    status: { attrs: has({ text: filled, color: z.string() }) },
    placeholder: { attrs: has({ text: z.string() }) },
    inlineCard: { attrs: card },
    blockCard: { attrs: z.union([card, has({ datasource: has({}) })]) },
    embedCard: { attrs: has({ url: z.string(), layout }) },
    bulletList: { holds: ["listItem"], least: 1 },
    orderedList: { holds: ["listItem"], least: 1, attrs: has({ order: z.number().min(0).optional() }).optional() },
    listItem: { holds: [...LISTED, "taskList"], least: 1 },
    taskList: { holds: words("taskItem blockTaskItem taskList"), least: 1, attrs: identified },
    taskItem: { holds: INLINE, attrs: task },
    blockTaskItem: { holds: words("paragraph extension"), least: 1, attrs: task },
    decisionList: { holds: ["decisionItem"], least: 1, attrs: identified },
    decisionItem: { holds: INLINE, attrs: has({ localId: z.string(), state: z.string() }) },
    codeBlock: { holds: ["text"], marks: ["breakout"] },
    blockquote: { holds: QUOTED, least: 1 },
    panel: {
      holds: PANELLED,
      least: 1,
      attrs: has({ panelType: z.enum(words("info note tip warning error success custom")) }),
    },
    expand: { holds: [...BOXED, "table", "nestedExpand"], least: 1, marks: ["breakout"] },
    nestedExpand: { holds: BOXED, least: 1, attrs: has({}) },
    table: { holds: ["tableRow"], least: 1, marks: ["fragment"] },
    tableRow: { holds: words("tableCell tableHeader"), least: 0 },
    tableCell: cell,
    tableHeader: cell,
    mediaSingle: { holds: words("media caption"), least: 1, attrs: has({ layout }).optional(), marks: ["link"] },
    mediaGroup: { holds: ["media"], least: 1 },
    media: {
      attrs: z.union([
        stored.extend({ type: z.enum(["file", "link"]) }),
        has({ type: z.literal("external"), url: z.string() }),
      ]),
      marks: mediaMarks,
    },
    mediaInline: { attrs: stored, marks: mediaMarks },
    caption: { holds: INLINE },
    layoutSection: { holds: ["layoutColumn"], least: 2, marks: ["breakout"] },
    layoutColumn: { holds: BLOCKS, least: 1, attrs: has({ width: z.number() }) },
    extension,
    inlineExtension: extension,
    bodiedExtension: { ...extension, holds: [...BOXED, "table"], least: 1 },
  }),
);

const MARK_ATTRIBUTES = new Map<string, z.ZodType>(
  Object.entries({
    link: has({ href: z.string() }),
    subsup: has({ type: z.enum(["sub", "sup"]) }),
    textColor: has({ color: colour }),
    backgroundColor: has({ color: colour }),
    alignment: has({ align: z.enum(["center", "end"]) }),
    indentation: has({ level: z.int().min(1).max(6) }),
    annotation: has({ id: z.string(), annotationType: z.literal("inlineComment") }),
  }),
);

const WITH_CODE = words("code link annotation");

function areMarks(marks: Json, allowed: readonly string[]): boolean {
  if (!Array.isArray(marks)) return false;
  const types = marks.map((mark) => (isObject(mark) && typeof mark.type === "string" ? mark.type : ""));
  if (!types.every((type) => (types.includes("code") ? WITH_CODE : allowed).includes(type) && allowed.includes(type)))
    return false;
  return marks.every(
    (mark, index) => isObject(mark) && MARK_ATTRIBUTES.get(types[index]!)?.safeParse(mark.attrs).success !== false,
  );
}

function isNode(value: Json, allowed: readonly string[], parent?: string): boolean {
  if (!isObject(value) || typeof value.type !== "string" || !allowed.includes(value.type)) return false;
  const { type, attrs, marks, content, text, version, ...unknown } = value;
  const rule = NODES.get(type)!;
  if (Object.keys(unknown).length > 0 || version !== (type === "doc" ? 1 : undefined)) return false;
  if (type === "text" ? typeof text !== "string" || text === "" : text !== undefined) return false;
  if ((attrs !== undefined && !isObject(attrs)) || rule.attrs?.safeParse(attrs).success === false) return false;
  if (marks !== undefined && !areMarks(marks, parent === "codeBlock" ? [] : (rule.marks ?? []))) return false;
  if (content === undefined) return rule.least === undefined;
  if (!rule.holds || !Array.isArray(content) || content.length < (rule.least ?? 0)) return false;
  return content.every((child) => isNode(child, rule.holds!, type));
}

export const isDocument = (value: Json): value is Node => isNode(value, ["doc"]);
