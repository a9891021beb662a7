import type { SampleCall, Samples } from "../samples.js";

const graphql = (query: string, variables?: object): SampleCall => ({ path: "graphql", body: { query, variables } });

export const samples: Samples = {
  reads: [
    graphql("query($first: Int) { issues(first: $first) { nodes { id title state { name } } } }", { first: 50 }),
    graphql('{ issue(id: "ENG-1") { title } teams { nodes { key description states { nodes { name } } } } }'),
  ],
  writes: [
    {
      id: "made",
      ...graphql("mutation($input: IssueCreateInput!) { issueCreate(input: $input) { issue { id } } }", {
        input: { teamId: "7ea30000-0000-4000-8000-000000000001", title: "Hello", priority: 1 },
      }),
    },
    graphql("mutation($id: String!, $title: String) { issueUpdate(id: $id, input: { title: $title }) { success } }", {
      id: "ENG-1",
      title: "Renamed",
    }),
    graphql("mutation($id: String!) { issueDelete(id: $id) { success } }", {
      id: "{{made.data.issueCreate.issue.id}}",
    }),
  ],
  gap: graphql("{ auditEntries { nodes { id } } }"),
};
