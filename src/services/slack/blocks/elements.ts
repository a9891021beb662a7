import { z } from "zod";
import { anyOf, anyText, kind, listOf, plainText, upTo, webUrl } from "./parts.js";

const action = {
  action_id: upTo(255).optional(),
  placeholder: plainText(150).optional(),
  confirm: z
    .strictObject({
      title: plainText(100).optional(),
      text: anyText(300),
      confirm: plainText(30).optional(),
      deny: plainText(30).optional(),
      style: z.string().optional(),
    })
    .optional(),
};

export const option = z.strictObject({
  text: anyText(75),
  value: upTo(150).optional(),
  description: anyText(75).optional(),
  url: upTo(3000).optional(),
});

export const optionGroup = z.strictObject({ label: plainText(75), options: listOf(option, 100) });

const preselected = { initial_option: option.optional(), initial_options: z.array(option).optional() };

/** What is chosen at first must be on offer. */
function offersInitial(element: Record<string, unknown>): boolean {
  type Option = z.output<typeof option>;
  const groups = (element.option_groups ?? [element]) as { options?: Option[] }[];
  const offered = groups.flatMap(({ options = [] }) => options).map(({ value }) => value);
  const initial = [element.initial_option ?? [], element.initial_options ?? []].flat() as Option[];
  return initial.every(({ value }) => offered.includes(value));
}

const NOT_OFFERED = "the initial option must be one of the options";

export const image = kind("image", {
  alt_text: z.string().max(2000),
  image_url: webUrl.optional(),
  slack_file: z.strictObject({ id: z.string().optional(), url: z.string().optional() }).optional(),
  title: plainText(2000).optional(),
}).refine(
  ({ image_url, slack_file }) => image_url !== undefined || slack_file !== undefined,
  "missing required field: image_url",
);

export const buttons = kind(["button", "workflow_button"], {
  ...action,
  text: plainText(75),
  value: upTo(2000).optional(),
  url: upTo(3000).optional(),
  style: z.enum(["primary", "danger"]).optional(),
});

export const overflow = kind("overflow", { ...action, options: listOf(option, 5) });

export const pickers = [
  kind(["checkboxes", "radio_buttons"], { ...action, ...preselected, options: listOf(option, 10) }).refine(
    offersInitial,
    NOT_OFFERED,
  ),
  kind(["static_select", "multi_static_select"], {
    ...action,
    ...preselected,
    options: listOf(option, 100).optional(),
    option_groups: listOf(optionGroup, 100).optional(),
  })
    .refine(
      ({ options, option_groups }) => options !== undefined || option_groups !== undefined,
      "missing required field: options",
    )
    .refine(offersInitial, NOT_OFFERED),
  kind(
    ["users", "conversations", "channels", "external"].flatMap((source) => [
      `${source}_select`,
      `multi_${source}_select`,
    ]),
    {
      ...action,
      ...preselected,
      filter: z
        .strictObject({
          include: z.array(z.enum(["im", "mpim", "private", "public"])).optional(),
          exclude_external_shared_channels: z.boolean().optional(),
          exclude_bot_users: z.boolean().optional(),
        })
        .optional(),
    },
  ),
  kind("datepicker", { ...action, initial_date: z.iso.date().optional() }),
  kind("timepicker", { ...action, initial_time: z.iso.time({ precision: -1 }).optional() }),
  kind("datetimepicker", { ...action, initial_date_time: z.int().optional() }),
] as const;

export const inputs = anyOf(
  ...pickers,
  kind(["plain_text_input", "email_text_input", "url_text_input", "number_input", "rich_text_input", "file_input"], {
    ...action,
    min_length: z.int().min(0).max(3000, "must be less than 3001").optional(),
    max_length: z.int().min(1).max(3000, "must be less than 3001").optional(),
    dispatch_action_config: z
      .strictObject({ trigger_actions_on: z.array(z.enum(["on_enter_pressed", "on_character_entered"])).optional() })
      .optional(),
  }),
);
