import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { useStage } from "../../support/stage.js";
import { CLOCK, openSite } from "./site.js";

const stage = useStage();
const [NOW, DAY] = [Date.parse(CLOCK), 86_400_000];
const STATUSES = ["To Do", "In Progress", "Done"];
const PRIORITIES = ["Lowest", "Low", "Medium", "High", "Highest"];
const [USERS, LABELS, WORDS] = [
  ["ann", "bob", "cy"],
  ["red", "green", "blue"],
  ["ferry", "harbour", "fog", "größe"],
];
const daysAgo = (days: number) => new Date(NOW - days * DAY).toISOString();
const maybe = <T>(value: fc.Arbitrary<T>) => fc.option(value, { freq: 3 });

const rows = fc
  .sample(
    fc.record({
      project: fc.constantFrom("AA", "BB"),
      path: fc.array(fc.constantFrom(...STATUSES), { minLength: 1, maxLength: 4 }),
      priority: maybe(fc.constantFrom(...PRIORITIES)),
      assignee_id: maybe(fc.constantFrom(...USERS)),
      labels: fc.subarray(LABELS),
      story_points: maybe(fc.integer({ min: 0, max: 4 })),
      due: maybe(fc.integer({ min: -3, max: 3 })),
      age: fc.integer({ min: 10, max: 16 }),
      words: maybe(fc.subarray(WORDS, { minLength: 1 })),
    }),
    { seed: 1, numRuns: 70 },
  )
  .map((row, index) => ({ ...row, number: index + 1, key: `${row.project}-${index + 1}`, status: row.path.at(-1)! }));
type Row = (typeof rows)[number];

// An issue's nth change of status was made by the nth user, 9 - 2n days ago.
const movedAgo = (step: number) => 9 - 2 * step;
const seed = {
  _defaultUser: "ann",
  users: USERS.map((name) => ({ account_id: name, name })),
  issues: rows.map(({ path, due, age, words, ...row }) => ({
    ...row,
    summary: `After ${path.length} steps`,
    description: words && words.join(", ").replace("ö", "Ö"),
    due_date: due === null ? null : daysAgo(due).slice(0, 10),
    created_at: daysAgo(age),
  })),
  changelog: rows.flatMap(({ key, path }) =>
    path.slice(1).map((to_text, step) => ({
      issue_key: key,
      field: "status",
      from_text: path[step],
      to_text,
      author_id: USERS[step],
      created_at: daysAgo(movedAgo(step)),
    })),
  ),
};

/** Null is "unknown": what a comparison with an empty field gives, and NOT leaves as it is. */
interface Condition {
  jql: string;
  holds(row: Row): boolean | null;
}

const negated = (value: boolean | null) => (value === null ? null : !value);

function membership(
  field: string,
  choices: readonly (string | number)[],
  valuesOf: (row: Row) => unknown[],
): fc.Arbitrary<Condition> {
  return fc
    .tuple(
      fc.subarray([...choices, null], { minLength: 1, maxLength: Math.min(3, choices.length + 1) }),
      fc.boolean(),
      fc.boolean(),
    )
    .map(([items, isDenied, asList]) => {
      const written = items.map((item) => (item === null ? "EMPTY" : JSON.stringify(item)));
      const single = items[0] === null ? ["is", "is not"] : ["=", "!="];
      return {
        jql:
          asList || items.length > 1
            ? `${field} ${isDenied ? "not in" : "in"} (${written})`
            : `${field} ${single[+isDenied]} ${written[0]}`,
        holds(row) {
          const values = valuesOf(row).filter((value) => value !== null);
          const found =
            values.length > 0
              ? values.some((value) => items.includes(value as string))
              : items.includes(null)
                ? true
                : null;
          return isDenied ? negated(found) : found;
        },
      };
    });
}

function comparison(
  field: string,
  points: [string, number][],
  valueOf: (row: Row) => number | null,
): fc.Arbitrary<Condition> {
  const tests = {
    "<": (d: number) => d < 0,
    "<=": (d: number) => d <= 0,
    ">": (d: number) => d > 0,
    ">=": (d: number) => d >= 0,
  };
  return fc
    .tuple(fc.constantFrom(...Object.entries(tests)), fc.constantFrom(...points))
    .map(([[operator, fits], [written, point]]) => ({
      jql: `${field} ${operator} ${written}`,
      holds: (row) => (valueOf(row) === null ? null : fits(valueOf(row)! - point)),
    }));
}

