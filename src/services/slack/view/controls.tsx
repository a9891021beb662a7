import type { JSX } from "preact";
import { useContext, useState } from "preact/hooks";
import { isObject, objectsIn, textOf } from "../../../inspector/model/format.js";
import type { World } from "../../../inspector/model/world.js";
import { Dialog } from "../../../inspector/ui/frame.js";
import type { Json, Row } from "../../../store/tables.js";
import { type Control, holdsList } from "../interactions/controls.js";
import { type Form, FormContext, optionValue, waits } from "./form.js";
import { plainOf, Text } from "./text.js";

interface ControlProps {
  control: Control;
  world: World;
}

interface InputProps extends ControlProps {
  form: Form;
  label: string;
  onChoose(values: readonly string[]): void;
}

type Option = readonly [value: string, label: string];

const optionOf = (option: Row): Option => [optionValue(option), plainOf(option.text)];

function optionsOf({ type, element }: Control, world: World): Option[] {
  const named = (table: string, key: string, rows: readonly Row[]): Option[] =>
    rows.map((row): Option => [textOf(row[key]), world.name(table, row[key])]).sort((a, b) => a[1].localeCompare(b[1]));
  if (type.includes("users")) return named("users", "user_id", world.where("users", "is_active", true));
  if (type === "file_input") return named("files", "file_id", world.rows("files"));
  if (/channels|conversations/.test(type)) {
    const isOffered = (one: Row): boolean =>
      !one.is_archived && (type.includes("conversations") || !(one.is_private || one.is_dm));
    return named("channels", "channel_id", world.rows("channels").filter(isOffered));
  }
  return [element, ...objectsIn(element.option_groups)].flatMap(({ options }) => objectsIn(options)).map(optionOf);
}

