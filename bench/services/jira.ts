import { clientsBySize } from "../episode.js";
import { send } from "../http.js";
import { startServer, UNSHARED } from "../processes.js";
import { compareTimes } from "../report.js";
import type { Measure, Scenario } from "../scenario.js";
import { interleave, timed } from "../statistics.js";

const API = "/rest/api/2";
const SIZES = [100_000, 1_000];

const search = (jql: string): string =>
  `${API}/search/jql?${new URLSearchParams({ jql, fields: "summary,status,assignee" })}`;

export const scenario: Scenario = {
  service: "jira",
  host: "puffinway.atlassian.net",
  async act(client) {
    await send(client, "GET", `${API}/project/search`);
    await send(client, "GET", search("project = IT AND resolution = Unresolved ORDER BY created DESC"));
    await send(client, "GET", `${API}/issue/IT-15`);
    await send(client, "POST", `${API}/issue/IT-15/comment`, { body: "Hello" });
    await send(client, "POST", `${API}/issue/IT-15/transitions`, { transition: { id: "21" } });
  },
  assertions: [
    { diff_type: "added", entity: "comments", where: { body: "Hello" }, expected_count: 1 },
    { diff_type: "changed", entity: "issues", expected_changes: { status: "In Progress" }, expected_count: 1 },
  ],
};

/** Two projects, three statuses, five priorities and seventeen people. The word `everyN` is in one issue of N. */
function seedOf(size: number): object {
  const users = Array.from({ length: 17 }, (_, index) => ({ account_id: `user${index}`, name: `User ${index}` }));
  const issues = Array.from({ length: size }, (_, index) => ({
    key: `${index % 2 ? "AA" : "BB"}-${(index >> 1) + 1}`,
    summary: `Mend the ferry${index % 7 ? "" : " every7"}${index === 3 ? " zeppelin" : ""}`,
    status: ["To Do", "In Progress", "Done"][index % 3],
    priority: ["Highest", "High", "Medium", "Low", "Lowest"][index % 5],
    assignee_id: `user${index % 17}`,
    labels: index % 11 ? [] : ["every11"],
    created_at: new Date(Date.UTC(2020, 0, 1, 0, 30 * index)).toISOString(),
  }));
  return { _defaultUser: "user0", users, issues };
}

const QUERIES = [
  'project = AA AND status = "In Progress"',
  "project = AA AND resolution = Unresolved ORDER BY created DESC",
  "assignee = currentUser() ORDER BY updated DESC",
  "labels = every11 ORDER BY Rank",
  "summary ~ every7 ORDER BY created DESC",
  "statusCategory != Done ORDER BY priority DESC, created ASC",
  "summary ~ zeppelin",
];

export const measure: Measure = async (scale) => {
  const server = await startServer("soundstage", "durable", UNSHARED);
  const clients = await clientsBySize(server, scenario, SIZES, seedOf);
  for (const jql of QUERIES) {
    const reads = clients.map((client) => () => timed(() => send(client, "GET", search(jql))));
    await interleave(10, reads);
    const [large, small] = await interleave(Math.ceil(100 * scale), reads);
    compareTimes(`${jql}, jira at 100,000 issues; at 1,000`, large!, small!, { atMost: 3 });
  }
  await Promise.all(clients.map((client) => client.destroy()));
  await server.stop();
};
