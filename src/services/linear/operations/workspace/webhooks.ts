import { z } from "zod";
import { invalidArgument, refused } from "../../errors.js";
import { filled, oneOf, upTo } from "../../model/inputs.js";
import {
  archives,
  creates,
  forAdmins,
  list,
  names,
  one,
  onRow,
  updates,
  type Operations,
} from "../../model/operation.js";
import type { Values } from "../../model/writer.js";
import type { Session } from "../../session.js";

const RESOURCE_TYPES = names(`
  Attachment AuditEntry Comment Customer CustomerNeed Cycle Document Initiative InitiativeUpdate Issue IssueLabel IssueSLA
  Project ProjectLabel ProjectUpdate Reaction Release ReleaseNote User`);

const RULES = {
  // Linear wants a public HTTPS address. A receiver under test is seldom either.
  url: upTo(1000).refine((url) => /^https?:\/\//i.test(url) && URL.canParse(url), "must be a URL address"),
  label: upTo(64).refine((label) => !/https?:\/\//i.test(label), "must not contain a URL"),
  secret: filled(256),
  resourceTypes: z.array(oneOf(...RESOURCE_TYPES)).min(1, "should not be empty"),
};

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const newSecret = ({ context }: Session): string => `lin_wh_${context.ids.characters(ALPHABET, 44)}`;

async function requireNewAddress({ read }: Session, { id, url, teamId = null }: Values<"webhooks">): Promise<void> {
  if ((await read.where("webhooks", { url, teamId })).some((other) => other.id !== id)) {
    throw refused("A webhook with this URL already exists for the same teams.");
  }
}

export const queries: Operations = { webhook: forAdmins(one("webhooks")), webhooks: forAdmins(list("webhooks")) };

export const mutations: Operations = {
  webhookCreate: forAdmins(
    creates(
      "webhooks",
      { inputs: "id label secret enabled teamId allPublicTeams", rules: RULES },
      async (values, session) => {
        const webhook = { ...values, teamId: values.allPublicTeams ? null : values.teamId };
        if (!webhook.allPublicTeams && !webhook.teamId)
          throw invalidArgument("teamId", "must be given unless allPublicTeams is true");
        await requireNewAddress(session, webhook);
        return session.write.create("webhooks", {
          ...webhook,
          secret: values.secret ?? newSecret(session),
          creatorId: session.viewer.id,
        });
      },
    ),
  ),
  webhookUpdate: forAdmins(
    updates(
      "webhooks",
      { inputs: "url label secret enabled resourceTypes", rules: RULES },
      async (webhook, values, session) => {
        if (values.url) await requireNewAddress(session, { ...webhook, ...values });
        return session.write.update("webhooks", webhook, values);
      },
    ),
  ),
  webhookRotateSecret: forAdmins(
    onRow(
      "webhooks",
      async (webhook, session) =>
        (await session.write.update("webhooks", webhook, { secret: newSecret(session) })).secret,
    ),
  ),
  webhookDelete: forAdmins(archives("webhooks")),
};
