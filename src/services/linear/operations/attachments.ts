import { z } from "zod";
import type { Args } from "../model/entity.js";
import { filled, upTo, valuesOf, webAddress } from "../model/inputs.js";
import {
  archives,
  creates,
  list,
  names,
  one,
  onRow,
  updates,
  type Operation,
  type Operations,
} from "../model/operation.js";
import type { Values } from "../model/writer.js";
import type { Session } from "../session.js";
import type { Stored } from "../tables/index.js";
import { createComment } from "./comments.js";
import { recordHistory } from "./issues/activity.js";

const text = z.string().nullish();
const metadata = z.object({
  id: z.union([z.string(), z.number()]).nullish(),
  title: text,
  messages: z.array(z.object({ subject: text, body: text, timestamp: text })).nullish(),
  attributes: z.array(z.object({ name: z.string(), value: z.string() })).nullish(),
});
const RULES = { metadata, url: webAddress, iconUrl: webAddress, title: filled(2048), subtitle: upTo(2048) };

/** An issue has one attachment for each URL, so attaching it again updates that one. */
async function attach(
  session: Session,
  { id, ...values }: Values<"attachments">,
  defaults: Values<"attachments"> = {},
): Promise<Stored<"attachments">> {
  const [existing] = await session.read.where("attachments", { issueId: values.issueId, url: values.url });
  if (existing) return session.write.update("attachments", existing, values);
  const attachment = await session.write.create("attachments", {
    ...defaults,
    ...values,
    id,
    creatorId: session.viewer.id,
  });
  await recordHistory(session, attachment.issueId, { attachmentId: attachment.id });
  return attachment;
}

/** With no integration to fetch details from, Linear makes a plain link. */
const links = (sourceType: string, options = ""): Operation => ({
  takes: names(`id title ${options}`),
  async run(args: Args, session) {
    const values = await valuesOf(session, "attachments", args, RULES);
    return attach(session, values, { title: values.url, sourceType });
  },
});

export const queries: Operations = {
  attachment: one("attachments"),
  attachments: list("attachments"),
  attachmentsForURL: list(
    "attachments",
    ({ url }) =>
      (row, statement) =>
        `${row}.url = ${statement.value(url)}`,
  ),
  attachmentIssue: onRow("attachments", ({ issueId }, { read }) => read.get("issues", issueId)),
};

export const mutations: Operations = {
  attachmentCreate: creates(
    "attachments",
    { inputs: "id subtitle iconUrl metadata groupBySource commentBody", rules: RULES },
    async (values, session, { commentBody }) => {
      const comments =
        commentBody && !(await session.read.exists("attachments", { issueId: values.issueId, url: values.url }));
      const attachment = await attach(session, values);
      if (comments) await createComment(session, { issueId: attachment.issueId, body: commentBody as string });
      return attachment;
    },
  ),
  attachmentUpdate: updates("attachments", { inputs: "subtitle iconUrl metadata", rules: RULES }),
  attachmentDelete: archives("attachments"),
  attachmentLinkURL: links("api", "skipLinkback"),
  attachmentLinkGitHubIssue: links("github"),
  attachmentLinkGitHubPR: links("github", "skipLinkback"),
  attachmentLinkSlack: links("slack"),
};
