import { type Reply, send } from "../http.js";
import type { Scenario } from "../scenario.js";

export const ENG = "7ea30000-0000-4000-8000-000000000001";

export const issuesPage = (first: number): object => ({
  query: `{ issues(first: ${first}) {
    nodes { id identifier title priority createdAt state { name } assignee { name } }
    pageInfo { hasNextPage endCursor } } }`,
});

export const scenario: Scenario = {
  service: "linear",
  host: "api.linear.app",
  async act(client) {
    const graphql = (body: object): Promise<Reply> => send(client, "POST", "/graphql", body);
    await graphql({ query: "{ viewer { id name email } }" });
    await graphql({ query: "{ teams { nodes { id key name } } }" });
    await graphql(issuesPage(20));
    const { data } = await graphql({
      query: "mutation($input: IssueCreateInput!) { issueCreate(input: $input) { success issue { id identifier } } }",
      variables: { input: { teamId: ENG, title: "Hello" } },
    });
    await graphql({
      query: "mutation($id: String!) { issueUpdate(id: $id, input: { priority: 1 }) { success } }",
      variables: { id: data.issueCreate.issue.id },
    });
  },
  assertions: [{ diff_type: "added", entity: "issues", where: { title: "Hello", priority: 1 }, expected_count: 1 }],
};
