// The three ways in which a whole message enters a mailbox.
import type { z } from "zod";
import type { WireRequest } from "../../contract.js";
import { parameter } from "../../kit/rest/operation.js";
import { invalid } from "../errors.js";
import { fileMessage, threadByHeaders, threadByRequest } from "../mail/file.js";
import { applyFilters } from "../mail/filters.js";
import {
  asOutgoing,
  checkRecipients,
  messageShape,
  newMessageId,
  READ_ONLY,
  sourceIn,
  storedContent,
} from "../mail/incoming.js";
import { checkLabels } from "../mail/relabel.js";
import { brief } from "../mail/render.js";
import { send } from "../mail/send.js";
import { headerDate } from "../mime/content.js";
import { headerValues } from "../mime/parse.js";
import { withHeaders } from "../mime/source.js";
import { operation, type Session } from "../session.js";
import type { Content } from "../tables.js";

const dateSource = { internalDateSource: parameter.oneOf("receivedTime", "dateHeader") };

async function unsent(
  session: Session,
  request: WireRequest,
  body: z.output<typeof messageShape>,
  isDated: boolean,
): Promise<Content> {
  await checkLabels(session, body.labelIds);
  if (body.labelIds.includes("DRAFT")) invalid("Invalid label: DRAFT");
  const given = await sourceIn(request, body);
  const source =
    headerValues(given.root, "Message-ID").length > 0
      ? given
      : withHeaders(given, { "Message-ID": newMessageId(session.context) });
  return storedContent(session.context, source, isDated ? headerDate(source.root) : undefined);
}

export const sendingOperations = [
  operation({
    name: "users.messages.send",
    route: "POST /messages/send",
    body: messageShape,
    ignores: READ_ONLY,
    differences: "Nothing bounces",
    async run({ request, body }, session) {
      const source = await sourceIn(request, body);
      checkRecipients(source, true);
      return brief(
        await send(session, await asOutgoing(session, source), (content) =>
          threadByRequest(session, content, body.threadId),
        ),
      );
    },
  }),
  operation({
    name: "users.messages.insert",
    route: "POST /messages",
    query: dateSource,
    body: messageShape,
    ignores: READ_ONLY,
    async run({ request, query, body }, session) {
      const content = await unsent(session, request, body, query.internalDateSource === "dateHeader");
      const labels = [...body.labelIds, ...(content.from === session.user.email ? ["SENT"] : [])];
      const threadId = await threadByRequest(session, content, body.threadId);
      return brief(await fileMessage(session, content, { origin: "inserted", labels, threadId }));
    },
  }),
  operation({
    name: "users.messages.import",
    route: "POST /messages/import",
    query: dateSource,
    body: messageShape,
    ignores: [...READ_ONLY, "neverMarkSpam"],
    differences: "Filters label it, but nothing is forwarded or marked as spam",
    async run({ request, query, body }, session) {
      const content = await unsent(session, request, body, query.internalDateSource !== "receivedTime");
      const { labels } = await applyFilters(session, content, body.labelIds);
      return brief(
        await fileMessage(session, content, {
          origin: "inserted",
          labels,
          threadId: await threadByHeaders(session, content),
        }),
      );
    },
  }),
];
