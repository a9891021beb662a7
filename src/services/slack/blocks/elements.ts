import { z } from "zod";
import { anyOf, anyText, kind, listOf, plainText, upTo, webUrl } from "./parts.js";

const action = {
  action_id: upTo(255).optional(),
  placeholder: plainText(150).optional(),
  confirm: z
    .looseObject({
      title: plainText(100).optional(),
      text: anyText(300),
      confirm: plainText(30).optional(),
      deny: plainText(30).optional(),
    })
    .optional(),
};

const option = z.looseObject({ text: anyText(75), value: upTo(150).optional(), description: anyText(75).optional() });

export const image = kind("image", {
  alt_text: z.string().max(2000),
  image_url: webUrl.optional(),
  slack_file: z.looseObject({}).optional(),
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
  kind(["checkboxes", "radio_buttons"], { ...action, options: listOf(option, 10) }),
  kind(["static_select", "multi_static_select"], {
    ...action,
    options: listOf(option, 100).optional(),
    option_groups: listOf(z.looseObject({ label: plainText(75), options: listOf(option, 100) }), 100).optional(),
  }).refine(
    ({ options, option_groups }) => options !== undefined || option_groups !== undefined,
    "missing required field: options",
  ),
  kind(
    ["users", "conversations", "channels", "external"].flatMap((source) => [
      `${source}_select`,
      `multi_${source}_select`,
    ]),
    action,
  ),
  kind("datepicker", { ...action, initial_date: z.iso.date().optional() }),
  kind("timepicker", { ...action, initial_time: z.iso.time({ precision: -1 }).optional() }),
  kind("datetimepicker", { ...action, initial_date_time: z.int().optional() }),
] as const;

export const inputs = anyOf(
  ...pickers,
  kind(
    ["plain_text_input", "email_text_input", "url_text_input", "number_input", "rich_text_input", "file_input"],
    action,
  ),
);
