import { collaborationOperations } from "./collaborations.js";
import { collectionOperations } from "./collections.js";
import { commentOperations } from "./comments.js";
import { downloadOperations } from "./downloads.js";
import { eventOperations } from "./events.js";
import { groupOperations } from "./groups.js";
import { hubCollaborationOperations } from "./hub-collaborations.js";
import { hubOperations } from "./hubs.js";
import { itemOperations } from "./items.js";
import { metadataTemplateOperations } from "./metadata-templates.js";
import { metadataOperations } from "./metadata.js";
import { searchOperations } from "./search.js";
import { taskOperations } from "./tasks.js";
import { tokenOperations } from "./tokens.js";
import { trashOperations } from "./trash.js";
import { uploadSessionOperations } from "./upload-sessions.js";
import { uploadOperations } from "./uploads.js";
import { userOperations } from "./users.js";
import { versionOperations } from "./versions.js";

export const operations = [
  ...itemOperations,
  ...trashOperations,
  ...uploadOperations,
  ...uploadSessionOperations,
  ...downloadOperations,
  ...versionOperations,
  ...searchOperations,
  ...commentOperations,
  ...taskOperations,
  ...collaborationOperations,
  ...collectionOperations,
  ...hubOperations,
  ...hubCollaborationOperations,
  ...metadataOperations,
  ...metadataTemplateOperations,
  ...eventOperations,
  ...userOperations,
  ...groupOperations,
  ...tokenOperations,
];