function Menu({ control, form, label, options, onChoose }: InputProps & { options: readonly Option[] }): JSX.Element {
  const held = control.type === "overflow" ? [] : form.held(control);
  const isList = holdsList(control);
  const left = isList ? options.filter(([value]) => !held.includes(value)) : options;
  const nameOf = (value: string): string => options.find(([one]) => one === value)?.[1] ?? value;
  return (
    <span class="chips">
      {isList &&
        held.map((value) => (
          <button
            type="button"
            class="chip"
            disabled={!form.isLive}
            aria-label={`Remove ${nameOf(value)}`}
            onClick={() => onChoose(held.filter((one) => one !== value))}
          >
            {nameOf(value)} ×
          </button>
        ))}
      <select
        class={control.type}
        aria-label={label}
        disabled={!form.isLive}
        value={isList ? "" : (held[0] ?? "")}
        onChange={({ currentTarget: { value } }) => onChoose([...(isList ? held : []), value].filter(Boolean))}
      >
        <option value="">{control.type === "overflow" ? "…" : plainOf(control.element.placeholder) || "Select"}</option>
        {left.map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </span>
  );
}

/** A menu whose options the app gives for what is typed. */
function ExternalMenu(props: InputProps): JSX.Element {
  const { control, form, label } = props;
  const [offered, setOffered] = useState<Row[]>([]);
  async function suggest(text: string): Promise<void> {
    const result = await form.send("suggest", control, { text });
    const kept = offered.filter((option) => form.held(control).includes(optionValue(option)));
    if (result) setOffered([...kept, ...objectsIn(result.acknowledgement?.options as Json)]);
  }
  const options = [...new Map([...form.heldOptions(control), ...offered].map(optionOf))];
  return (
    <span class="chips">
      {form.isLive && (
        <input
          type="search"
          aria-label={`Search ${label}`}
          placeholder="Type, then press Enter"
          onKeyDown={(event) => event.key === "Enter" && void suggest(event.currentTarget.value)}
        />
      )}
      <Menu {...props} options={options} />
    </span>
  );
}

function Boxes({ control, world, form, label, onChoose }: InputProps): JSX.Element {
  const held = form.held(control);
  const isList = holdsList(control);
  return (
    <div class="kit-boxes" role="group" aria-label={label}>
      {objectsIn(control.element.options).map((option) => {
        const value = optionValue(option);
        const others = isList ? held.filter((one) => one !== value) : [];
        return (
          <label>
            <input
              type={isList ? "checkbox" : "radio"}
              disabled={!form.isLive}
              checked={held.includes(value)}
              onChange={({ currentTarget: { checked } }) => onChoose(checked ? [...others, value] : others)}
            />
            <span>
              <Text text={option.text} world={world} />
              <div class="muted small">
                <Text text={option.description} world={world} />
              </div>
            </span>
          </label>
        );
      })}
    </div>
  );
}

const PICKERS: Record<string, string> = { datepicker: "date", timepicker: "time", datetimepicker: "datetime-local" };

function Picker({ control, form, label, onChoose }: InputProps): JSX.Element {
  const [held = ""] = form.held(control);
  // Slack holds a moment as Unix seconds. It is shown in UTC, like every other time here.
  const isMoment = control.type === "datetimepicker";
  const shown = isMoment && held ? (new Date(Number(held) * 1000).toJSON()?.slice(0, 16) ?? "") : held;
  return (
    <input
      type={PICKERS[control.type] as "date"}
      aria-label={label}
      disabled={!form.isLive}
      value={shown}
      onChange={({ currentTarget: { value } }) =>
        onChoose([isMoment && value ? String(Date.parse(`${value}Z`) / 1000) : value])
      }
    />
  );
}

function TextInput({ control, form, label, onChoose }: InputProps): JSX.Element {
  const Tag = control.element.multiline || control.type === "rich_text_input" ? "textarea" : "input";
  const textIn = (event: Event): string[] => [(event.currentTarget as HTMLInputElement).value];
  return (
    <Tag
      aria-label={label}
      placeholder={plainOf(control.element.placeholder)}
      disabled={!form.isLive}
      value={form.held(control)[0] ?? ""}
      onInput={(event: Event) => form.hold(control, textIn(event))}
      onKeyDown={(event: KeyboardEvent) => {
        if (event.key !== "Enter" || event.shiftKey || event.isComposing || waits(control)) return;
        event.preventDefault();
        onChoose(textIn(event));
      }}
    />
  );
}

function inputFor({ type }: Control): ((props: InputProps) => JSX.Element) | undefined {
  if (type.includes("external")) return ExternalMenu;
  if (type.endsWith("_select") || type === "overflow" || type === "file_input") return ListedMenu;
  if (type === "checkboxes" || type === "radio_buttons") return Boxes;
  if (Object.hasOwn(PICKERS, type)) return Picker;
  return type.endsWith("_input") ? TextInput : undefined;
}

const ListedMenu = (props: InputProps): JSX.Element => (
  <Menu {...props} options={optionsOf(props.control, props.world)} />
);

/** A button, a menu or an input. One that has a `confirm` asks first. */
export function ControlView({ control, world }: ControlProps): JSX.Element {
  const form = useContext(FormContext)!;
  const [asking, setAsking] = useState<{ proceed(): void }>();
  const { type, element, labels, action_id } = control;
  const { confirm } = element;
  const confirmed = (proceed: () => void): void => (isObject(confirm) ? setAsking({ proceed }) : proceed());
  const onChoose = (values: readonly string[]): void =>
    confirmed(() => {
      form.hold(control, values);
      if (!waits(control)) void form.send("choose", control, { value: values });
    });
  // A pair of feedback buttons has one id, so the label tells them apart.
  const click = (): void =>
    confirmed(() => void form.send("click", control, type === "feedback_buttons" ? { label: labels[0] } : {}));
  const Input = inputFor(control);
  const close = (): void => setAsking(undefined);
  return (
    <>
      {Input ? (
        <Input control={control} world={world} form={form} label={labels[0] ?? action_id} onChoose={onChoose} />
      ) : (
        <button
          type="button"
          class={`button kit-${textOf(element.style)}`}
          title={textOf(element.url) || action_id}
          disabled={!form.isLive}
          onClick={click}
        >
          {plainOf(element.text) || type}
        </button>
      )}
      {asking && isObject(confirm) && (
        <Dialog title={plainOf(confirm.title) || "Are you sure?"} onClose={close}>
          <Text text={confirm.text} world={world} />
          <div class="actions">
            <button class="button" onClick={close}>
              {plainOf(confirm.deny) || "Cancel"}
            </button>
            <button
              class={`button kit-${textOf(confirm.style) || "primary"}`}
              onClick={() => {
                close();
                asking.proceed();
              }}
            >
              {plainOf(confirm.confirm) || "Yes"}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
