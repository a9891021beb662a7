import { z } from "zod";
import type { Diff } from "../store/changes.js";

const place = { __table__: z.string(), __service__: z.string() };
const row = z.record(z.string(), z.unknown());

const diffRow = z
  .looseObject({ ...place, __bookkeeping__: z.literal(true).optional(), __script__: z.literal(true).optional() })
  .meta({ id: "DiffRow", description: "The row's columns, with marks beside them" });

const diffUpdate = z
  .object({
    ...place,
    before: row,
    after: row,
    __bookkeeping__: z.array(z.string()).optional(),
    __script__: z.array(z.string()).optional(),
  })
  .meta({ id: "DiffUpdate" });

/** Describes replies only, so it is given the exact type that the store's diffs have. */
export const diff = z
  .object({ inserts: z.array(diffRow), updates: z.array(diffUpdate), deletes: z.array(diffRow) })
  .meta({ id: "Diff" }) as unknown as z.ZodType<Diff>;
