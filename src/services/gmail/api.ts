import { googleApi } from "../google/api.js";
import { unmet } from "./errors.js";
import { draftOperations } from "./operations/drafts.js";
import { filterOperations } from "./operations/filters.js";
import { historyOperations } from "./operations/history.js";
import { labelOperations } from "./operations/labels.js";
import { messageOperations } from "./operations/messages.js";
import { sendAsOperations } from "./operations/send-as.js";
import { sendingOperations } from "./operations/sending.js";
import { settingsOperations } from "./operations/settings.js";
import { threadOperations } from "./operations/threads.js";
import type { Session } from "./session.js";
import type { GmailTables, User } from "./tables.js";

const READS_BODIES = /(mail\.google\.com\/|gmail\.(readonly|modify|compose))$/;

export const api = googleApi<GmailTables, Session, User>({
  name: "gmail",
  namesStatus: true,
  accounts: { users: "gmail_users", tokens: "gmail_tokens" },
  uploads: "gmail_uploads",
  batchLimit: 100,
  operations: [
    ...messageOperations,
    ...sendingOperations,
    ...threadOperations,
    ...draftOperations,
    ...labelOperations,
    ...historyOperations,
    ...filterOperations,
    ...sendAsOperations,
    ...settingsOperations,
  ],
  open({ user, scopes }, context) {
    if (!user.is_active) unmet("Mail service not enabled");
    const isMetadataOnly =
      context.strictAuth && scopes !== undefined && !scopes.some((scope) => READS_BODIES.test(scope));
    return { context, db: context.db, user, isMetadataOnly };
  },
});
