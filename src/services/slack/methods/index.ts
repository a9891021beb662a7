import { connections } from "../events/connections.js";
import type { Method } from "../method.js";
import { assistant } from "./assistant.js";
import { bookmarks } from "./bookmarks.js";
import { canvases } from "./canvases.js";
import { channels } from "./channels.js";
import { chat } from "./chat.js";
import { conversations } from "./conversations.js";
import { directMessages } from "./direct-messages.js";
import { dnd } from "./dnd.js";
import { files } from "./files.js";
import { history } from "./history.js";
import { membership } from "./membership.js";
import { oauth } from "./oauth.js";
import { pins } from "./pins.js";
import { profiles } from "./profiles.js";
import { reactions } from "./reactions.js";
import { reminders } from "./reminders.js";
import { scheduledMessages } from "./scheduled-messages.js";
import { search } from "./search.js";
import { streams } from "./streams.js";
import { usergroups } from "./usergroups.js";
import { users } from "./users.js";
import { views } from "./views.js";
import { workspace } from "./workspace.js";

const families = [
  assistant,
  bookmarks,
  canvases,
  channels,
  chat,
  connections,
  conversations,
  directMessages,
  dnd,
  files,
  history,
  membership,
  oauth,
  pins,
  profiles,
  reactions,
  reminders,
  scheduledMessages,
  search,
  streams,
  usergroups,
  users,
  views,
  workspace,
];

/** Every method that acts as someone, by name. After adding one, run `node scripts/coverage.mjs`. */
export const methods: ReadonlyMap<string, Method> = new Map(families.flatMap((family) => Object.entries(family)));
