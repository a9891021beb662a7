import { bytes, type RowOf, text } from "../../../store/tables.js";
import type { SeedRows } from "../../contract.js";
import type { BoxTables } from "../tables.js";

const optional = { nullable: true } as const;
/** A path such as `Contracts/2026`. Folders on it that the seed lacks are made. */
const folder = text(optional);
/** The path of a file, folder or web link. */
const item = text(optional);
const local_path = text(optional);

export const seedShorthand = {
  box_folders: { folder },
  box_files: { folder, content: bytes(optional), local_path },
  box_web_links: { folder },
  box_file_versions: { item, text: text(optional), local_path },
  box_comments: { item },
  box_tasks: { item },
  box_collaborations: { item },
  box_hub_items: { item },
  box_metadata: { item },
  box_events: { item },
};

type Shorthand = typeof seedShorthand;

/** A seed's rows while they are being completed. */
export type Given = {
  [Name in keyof BoxTables]: (SeedRows<BoxTables>[Name][number] &
    (Name extends keyof Shorthand ? Partial<RowOf<{ key: []; columns: Shorthand[Name] }>> : unknown))[];
};
