import { sql } from "kysely";
import { z } from "zod";
import { googleError } from "../../google/errors.js";
import { invalid, missing, unmet } from "../errors.js";
import { isAddress } from "../identifiers.js";
import { field, operation, type Session } from "../session.js";
import type { GmailRow } from "../tables.js";

type Sender = GmailRow<"gmail_send_as">;

const MOST_SENDERS = 100;
const READ_ONLY = ["isPrimary", "verificationStatus"];

const senderShape = z.object({
  sendAsEmail: field.text,
  displayName: z.string().max(200).nullish(),
  replyToAddress: field.text,
  signature: z.string().max(10_000).nullish(),
  isDefault: field.flag,
  treatAsAlias: field.flag,
});

const sendersOf = ({ db, user }: Session): Promise<Sender[]> =>
  db
    .selectFrom("gmail_send_as")
    .selectAll()
    .where("user_id", "=", user.id)
    .orderBy((eb) => eb("email", "<>", user.email))
    .orderBy("email")
    .execute();

const findSender = async (session: Session, address: string): Promise<Sender> =>
  (await sendersOf(session)).find(({ email }) => email === address.toLowerCase()) ?? missing();

const senderOf = ({ user }: Session, sender: Sender): object => ({
  sendAsEmail: sender.email,
  displayName: sender.display_name,
  replyToAddress: sender.reply_to,
  signature: sender.signature,
  isDefault: sender.is_default,
  ...(sender.email === user.email
    ? { isPrimary: true }
    : { treatAsAlias: sender.treat_as_alias, verificationStatus: sender.is_verified ? "accepted" : "pending" }),
});

async function makeDefault({ context, user }: Session, email: string): Promise<void> {
  await context.bookkeeping
    .updateTable("gmail_send_as")
    .set({ is_default: sql<boolean>`email = ${email}` })
    .where("user_id", "=", user.id)
    .where(sql<boolean>`is_default <> (email = ${email})`)
    .execute();
}

/** Writes `old` as `body` changes it. What the body leaves out comes from `kept`. */
async function save(
  session: Session,
  body: z.output<typeof senderShape>,
  old: Sender,
  kept: Sender | undefined,
): Promise<object> {
  if (body.replyToAddress && !isAddress(body.replyToAddress)) invalid("Invalid reply-to address");
  if (body.isDefault && !old.is_verified) unmet("An unverified address cannot be the default");
  const text = (sent: string | null | undefined, held: string | undefined): string =>
    sent === undefined ? (held ?? "") : (sent ?? "");
  const sender = {
    ...old,
    display_name: text(body.displayName, kept?.display_name),
    reply_to: text(body.replyToAddress, kept?.reply_to),
    signature: text(body.signature, kept?.signature),
    treat_as_alias: body.treatAsAlias ?? old.treat_as_alias,
    is_default: body.isDefault || old.is_default,
  };
  await session.db
    .insertInto("gmail_send_as")
    .values(sender)
    .onConflict((conflict) => conflict.columns(["user_id", "email"]).doUpdateSet(sender))
    .execute();
  if (body.isDefault) await makeDefault(session, sender.email);
  return senderOf(session, sender);
}

export const sendAsOperations = [
  operation({
    name: "users.settings.sendAs.list",
    route: "GET /settings/sendAs",
    run: async (_, session) => ({ sendAs: (await sendersOf(session)).map((sender) => senderOf(session, sender)) }),
  }),
  operation({
    name: "users.settings.sendAs.get",
    route: "GET /settings/sendAs/{sendAsEmail}",
    run: async ({ params }, session) => senderOf(session, await findSender(session, params.sendAsEmail)),
  }),
  operation({
    name: "users.settings.sendAs.create",
    route: "POST /settings/sendAs",
    body: senderShape,
    ignores: READ_ONLY,
    differences: "Needs no service account. An address that is not among the user's aliases stays pending",
    async run({ body }, session) {
      const { user } = session;
      const email = body.sendAsEmail?.toLowerCase() ?? "";
      if (!isAddress(email)) invalid("Invalid sendAsEmail");
      const senders = await sendersOf(session);
      if (senders.some((sender) => sender.email === email))
        throw googleError(409, "alreadyExists", "Requested entity already exists", { status: "ALREADY_EXISTS" });
      if (senders.length >= MOST_SENDERS) unmet("Too many send-as addresses");
      const blank = { display_name: "", reply_to: "", signature: "", is_default: false, treat_as_alias: true };
      return save(
        session,
        body,
        { ...blank, user_id: user.id, email, is_verified: user.aliases.includes(email) },
        undefined,
      );
    },
  }),
  ...(["PUT", "PATCH"] as const).map((method) =>
    operation({
      name: `users.settings.sendAs.${method === "PUT" ? "update" : "patch"}`,
      route: `${method} /settings/sendAs/{sendAsEmail}`,
      body: senderShape,
      ignores: READ_ONLY,
      async run({ params, body }, session) {
        const old = await findSender(session, params.sendAsEmail);
        return save(session, body, old, method === "PATCH" ? old : undefined);
      },
    }),
  ),
  operation({
    name: "users.settings.sendAs.delete",
    route: "DELETE /settings/sendAs/{sendAsEmail}",
    async run({ params }, session) {
      const { email, is_default } = await findSender(session, params.sendAsEmail);
      if (email === session.user.email) invalid("Cannot delete primary send-as");
      await session.db
        .deleteFrom("gmail_send_as")
        .where("user_id", "=", session.user.id)
        .where("email", "=", email)
        .execute();
      if (is_default) await makeDefault(session, session.user.email);
    },
  }),
  operation({
    name: "users.settings.sendAs.verify",
    route: "POST /settings/sendAs/{sendAsEmail}/verify",
    differences: "No mail is sent",
    async run({ params }, session) {
      if ((await findSender(session, params.sendAsEmail)).is_verified) unmet("The address is already verified");
    },
  }),
];
