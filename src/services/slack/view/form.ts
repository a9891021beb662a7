// What a person has entered on one message or view, and how it reaches the app.
import { createContext } from "preact";
import { useState } from "preact/hooks";
import type { ActResult } from "../../../protocol/bots.js";
import { isObject, objectsIn, textOf } from "../../../inspector/model/format.js";
import type { Json, Row } from "../../../store/tables.js";
import { type Control, controlsIn, valueMember, valueOf } from "../interactions/controls.js";
import type { Player } from "./player.js";

export interface Form {
  /** False where the reader is only looking. */
  readonly isLive: boolean;
  /** By block id. */
  readonly errors: Row;
  /** Text, ids or options' values. */
  held(control: Control): readonly string[];
  /** The options that were chosen before, which a menu that the app fills does not list. */
  heldOptions(control: Control): Row[];
  hold(control: Control, values: readonly string[]): void;
  send(action: string, control: Control, input?: Record<string, unknown>): Promise<ActResult | undefined>;
  submit(): void;
}

export const FormContext = createContext<Form | undefined>(undefined);

export const optionValue = (option: Row): string =>
  textOf(option.value ?? (isObject(option.text) ? option.text.text : ""));

/** An input tells the app nothing until something else does, unless its block asks. */
export const waits = ({ block }: Control): boolean => block.type === "input" && block.dispatch_action !== true;

const keyOf = ({ block_id, action_id }: Control): string => JSON.stringify([block_id, action_id]);

const wordsIn = (node: Row): string => textOf(node.text ?? node.url) || objectsIn(node.elements).map(wordsIn).join("");

function itemOf(item: Json): string {
  if (!isObject(item)) return textOf(item);
  return item.type === "rich_text" ? wordsIn(item) : textOf(item.id) || optionValue(item);
}

interface FormParts {
  readonly player: Player | undefined;
  /** With their ids. */
  readonly blocks: readonly Row[];
  /** What tells an action where to look. */
  readonly place: Record<string, unknown>;
  readonly entered?: Json | undefined;
  readonly errors?: Json | undefined;
}

export function useForm({ player, blocks, place, entered, errors }: FormParts): Form {
  const [drafts, setDrafts] = useState<Record<string, { values: readonly string[]; isSent: boolean }>>({});
  const stored = (control: Control): Json[] => {
    const member = valueMember(control);
    return member ? [valueOf(control, isObject(entered) ? entered : {})[member] ?? []].flat() : [];
  };
  const unsent = (): Control[] =>
    controlsIn(blocks).filter((one) => waits(one) && drafts[keyOf(one)]?.isSent === false);
  const note = (control: Control, values: readonly string[], isSent: boolean): void =>
    setDrafts((last) => ({ ...last, [keyOf(control)]: { values, isSent } }));
  const act: Form["send"] = (action, { block_id, action_id }, input) =>
    player!.act(action, { ...place, block_id, action_id, ...input });
  return {
    isLive: player !== undefined,
    errors: isObject(errors) ? errors : {},
    held: (control) => drafts[keyOf(control)]?.values ?? stored(control).map(itemOf),
    heldOptions: (control) => objectsIn(stored(control)),
    hold: (control, values) => note(control, values, false),
    async send(action, control, input) {
      // The app is told the state of every input, so what has been typed goes first.
      for (const other of action === "suggest" ? [] : unsent()) {
        const { values } = drafts[keyOf(other)]!;
        if (!(await act("choose", other, { value: values }))) return undefined;
        note(other, values, true);
      }
      return act(action, control, input);
    },
    submit() {
      const values = unsent().map((control) => [control.block_id, drafts[keyOf(control)]!.values]);
      void player!.act("submit", { values: Object.fromEntries(values) });
    },
  };
}