const status = fc.constantFrom(...STATUSES);
const ago = fc.constantFrom(4, 6, 8, 10, 13);
const term = fc.oneof(
  membership("project", ["AA", "BB"], (row) => [row.project]),
  membership("status", STATUSES, (row) => [row.status]),
  membership("priority", PRIORITIES, (row) => [row.priority]),
  membership("assignee", USERS, (row) => [row.assignee_id]),
  membership("labels", LABELS, (row) => row.labels),
  membership('"Story Points"', [0, 1, 2], (row) => [row.story_points]),
  membership("resolution", ["Done"], (row) => [row.status === "Done" ? "Done" : null]),
  comparison(
    "priority",
    PRIORITIES.map((name, place) => [name, place]),
    (row) => row.priority && (PRIORITIES.indexOf(row.priority) as any),
  ),
  comparison(
    "cf[10016]",
    [
      ["2", 2],
      ["0.5", 0.5],
    ],
    (row) => row.story_points,
  ),
  comparison(
    "due",
    [
      ["now()", 0],
      ["-2d", -2],
      ["endOfDay(1)", 1],
      ['"2026/03/15"', -1],
      ["startOfWeek()", -1],
    ],
    (row) => (row.due === null ? null : -row.due),
  ),
  comparison(
    "created",
    [
      ["-12d", -12],
      ['"-1w 6d"', -13],
      ["2026-03-04", -12.375],
      ["startOfMonth()", -15.375],
    ],
    (row) => -row.age,
  ),
  fc.tuple(fc.subarray(WORDS, { minLength: 1, maxLength: 2 }), fc.boolean()).map(([words, isDenied]): Condition => ({
    jql: `description ${isDenied ? "!~" : "~"} "${words.toReversed().join(" ").replace("ferry", "Ferries").replace("harbour", "harb*")}"`,
    holds: (row) => row.words && words.every((word) => row.words!.includes(word)) !== isDenied,
  })),
  fc.tuple(status, fc.boolean()).map(([name, isDenied]): Condition => ({
    jql: `status was ${isDenied ? "not " : ""}"${name}"`,
    holds: (row) => row.path.includes(name) !== isDenied,
  })),
  fc.tuple(status, ago).map(([name, days]): Condition => ({
    jql: `status was "${name}" during (-${days}d, -${days}d)`,
    holds: (row) =>
      row.age >= days && row.path.filter((_, step) => step === 0 || movedAgo(step - 1) > days).at(-1) === name,
  })),
  fc.tuple(status, ago, fc.subarray(USERS, { minLength: 1 })).map(([name, days, users]): Condition => ({
    jql: `status changed to "${name}" by (${users}) after -${days}d`,
    holds: (row) =>
      row.path.slice(1).some((to, step) => to === name && users.includes(USERS[step]!) && movedAgo(step) < days),
  })),
);

const { condition } = fc.letrec<{ condition: Condition }>((tie) => ({
  condition: fc.oneof(
    { maxDepth: 3 },
    term,
    tie("condition").map((inner): Condition => ({
      jql: `NOT (${inner.jql})`,
      holds: (row) => negated(inner.holds(row)),
    })),
    fc.tuple(tie("condition"), tie("condition"), fc.boolean()).map(([a, b, isOr]): Condition => ({
      jql: `(${a.jql} ${isOr ? "OR" : "AND"} ${b.jql})`,
      holds(row) {
        const both = [a.holds(row), b.holds(row)];
        return both.includes(isOr) ? isOr : both.includes(null) ? null : !isOr;
      },
    })),
  ),
}));

let site: Awaited<ReturnType<typeof openSite>>;
let puffinway: typeof site;
beforeAll(async () => {
  site = await openSite(stage, { seed });
  puffinway = await openSite(stage);
});

test("JQL finds what a plain evaluation of the rows does", async () => {
  await fc.assert(
    fc.asyncProperty(condition, async ({ jql, holds }) => {
      expect((await site.keys(jql)).sort(), jql).toEqual(rows.flatMap((row) => (holds(row) ? row.key : [])).sort());
    }),
    { seed: 2, numRuns: 400 },
  );
});

