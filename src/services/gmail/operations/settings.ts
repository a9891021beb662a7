// The settings that are columns of the user: vacation, forwarding, and those for other clients.
import { z } from "zod";
import type { Json } from "../../../store/tables.js";
import { googleError } from "../../google/errors.js";
import { invalid, missing, unmet } from "../errors.js";
import { domainOf, isAddress } from "../identifiers.js";
import { field, operation, type Session, unlessEmpty } from "../session.js";
import type { User } from "../tables.js";

const MOST_FORWARDING_ADDRESSES = 100;
const LAST_TIME = Date.UTC(9999, 0);

const disposition = z.enum(["dispositionUnspecified", "leaveInInbox", "archive", "trash", "markRead"]);
const milliseconds = z
  .union([
    z.int(),
    z
      .string()
      .regex(/^\d{1,15}$/)
      .transform(Number),
  ])
  .pipe(z.number().min(0).max(LAST_TIME))
  .nullish();
const body = z.string().max(100_000).nullish();

const PREFERENCES = {
  Imap: z.object({
    enabled: z.boolean().default(false),
    autoExpunge: z.boolean().default(true),
    expungeBehavior: z.enum(["expungeBehaviorUnspecified", "archive", "trash", "deleteForever"]).default("archive"),
    maxFolderSize: z.literal([0, 1000, 2000, 5000, 10_000]).default(0),
  }),
  Pop: z.object({
    accessWindow: z.enum(["accessWindowUnspecified", "disabled", "fromNowOn", "allMail"]).default("disabled"),
    disposition: disposition.default("leaveInInbox"),
  }),
  Language: z.object({
    displayLanguage: z
      .string()
      .regex(/^[a-z]{2,3}(-\w{2,4})?$/)
      .default("en"),
  }),
};

async function update({ db, user }: Session, columns: Partial<User>): Promise<User> {
  await db.updateTable("gmail_users").set(columns).where("id", "=", user.id).execute();
  return { ...user, ...columns };
}

const vacationOf = (user: User): object => ({
  enableAutoReply: user.vacation_enabled,
  responseSubject: user.vacation_subject,
  responseBodyPlainText: user.vacation_text || undefined,
  responseBodyHtml: user.vacation_html || undefined,
  restrictToContacts: user.vacation_contacts_only,
  restrictToDomain: user.vacation_domain_only,
  startTime: user.vacation_start ? String(Date.parse(user.vacation_start)) : undefined,
  endTime: user.vacation_end ? String(Date.parse(user.vacation_end)) : undefined,
});

const forwardingOf = ({ forward_to, forward_disposition }: User): object =>
  forward_to
    ? { enabled: true, emailAddress: forward_to, disposition: forward_disposition ?? "leaveInInbox" }
    : { enabled: false };

function forwardingAddress(
  { forwarding_addresses: known }: User,
  address: string,
): { forwardingEmail: string; verificationStatus: string } {
  const forwardingEmail = address.toLowerCase();
  return Object.hasOwn(known, forwardingEmail)
    ? { forwardingEmail, verificationStatus: known[forwardingEmail]! }
    : missing();
}

