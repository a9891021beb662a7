// Reading, changing, copying and making folders, files and web links.
import { z } from "zod";
import { emptyReply } from "../../kit/replies.js";
import { recordEvent } from "../events.js";
import { denied, notFound } from "../errors.js";
import { withFields } from "../fields.js";
import { copyItem } from "../items/copy.js";
import { findItem, isRoot, isUnmodified, mayDownload } from "../items/find.js";
import { ITEM_TYPES, KINDS } from "../items/kinds.js";
import { childrenOf, listing, sorted } from "../items/list.js";
import { renderItem, renderList } from "../items/render.js";
import { followHeader } from "../items/shared-links.js";
import { description, linkName, syncState, updateItem, UPDATES, webAddress } from "../items/update.js";
import { findRoom, located, newItem, placeIn, requireFit } from "../items/write.js";
import { operation, reference, sentId } from "../operation.js";
import { byOffset } from "../paging.js";

const NAMES = {
  folder: ["folders", "Folder"],
  file: ["files", "File"],
  web_link: ["webLinks", "WebLink"],
};

const ofEveryKind = ITEM_TYPES.flatMap((type) => {
  const { path, idIn } = KINDS[type];
  const [family, noun] = NAMES[type];
  return [
    operation({
      name: `${family}.get${noun}ById`,
      route: `GET ${path}`,
      query: { ...withFields, ...sorted, ...byOffset },
      async run({ params, query }, session) {
        const item = await findItem(session, type, idIn(params));
        return isUnmodified(session, item) ? emptyReply(304) : renderItem(session, item, query);
      },
    }),
    operation({
      name: `${family}.update${noun}ById`,
      route: `PUT ${path}`,
      query: withFields,
      body: UPDATES[type],
      async run({ params, query, body }, session) {
        const item = await findItem(session, type, idIn(params));
        return renderItem(session, await updateItem(session, item, body), query);
      },
    }),
  ];
});

const copy = z.object({ parent: reference, name: z.string().optional() });

export const itemOperations = [
  ...ofEveryKind,
  operation({
    name: "folders.getFolderItems",
    route: "GET /2.0/folders/{folder_id}/items",
    query: { ...withFields, ...listing },
    differences: "Sorting by `size` leaves folders in the order of their ids",
    async run({ params, query }, session) {
      const folder = await findItem(session, "folder", params.folder_id);
      return renderList(session, await childrenOf(session, folder), query);
    },
  }),
  operation({
    name: "folders.createFolder",
    route: "POST /2.0/folders",
    query: withFields,
    body: z.object({
      name: z.string(),
      parent: reference,
      description: description.optional(),
      sync_state: syncState.optional(),
    }),
    status: 201,
    async run({ query, body: { name, parent, ...rest } }, session) {
      const within = await findRoom(session, parent.id, "folder", name);
      await requireFit(session, within);
      const row = { ...newItem(session, "folder", name, placeIn(within)), ...rest };
      await session.db.insertInto("box_folders").values(row).execute();
      const folder = await located(session, row);
      await recordEvent(session, "ITEM_CREATE", folder);
      return renderItem(session, folder, query);
    },
  }),
  operation({
    name: "webLinks.createWebLink",
    route: "POST /2.0/web_links",
    query: withFields,
    body: z.object({
      url: webAddress,
      parent: reference,
      name: linkName.optional(),
      description: description.optional(),
    }),
    async run({ query, body: { url, parent, name = url, ...rest } }, session) {
      const within = await findRoom(session, parent.id, "web_link", name);
      const row = { ...newItem(session, "web_link", name, placeIn(within)), url, ...rest };
      await session.db.insertInto("box_web_links").values(row).execute();
      const link = await located(session, row);
      await recordEvent(session, "ITEM_CREATE", link);
      return renderItem(session, link, query);
    },
  }),
  operation({
    name: "files.copyFile",
    route: "POST /2.0/files/{file_id}/copy",
    query: withFields,
    body: copy.extend({ version: sentId.optional() }),
    status: 201,
    async run({ params, query, body }, session) {
      const file = await findItem(session, "file", params.file_id);
      if (!mayDownload(session, file)) throw denied();
      return renderItem(session, await copyItem(session, file, body), query);
    },
  }),
  operation({
    name: "folders.copyFolder",
    route: "POST /2.0/folders/{folder_id}/copy",
    query: withFields,
    body: copy,
    status: 201,
    async run({ params, query, body }, session) {
      const folder = await findItem(session, "folder", params.folder_id, "download");
      if (isRoot(folder)) throw denied();
      return renderItem(session, await copyItem(session, folder, body), query);
    },
  }),
  operation({
    name: "sharedLinksFiles.findFileForSharedLink",
    route: "GET /2.0/shared_items",
    query: withFields,
    async run({ query }, session) {
      const item = await followHeader(session);
      if (!item) throw notFound("boxapi", "");
      return isUnmodified(session, item) ? emptyReply(304) : renderItem(session, item, query);
    },
  }),
];