test("pages follow one another in the order asked for, with empty values last", async () => {
  const keys: Record<string, (row: Row) => number | null> = {
    priority: (row) => (row.priority ? PRIORITIES.indexOf(row.priority) : null),
    assignee: (row) => (row.assignee_id ? USERS.indexOf(row.assignee_id) : null),
    status: (row) => STATUSES.indexOf(row.status),
    due: (row) => (row.due === null ? null : -row.due),
    created: (row) => -row.age,
    "cf[10016]": (row) => row.story_points,
  };
  const order = fc.uniqueArray(fc.tuple(fc.constantFrom(...Object.keys(keys)), fc.constantFrom(1, -1)), {
    minLength: 1,
    maxLength: 3,
    selector: ([field]) => field,
  });
  await fc.assert(
    fc.asyncProperty(order, async (terms) => {
      const jql = `created < now() ORDER BY ${terms.map(([field, sign]) => `${field} ${sign > 0 ? "ASC" : "DESC"}`)}`;
      const found = [];
      for (let page: any = {}; !page.isLast; found.push(...page.issues)) {
        page = await site.ok("POST", "/search/jql", {
          jql,
          fields: ["key"],
          maxResults: 13,
          nextPageToken: page.nextPageToken,
        });
      }
      const compare = (a: Row, b: Row) =>
        terms.map(([field, sign]) => sign * ((keys[field]!(a) ?? 99) - (keys[field]!(b) ?? 99))).find(Boolean) ??
        terms[0]![1] * (a.project.localeCompare(b.project) || a.number - b.number);
      expect(
        found.map(({ key }) => key),
        jql,
      ).toEqual(rows.toSorted(compare).map(({ key }) => key));
    }),
    { seed: 3, numRuns: 25 },
  );
});

test("a search gives ids alone unless asked, and no total", async () => {
  expect(await puffinway.ok("GET", "/search/jql?jql=key=IT-1")).toEqual({
    issues: [{ id: expect.any(String) }],
    isLast: true,
  });
});

test.each([
  ["type = Bug AND status = Done OR key = IT-1 AND priority = High", "IT-28 IT-1"],
  ['text ~ "\\"rekey timed out\\"" && !labels = red', "IT-16"],
  ['text ~ "mackerel OR grinder"', "OPS-13 OPS-11"],
  ['summary ~ "vpn -hotel" AND issuetype in standardIssueTypes()', "IT-18 IT-16"],
  ["parentEpic = IT-2 order by key", "IT-2 IT-7 IT-8"],
  ['"Epic Link" = IT-1 AND sprint in closedSprints()', "IT-4 IT-3"],
  ["assignee was 712020:noor-haddad AND assignee in membersOf(it-team) AND assignee changed", "IT-12"],
  ['status was Blocked on "2026-03-05"', "IT-4"],
  ["filter = Overdue AND project = OPS", "OPS-11 OPS-5"],
  ["worklogDate = 2026-03-12 AND timespent > 2h", "IT-16"],
  ['attachments is not EMPTY AND assignee = currentUser() OR "Flagged[Checkboxes]" = Impediment', "IT-30 IT-7"],
  ['issueLinkType = "is blocked by" AND statusCategory = "To Do" AND key > IT-7', "IT-8"],
])("%s", async (jql, found) => expect((await puffinway.keys(jql)).join(" ")).toBe(found));

test.each([
  ["order by created", "Unbounded JQL queries are not allowed here."],
  [
    "status = In Progress",
    "Expecting either a value, list or function but got 'In'. You must surround 'In' in quotation marks to use it as a value. (line 1, character 10)",
  ],
  ["project = IT status = Done", "Expecting either 'OR' or 'AND' but got 'status'. (line 1, character 14)"],
  ["assignee = a@b.example", "The character '@' is a reserved JQL character."],
  ['summary ~ "open', "The quoted string 'open' has not been completed."],
  ["project = IT AND", "Expecting a field name before the end of the query."],
  ["labels = select", "'select' is a reserved JQL word."],
  ["colour = red", "Field 'colour' does not exist or you do not have permission to view it."],
  ["summary = x", "The operator '=' is not supported by the 'summary' field."],
  ["status = Nope", "The value 'Nope' does not exist for the field 'status'."],
  ["sprint = openSprints()", "Operator '=' does not support the list value 'openSprints()' for field 'sprint'."],
  ["created > yesterday", "Date value 'yesterday' for field 'created' is invalid."],
  ["assignee = me()", "Unable to find JQL function 'me()'."],
  ["labels was red", "History searches do not support the 'labels' field."],
  [`${"(".repeat(3000)}key = IT-1`, "too complex"],
])("a fault is put in Jira's words (%#)", async (jql, message) => {
  expect(await puffinway.refusal("POST", "/search/jql", { jql })).toContain(message);
});

