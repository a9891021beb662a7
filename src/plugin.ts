// `soundstage/plugin`: what a plug-in builds its service from. See docs/adding-a-service.md.
export { sql } from "kysely";
export { z } from "zod";

export type * from "./services/contract.js";
export type * from "./services/events.js";
export type * from "./services/grading.js";
export type * from "./services/importer.js";
export type * from "./services/samples.js";
export type * from "./services/tool.js";

export { boolean, bytes, date, integer, json, number, text, time } from "./store/tables.js";
export type { Column, DatabaseOf, Json, Row, RowOf, Table, Tables } from "./store/tables.js";

export { contentTypeOf, formFields, isObject, parseJson, parseMultipart } from "./services/kit/bodies.js";
export { type Credential, credentialOf } from "./services/kit/credentials.js";
export { ApiError, notImplemented, VendorError } from "./services/kit/errors.js";
export { groupBy, indexBy, isAmong } from "./services/kit/lists.js";
export { runOperation } from "./services/kit/operation.js";
export { cutPage, decodeCursor, encodeCursor, pageSize } from "./services/kit/paging.js";
export { emptyReply, fileReply, jsonReply, Reply, textReply } from "./services/kit/replies.js";
export { type DescribedOperation, RestApi, type RestDefinition } from "./services/kit/rest/api.js";
export { Collection, type CollectionOptions, type Page, type PageRequest } from "./services/kit/rest/collection.js";
export { type OperationMaker, operationMaker, parameter, type RestOperation } from "./services/kit/rest/operation.js";
export { restService, type RestServiceDefinition, type RestSession } from "./services/kit/rest/service.js";
export { restTool } from "./services/kit/rest/tool.js";

export { type Act, CAREFUL, type Fact, type Family, type Fell, type Job, redrawUnless } from "./tasks/family.js";
export type { Company, Person } from "./tasks/companies/company.js";
export type { Task } from "./tasks/task.js";
export type { Board, Talk, Wording } from "./tasks/vocabulary/board.js";
export { absences } from "./tasks/vocabulary/absences.js";
export { consent, consentRule } from "./tasks/vocabulary/consents.js";
export { Authority } from "./tasks/vocabulary/rulings.js";
export * as wordings from "./tasks/vocabulary/wordings.js";
export { Slack } from "./tasks/services/slack/stage.js";
export * as slackActs from "./tasks/services/slack/acts.js";
export { Linear } from "./tasks/services/linear/stage.js";
export * as linearActs from "./tasks/services/linear/acts.js";
