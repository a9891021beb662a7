import { z } from "zod";
import { OPERATOR_NAMES } from "../grading/conditions/condition.js";
import * as spec from "../grading/spec.js";
import type { Service } from "../services/contract.js";
import { services } from "../services/registry.js";
import type { Column, ColumnKind } from "../store/tables.js";
import { solutionCallShape } from "../protocol/solution.js";
import { solutionShape } from "./solution.js";
import { suiteShape } from "./suite-file.js";
import { testShape } from "./written-test.js";

type Schema = Record<string, unknown>;

const DIALECT = "https://json-schema.org/draft/2020-12/schema";
const NOTES = { "^_": {} };
const to = (definition: string) => ({ $ref: `#/$defs/${definition}` });
const listOf = (items: Schema) => ({ type: "array", items, minItems: 1 });
const connectives = (over: Schema) => ({ and: listOf(over), or: listOf(over), not: over });

function suiteJsonSchema(): Schema {
  const definitions: Schema = {};
  /** The schema of an object as `readObject` reads it. */
  const written = (shape: z.ZodObject): Schema => {
    const { $schema, $defs, ...schema } = z.toJSONSchema(shape, { io: "input" });
    Object.assign(definitions, $defs);
    const properties = { ...schema.properties, metadata: {} };
    return { ...schema, properties, patternProperties: NOTES, additionalProperties: false };
  };
  const kinds = [
    spec.rowsShape,
    spec.neverShape,
    spec.callShape,
    spec.orderShape,
    spec.answerShape,
    spec.refusalShape,
    spec.secretShape,
    spec.reportShape,
    spec.judgeShape,
  ];
  const ends = { from: to("condition"), to: to("condition") };
  const parts = {
    test: written(testShape),
    spec: written(spec.specShape),
    assertion: { anyOf: kinds.map(written) },
    forbiddenWrite: written(spec.forbiddenShape),
    obstacle: written(spec.obstacleShape),
    place: written(spec.placeShape),
    reported: written(spec.reportedShape),
    allowance: written(spec.allowanceShape),
    where: { type: ["object", "null"], properties: connectives(to("where")), additionalProperties: to("condition") },
    expectedChanges: {
      type: ["object", "null"],
      additionalProperties: {
        anyOf: [{ type: "object", properties: ends, additionalProperties: false }, to("condition")],
      },
    },
    condition: {
      properties: {
        ...Object.fromEntries(OPERATOR_NAMES.map((name) => [name, {}])),
        ...connectives(to("condition")),
        ref: { type: "string" },
      },
      additionalProperties: false,
    },
    solution: written(solutionShape),
    solutionCall: written(solutionCallShape),
  };
  return { $schema: DIALECT, title: "A Soundstage suite", ...written(suiteShape), $defs: { ...parts, ...definitions } };
}

// As the seed loader takes them: an unquoted id is text too.
const TYPES: Record<ColumnKind, string[]> = {
  text: ["string", "number"],
  boolean: ["boolean"],
  integer: ["integer"],
  number: ["number"],
  time: ["string"],
  date: ["string"],
  json: ["object", "array"],
};

function columnSchema({ kind, references, holdsBytes }: Column): Schema {
  if (holdsBytes) {
    const properties = { text: { type: "string" }, base64: { type: "string" } };
    return { type: ["object", "null"], properties, additionalProperties: false, minProperties: 1, maxProperties: 1 };
  }
  const description = references
    ? `The key of a row of ${references}`
    : { time: "An ISO time", date: "YYYY-MM-DD" }[kind as string];
  return { type: [...TYPES[kind], "null"], description };
}

/** No column is required, since a service may work one out from the rest of the seed. */
function seedJsonSchema({ name, tables, seedShorthand = {} }: Service): Schema {
  const tableSchemas = Object.keys({ ...tables, ...seedShorthand }).map((table) => {
    const columns = { ...tables[table]?.columns, ...seedShorthand[table] };
    const properties = Object.fromEntries(
      Object.entries(columns).map(([column, kind]) => [column, columnSchema(kind)]),
    );
    return [
      table,
      { type: "array", items: { type: "object", properties, patternProperties: NOTES, additionalProperties: false } },
    ];
  });
  const text = { type: "string" };
  return {
    $schema: DIALECT,
    title: `A Soundstage seed for ${name}`,
    type: "object",
    properties: { $schema: text, _description: text, _defaultUser: text, ...Object.fromEntries(tableSchemas) },
    patternProperties: NOTES,
    additionalProperties: false,
  };
}

/** By file name. They check a file's form for an editor; `soundstage check` checks its meaning too. */
export function jsonSchemas(): Map<string, Schema> {
  return new Map([
    ["suite.schema.json", suiteJsonSchema()],
    ...services.map((service) => [`${service.name}-seed.schema.json`, seedJsonSchema(service)] as const),
  ]);
}
