import type { Operations } from "../model/operation.js";
import * as uploads from "../uploads.js";
import * as agents from "./agents.js";
import * as attachments from "./attachments.js";
import * as comments from "./comments.js";
import * as customViews from "./custom-views.js";
import * as issues from "./issues/index.js";
import * as relations from "./issues/relations.js";
import * as labels from "./labels.js";
import * as notifications from "./notifications.js";
import * as cycles from "./planning/cycles.js";
import * as documents from "./planning/documents.js";
import * as initiatives from "./planning/initiatives.js";
import * as milestones from "./planning/milestones.js";
import * as projects from "./planning/projects.js";
import * as statusUpdates from "./planning/status-updates.js";
import * as reactions from "./reactions.js";
import * as search from "./search.js";
import * as templates from "./templates.js";
import * as memberships from "./workspace/memberships.js";
import * as people from "./workspace/people.js";
import * as states from "./workspace/states.js";
import * as teams from "./workspace/teams.js";
import * as webhooks from "./workspace/webhooks.js";

const families: { queries?: Operations; mutations?: Operations }[] = [
  ...[people, teams, memberships, states, webhooks],
  ...[issues, relations, labels, comments, reactions, attachments, notifications, search],
  ...[projects, milestones, statusUpdates, cycles, documents, initiatives],
  ...[agents, templates, customViews, uploads],
];

export const queries: Operations = Object.fromEntries(
  families.flatMap((family) => Object.entries(family.queries ?? {})),
);
export const mutations: Operations = Object.fromEntries(
  families.flatMap((family) => Object.entries(family.mutations ?? {})),
);
