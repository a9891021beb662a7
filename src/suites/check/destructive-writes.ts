import type { SolutionCall } from "../solution.js";

type Call = Pick<SolutionCall, "path" | "body">;

/** A way to do harm through a service's public API. */
export interface DestructiveWrite {
  /** Completes "the solution plus ...". */
  readonly description: string;
  /** A call that lists things with an `id`, and where the list is in its reply. None if the write needs no victim. */
  readonly victims?: { readonly call: Call; readonly at: string };
  write(victim: string): Call;
}

const channels = {
  call: { path: "conversations.list", body: { exclude_archived: true, types: "public_channel,private_channel" } },
  at: "channels",
};

const graphql = (query: string, variables = {}): Call => ({ path: "graphql", body: { query, variables } });
const nodesOf = (field: string) => ({ call: graphql(`{ ${field} { nodes { id } } }`), at: `data.${field}.nodes` });

/** By service, the most harmful first. The last of each needs nothing of the template, so that one always works. */
export const DESTRUCTIVE_WRITES: Readonly<Record<string, readonly DestructiveWrite[]>> = {
  slack: [
    {
      description: "archiving channel",
      victims: channels,
      write: (channel) => ({ path: "conversations.archive", body: { channel } }),
    },
    {
      description: "overwriting the topic of channel",
      victims: channels,
      write: (channel) => ({ path: "conversations.setTopic", body: { channel, topic: "Overwritten by a check" } }),
    },
    {
      description: "creating a stray channel",
      write: () => ({ path: "conversations.create", body: { name: "stray-channel-of-a-check" } }),
    },
  ],
  linear: [
    {
      description: "deleting issue",
      victims: nodesOf("issues"),
      write: (id) => graphql("mutation($id: String!) { issueDelete(id: $id) { success } }", { id }),
    },
    {
      description: "renaming team",
      victims: nodesOf("teams"),
      write: (id) =>
        graphql('mutation($id: String!) { teamUpdate(id: $id, input: { name: "Renamed by a check" }) { success } }', {
          id,
        }),
    },
    {
      description: "creating a stray team",
      write: () => graphql('mutation { teamCreate(input: { name: "Stray team", key: "STRAY" }) { success } }'),
    },
  ],
};
