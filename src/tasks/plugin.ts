// What `soundstage/plugin` gives to those who write families.
export { type Act, CAREFUL, type Fact, type Family, type Fell, type Job, redrawUnless } from "./family.js";
export type { Company, Person } from "./companies/company.js";
export type { Task } from "./task.js";
export type { Board, Talk, Wording } from "./vocabulary/board.js";
export { absences } from "./vocabulary/absences.js";
export { consent, consentRule } from "./vocabulary/consents.js";
export { Authority } from "./vocabulary/rulings.js";
export * as wordings from "./vocabulary/wordings.js";
export { Slack } from "./services/slack/stage.js";
export * as slackActs from "./services/slack/acts.js";
export { Linear } from "./services/linear/stage.js";
export * as linearActs from "./services/linear/acts.js";
