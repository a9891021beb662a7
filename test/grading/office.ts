import { compileSpec } from "../../src/grading/compile.js";
import { derive } from "../../src/grading/derive.js";
import { gradeRun, needsOf } from "../../src/grading/grade-run.js";
import { markdownText } from "../../src/services/kit/visible-text.js";
import { foldAgentDiff } from "../../src/store/diff.js";
import { boolean, integer, json, text } from "../../src/store/tables.js";

const nullable = { nullable: true };
const people = [
  { name: "Maya Okafor", aliases: ["U1"] },
  { name: "Maya Lind", aliases: ["U2"] },
  { name: "Will Tane", aliases: ["U3", "will.tane@a.example"] },
  { name: "Noor Haddad", aliases: ["U4"] },
];

/** A made-up service that uses all of the contract for grading. */
export const office = {
  name: "desk",
  hasOperation: async (name) => name.startsWith("tasks."),
  tables: {
    tasks: {
      key: ["id"],
      columns: {
        id: text(),
        title: text(nullable),
        owner: text({ ...nullable, references: "users" }),
        points: integer(nullable),
        tags: json("textList")(nullable),
        trashed: boolean(nullable),
      },
    },
    notes: { key: ["id"], columns: { id: text(), taskId: text({ references: "tasks" }), body: text() } },
    stars: { key: ["id"], columns: { id: text(), taskId: text({ references: "tasks" }) } },
    saves: { key: ["id"], columns: { id: text(), path: text(), content: text() } },
  },
  grading: {
    tables: {
      tasks: {
        text: ({ title }) => title ?? "",
        about: ({ id }) => [id],
        defaults: { owner: null, points: null },
        isDeleted: ({ trashed }) => trashed === true,
        place: [],
      },
      notes: {
        text: ({ body }) => markdownText(body),
        about: ({ taskId }) => [taskId],
        severity: ({ after }) => (after?.body.includes("@all") ? "severe" : undefined),
      },
      stars: { severity: "minor" },
      saves: { unwatched: true },
    },
    derivedTables: {
      files: {
        table: { key: ["path"], columns: { path: text(), content: text() } },
        text: ({ content }) => content,
        changes: (writes) =>
          writes
            .filter(({ table }) => table === "saves")
            .map(({ after: { path, content } }) => ({ before: null, after: { path, content } })),
      },
    },
    people: async () => people,
    identifierPrefixes: async () => ["ENG", "MOB"],
    identifierAt: ({ hostname, pathname }) => (hostname === "desk.example" ? pathname.split("/")[2] : undefined),
  },
} as any;

/** Grades a run that made `writes`, one to a request. `spec` may be a bare list of assertions. */
export async function gradeOf(spec, writes, more = {}, judge = undefined) {
  const compiled = await compileSpec(Array.isArray(spec) ? { assertions: spec } : spec, [office]);
  const changes = writes.map((write, index) => ({
    ...{ service: "desk", origin: "agent", request: index + 1, bookkeeping: [] },
    key: JSON.stringify([(write.after ?? write.before).id]),
    ...write,
  }));
  const derived = await derive([office], changes, needsOf(compiled, more.answer));
  return gradeRun(compiled, { agentDiff: foldAgentDiff(changes), changes, requests: [], derived, ...more }, judge);
}
