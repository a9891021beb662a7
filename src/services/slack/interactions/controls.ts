// The parts of blocks that a person can work, and the state that Slack reports of them.
import type { Json } from "../../../store/tables.js";
import { isObject } from "../../kit/bodies.js";
import { controlMembers, isControl, nestedMember } from "../blocks/ids.js";
import type { JsonObject } from "../tables.js";

export interface Control {
  readonly type: string;
  readonly block_id: string;
  readonly action_id: string;
  /** What a person would call it, the best first. */
  readonly labels: readonly string[];
  readonly element: JsonObject;
  readonly block: JsonObject;
}

/** By an element's type: the member of its state that holds its value, and its own member that gives the first one. */
const VALUES: Readonly<Record<string, readonly [member: string, initial: string]>> = {
  ...Object.fromEntries(
    ["plain_text_input", "email_text_input", "url_text_input", "number_input"].map((type) => [
      type,
      ["value", "initial_value"],
    ]),
  ),
  ...Object.fromEntries(
    [
      ["static", "option"],
      ["external", "option"],
      ["users", "user"],
      ["conversations", "conversation"],
      ["channels", "channel"],
    ].flatMap(([source, item]) => [
      [`${source}_select`, [`selected_${item}`, `initial_${item}`]],
      [`multi_${source}_select`, [`selected_${item}s`, `initial_${item}s`]],
    ]),
  ),
  radio_buttons: ["selected_option", "initial_option"],
  checkboxes: ["selected_options", "initial_options"],
  datepicker: ["selected_date", "initial_date"],
  timepicker: ["selected_time", "initial_time"],
  datetimepicker: ["selected_date_time", "initial_date_time"],
  rich_text_input: ["rich_text_value", "initial_value"],
  file_input: ["files", ""],
};

export const valueMember = ({ type }: Control): string | undefined =>
  Object.hasOwn(VALUES, type) ? VALUES[type]![0] : undefined;

export const holdsList = (control: Control): boolean => valueMember(control)?.endsWith("s") ?? false;

export const textOf = (text: Json | undefined): string =>
  isObject(text) && typeof text.text === "string" ? text.text : "";

export const objectsIn = (value: Json | undefined): JsonObject[] => [value ?? []].flat().filter(isObject);

/** A pair of feedback buttons is two controls. */
function faces(element: JsonObject): JsonObject[] {
  if (element.type !== "feedback_buttons") return [element];
  return [...objectsIn(element.positive_button), ...objectsIn(element.negative_button)].map((button) => ({
    ...button,
    ...element,
  }));
}

/** `blocks` have their ids. */
export function controlsIn(blocks: readonly JsonObject[]): Control[] {
  return blocks.flatMap((block) => {
    const nested = nestedMember(block);
    if (nested !== undefined) return controlsIn(objectsIn(block[nested]));
    const elements = controlMembers(block).flatMap((member) => objectsIn(block[member]).filter(isControl));
    return elements.flatMap(faces).map((element) => ({
      type: String(element.type),
      block_id: String(block.block_id),
      action_id: String(element.action_id),
      labels: [element.text ?? block.label, element.placeholder, element.text ? undefined : block.text]
        .map(textOf)
        .filter(Boolean),
      element,
      block,
    }));
  });
}

export function valueOf(control: Control, entered: JsonObject): JsonObject {
  const { type, block_id, action_id, element } = control;
  const own = (holder: Json | undefined, key: string): Json | undefined =>
    isObject(holder) && Object.hasOwn(holder, key) ? holder[key] : undefined;
  const present = own(own(entered, block_id), action_id);
  if (isObject(present)) return present;
  const [member, initial] = VALUES[type]!;
  return { type, [member]: element[initial] ?? (holdsList(control) ? [] : null) };
}

/** `state.values`: by block id and action id. `changed` take the place of what was entered. */
export function stateOf(
  controls: readonly Control[],
  entered: JsonObject,
  changed: ReadonlyMap<Control, JsonObject> = new Map(),
): JsonObject {
  const blocks = new Map<string, [string, JsonObject][]>();
  for (const control of controls.filter(valueMember)) {
    const value = changed.get(control) ?? valueOf(control, entered);
    blocks.set(control.block_id, [...(blocks.get(control.block_id) ?? []), [control.action_id, value]]);
  }
  return Object.fromEntries([...blocks].map(([block_id, values]) => [block_id, Object.fromEntries(values)]));
}
