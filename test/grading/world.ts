import { compileSpec } from "../../src/grading/compile.js";
import { grade } from "../../src/grading/grade.js";
import { boolean, date, integer, json, text, time } from "../../src/store/tables.js";

const nullable = { nullable: true };
const operations = ["tasks.create", "tasks.delete", "tasks.list"];

/** Two made-up services: grading knows no vendor. */
export const services = [
  {
    name: "desk",
    hasOperation: async (name) => operations.includes(name),
    tables: {
      tasks: {
        key: ["id"],
        columns: {
          id: text(),
          title: text(nullable),
          owner: text(nullable),
          points: integer(nullable),
          done: boolean(nullable),
          due: date(nullable),
          closedAt: time(nullable),
          extra: json()(nullable),
          updatedAt: time({ nullable: true, bookkeeping: true }),
        },
      },
      notes: { key: ["id"], columns: { id: text(), taskId: text(), body: text() } },
      history: { key: ["id"], bookkeeping: true, columns: { id: text(), what: text() } },
      users: { key: ["id"], columns: { id: text() } },
    },
  },
  { name: "chat", hasOperation: async () => false, tables: { users: { key: ["id"], columns: { id: text() } } } },
];

export const add = (table, after, more = {}) => ({ table, before: null, after, ...more });
export const remove = (table, before, more = {}) => ({ table, before, after: null, ...more });
export const edit = (table, before, changes, more = {}) => ({
  table,
  before,
  after: { ...before, ...changes },
  ...more,
});

/** The record of a run that made `writes`, by default one to a request. */
export function recordOf(writes, more = {}) {
  const changes = writes.map((write, index) => ({
    service: "desk",
    origin: "agent",
    request: index + 1,
    key: JSON.stringify([(write.after ?? write.before).id]),
    bookkeeping: ["updatedAt"],
    ...write,
  }));
  const net = new Map();
  for (const change of changes.filter(({ origin }) => origin === "agent")) {
    const name = change.service + change.table + change.key;
    net.set(name, { ...(net.get(name) ?? change), after: change.after });
  }
  const agentDiff = { inserts: [], updates: [], deletes: [] } as any;
  for (const { service, table, before, after, bookkeeping } of net.values()) {
    const marks = { __service__: service, __table__: table };
    if (JSON.stringify(before) === JSON.stringify(after)) continue;
    if (before && after) {
      const __bookkeeping__ = bookkeeping === true ? Object.keys(after) : bookkeeping;
      agentDiff.updates.push({ ...marks, before, after, __bookkeeping__ });
    } else {
      const row = { ...(after ?? before), ...marks, ...(bookkeeping === true && { __bookkeeping__: true }) };
      agentDiff[after ? "inserts" : "deletes"].push(row);
    }
  }
  return { agentDiff, changes, requests: [], ...more };
}

export function request(number, calls, more = {}) {
  const blank = { kind: "call", origin: "agent", service: "desk", at: "", gaps: [], fault: null, error: null };
  return { ...blank, number, calls: calls.map((call) => ({ arguments: {}, ...call })), ...more };
}

/** `spec` may be a bare list of assertions. */
export async function gradeOf(spec, writes, more = {}) {
  const compiled = await compileSpec(Array.isArray(spec) ? { assertions: spec } : spec, services);
  return grade(compiled, recordOf(writes, more));
}