export const settingsOperations = [
  operation({
    name: "users.settings.getVacation",
    route: "GET /settings/vacation",
    run: async (_, { user }) => vacationOf(user),
  }),
  operation({
    name: "users.settings.updateVacation",
    route: "PUT /settings/vacation",
    body: z.object({
      enableAutoReply: field.flag,
      responseSubject: z.string().max(1000).nullish(),
      responseBodyPlainText: body,
      responseBodyHtml: body,
      restrictToContacts: field.flag,
      restrictToDomain: field.flag,
      startTime: milliseconds,
      endTime: milliseconds,
    }),
    differences: "A contact is anyone whom the user has written to",
    async run({ body: sent }, session) {
      const { startTime, endTime, responseSubject, responseBodyPlainText, responseBodyHtml } = sent;
      if (sent.enableAutoReply && !(responseSubject || responseBodyPlainText || responseBodyHtml))
        invalid("A response needs a subject or a body");
      if (startTime && endTime && startTime >= endTime) invalid("The start time must precede the end time");
      const columns = {
        vacation_enabled: sent.enableAutoReply ?? false,
        vacation_subject: responseSubject ?? "",
        vacation_text: responseBodyPlainText ?? "",
        vacation_html: responseBodyHtml ?? "",
        vacation_contacts_only: sent.restrictToContacts ?? false,
        vacation_domain_only: sent.restrictToDomain ?? false,
        vacation_start: startTime ? new Date(startTime).toISOString() : null,
        vacation_end: endTime ? new Date(endTime).toISOString() : null,
      };
      return vacationOf(await update(session, columns));
    },
  }),
  operation({
    name: "users.settings.getAutoForwarding",
    route: "GET /settings/autoForwarding",
    run: async (_, { user }) => forwardingOf(user),
  }),
  operation({
    name: "users.settings.updateAutoForwarding",
    route: "PUT /settings/autoForwarding",
    body: z.object({ enabled: field.flag, emailAddress: field.text, disposition: disposition.nullish() }),
    differences: "Needs no service account",
    async run({ body: sent }, session) {
      const address = sent.enabled ? (sent.emailAddress?.toLowerCase() ?? "") : null;
      if (address !== null && session.user.forwarding_addresses[address] !== "accepted")
        unmet("Unrecognized forwarding address");
      return forwardingOf(
        await update(session, {
          forward_to: address,
          forward_disposition: address && (sent.disposition ?? "leaveInInbox"),
        }),
      );
    },
  }),
  operation({
    name: "users.settings.forwardingAddresses.list",
    route: "GET /settings/forwardingAddresses",
    run: async (_, { user }) => ({
      forwardingAddresses: unlessEmpty(
        Object.keys(user.forwarding_addresses)
          .sort()
          .map((address) => forwardingAddress(user, address)),
      ),
    }),
  }),
  operation({
    name: "users.settings.forwardingAddresses.get",
    route: "GET /settings/forwardingAddresses/{forwardingEmail}",
    run: async ({ params }, { user }) => forwardingAddress(user, params.forwardingEmail),
  }),
  operation({
    name: "users.settings.forwardingAddresses.create",
    route: "POST /settings/forwardingAddresses",
    body: z.object({ forwardingEmail: field.text }),
    ignores: ["verificationStatus"],
    differences: "Needs no service account. An address in another domain stays pending",
    async run({ body: sent }, session) {
      const { email, forwarding_addresses: known } = session.user;
      const address = sent.forwardingEmail?.toLowerCase() ?? "";
      if (!isAddress(address) || address === email) invalid("Invalid forwarding address");
      if (known[address])
        throw googleError(409, "alreadyExists", "Requested entity already exists", { status: "ALREADY_EXISTS" });
      if (Object.keys(known).length >= MOST_FORWARDING_ADDRESSES) unmet("Too many forwarding addresses");
      const status = domainOf(address) === domainOf(email) ? "accepted" : "pending";
      return forwardingAddress(
        await update(session, { forwarding_addresses: { ...known, [address]: status } }),
        address,
      );
    },
  }),
  operation({
    name: "users.settings.forwardingAddresses.delete",
    route: "DELETE /settings/forwardingAddresses/{forwardingEmail}",
    async run({ params }, session) {
      const { user } = session;
      const { forwardingEmail } = forwardingAddress(user, params.forwardingEmail);
      const left = Object.entries(user.forwarding_addresses).filter(([address]) => address !== forwardingEmail);
      const stopped = user.forward_to === forwardingEmail && { forward_to: null, forward_disposition: null };
      await update(session, { forwarding_addresses: Object.fromEntries(left), ...stopped });
    },
  }),
  ...Object.entries(PREFERENCES).flatMap(([title, shape]) => {
    const name = title.toLowerCase();
    return [
      operation({
        name: `users.settings.get${title}`,
        route: `GET /settings/${name}`,
        run: async (_, { user }) => user.preferences[name] ?? shape.parse({}),
      }),
      operation({
        name: `users.settings.update${title}`,
        route: `PUT /settings/${name}`,
        body: shape,
        async run({ body: sent }, session) {
          await update(session, { preferences: { ...session.user.preferences, [name]: sent as Json } });
          return sent;
        },
      }),
    ];
  }),
];