test("no text, as JQL or as a page token, gives a 5xx", async () => {
  const from = (words: string) => fc.constantFrom(...words.split(" "));
  const field = from(
    "project key type status statusCategory priority resolution assignee creator watcher voter worklogAuthor worklogDate labels component fixVersion parent parentEpic issueLink issueLinkType sprint rank filter summary text comment created due timespent votes watchers attachments subtasks hierarchyLevel Cost Flagged cf[10015] cf[10040] cf[10042] cf[10043] constructor __proto__",
  );
  const value = fc.oneof(
    from(
      `IT IT-1 12 -1 1e999 99999999999999999999 0000-00-00 9999-12-31 -9999999w 2h Done High EMPTY Overdue Network "" "*" "a*?b" "\\u0000" "\\ud800" now() currentUser() openSprints() startOfYear(-9999999) endOfMonth(1h) membersOf(it-team) linkedIssues(IT-7) releasedVersions(IT) watchedIssues() projectsLeadByUser(x) constructor()`,
    ),
    fc.string({ unit: "binary", maxLength: 8 }).map((words) => JSON.stringify(words)),
    fc.string({ maxLength: 12 }).map((words) => JSON.stringify(words)),
  );
  const operand = fc.oneof(
    value,
    value,
    fc.array(value, { maxLength: 3 }).map((items) => `(${items})`),
  );
  const operator = fc.constantFrom(
    "=",
    "=",
    "!=",
    "<",
    ">=",
    "~",
    "!~",
    "in",
    "not in",
    "is",
    "was",
    "was not in",
    "changed by",
    "changed during",
    "changed from",
    "was Done on",
  );
  const clause = fc
    .tuple(
      from("NOT "),
      field,
      operator,
      operand,
      fc.option(
        field.map((name) => `ORDER BY ${name}`),
        { nil: "", freq: 2 },
      ),
    )
    .map((parts) => parts.join(" "));
  const statuses = new Set<number>();
  await fc.assert(
    fc.asyncProperty(
      fc.oneof(
        { arbitrary: clause, weight: 8 },
        { arbitrary: fc.string({ unit: "binary" }), weight: 1 },
        { arbitrary: fc.string(), weight: 1 },
      ),
      async (jql) => {
        const { status } = await puffinway.send("POST", "/search/jql", { jql, maxResults: 2 });
        expect(status, jql).toBeLessThan(500);
        statuses.add(status);
      },
    ),
    { seed: 4, numRuns: 900 },
  );
  expect([...statuses].sort()).toEqual([200, 400]);

  const jql = "project = IT ORDER BY created, due";
  const [signature] = Buffer.from(
    (await puffinway.ok("POST", "/search/jql", { jql, maxResults: 1 })).nextPageToken,
    "base64url",
  )
    .toString()
    .split(":");
  for (const values of [
    '["2026-02-30T00:00:00.000Z",null,"IT",1]',
    '[null,null,"IT",1]',
    '["2026-02-03T00:00:00.000Z","x","IT",1e30]',
    "{",
    "[]",
  ]) {
    const nextPageToken = Buffer.from(`${signature}:${values}`).toString("base64url");
    expect(await puffinway.refusal("POST", "/search/jql", { jql, nextPageToken })).toMatch(/^400 .*token is invalid/);
  }
});

test("no tree, as ADF, and no text, as markup, gives a 5xx when written or read", async () => {
  const type = fc.constantFrom(
    ..."paragraph paragraph text heading bulletList listItem table tableRow tableCell codeBlock panel expand mention date emoji inlineCard mediaSingle rule constructor".split(
      " ",
    ),
  );
  const attrs = fc.dictionary(
    fc.constantFrom("level", "id", "url", "timestamp", "title", "language", "shortName"),
    fc.jsonValue({ maxDepth: 1 }),
  );
  const { node } = fc.letrec((tie) => ({
    node: fc.oneof(
      { maxDepth: 3 },
      fc.record({
        type: fc.constant("paragraph"),
        content: fc.array(fc.record({ type: fc.constant("text"), text: fc.string({ unit: "binary" }) }), {
          maxLength: 2,
        }),
      }),
      fc.record(
        { type, attrs, content: fc.array(tie("node"), { maxLength: 2 }), marks: fc.jsonValue({ maxDepth: 1 }) },
        { requiredKeys: ["type"] },
      ),
    ),
  }));
  const body = fc.oneof(
    fc.array(node, { maxLength: 2 }).map((content) => ({ type: "doc", version: 1, content })),
    fc.jsonValue(),
    fc.string({ unit: "binary" }),
  );
  const statuses = new Set<number>();
  await fc.assert(
    fc.asyncProperty(body, async (given) => {
      const [written, read] = typeof given === "string" ? [2, 3] : [3, 2];
      const { status } = await site.send("PUT", `/rest/api/${written}/issue/${rows[0]!.key}`, {
        fields: { environment: given },
      });
      statuses.add(status);
      if (status === 204)
        await site.ok("GET", `/rest/api/${read}/issue/${rows[0]!.key}?fields=environment&expand=renderedFields`);
    }),
    { seed: 5, numRuns: 200 },
  );
  expect([...statuses].sort()).toEqual([204, 400]);
});
