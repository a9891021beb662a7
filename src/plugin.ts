// `soundstage/plugin`: what a plug-in builds its service from. See docs/adding-a-service.md.
export { sql } from "kysely";
export { z } from "zod";

export type * from "./services/actions.js";
export type * from "./services/contract.js";
export type * from "./services/events.js";
export type { CallVariant, DestructiveWrite, ServiceGrading, TableGrading, World } from "./services/grading.js";
export type * from "./services/importer.js";
export type * from "./services/samples.js";
export type * from "./services/tool.js";

export { boolean, bytes, date, integer, json, number, text, time } from "./store/tables.js";
export type { Column, DatabaseOf, Json, Row, RowOf, Table, Tables } from "./store/tables.js";

export { actionMaker, cannot } from "./services/kit/action.js";
export { contentTypeOf, formFields, isObject, parseJson, parseMultipart } from "./services/kit/bodies.js";
export { TooCostly } from "./errors.js";
export { bounded, mapBounded } from "./services/kit/bounded.js";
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

export * from "./tasks/plugin.js";
