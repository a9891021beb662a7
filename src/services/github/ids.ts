// Ids fit in 31 bits, as GraphQL's Int must.
import { createHash } from "node:crypto";

const EPOCH = Date.parse("2008-01-01T00:00:00Z");

/** The id of what its name alone identifies, such as a user. */
export function idOfName(name: string): number {
  return 1_000_000 + (createHash("sha1").update(name).digest().readUInt32BE() % 2_000_000_000);
}

/** GitHub's ids rise with time, so a row's is the first free one from here, whether it is seeded or made. */
export function idAtTime(time: string): number {
  return 100_000_000 + (Math.floor(Math.max(0, Date.parse(time) - EPOCH) / 1000) % 1_500_000_000);
}

/** A pull request has one id as an issue and another as itself. */
export const pullId = (issueId: number): number => issueId + 271_828_183;

export const NODE_PREFIXES = {
  User: "U",
  Bot: "BOT",
  Organization: "O",
  Team: "T",
  Repository: "R",
  Issue: "I",
  PullRequest: "PR",
  IssueComment: "IC",
  Label: "LA",
  Milestone: "MI",
  PullRequestReview: "PRR",
  PullRequestReviewComment: "PRRC",
  PullRequestReviewThread: "PRRT",
  Reaction: "REA",
  Release: "RE",
  ReleaseAsset: "RA",
  Ref: "REF",
  Commit: "C",
  Tree: "TREE",
  Blob: "B",
  Tag: "TA",
  CheckRun: "CR",
  CheckSuite: "CS",
  StatusContext: "SC",
  Workflow: "W",
  WorkflowRun: "WFR",
  IssueType: "IT",
  Event: "E",
  App: "A",
} as const;

export type NodeType = keyof typeof NODE_PREFIXES;

/** `parts` find the thing again: for what lies in a repository, that repository's id and then its own key. */
export function nodeId(type: NodeType, ...parts: (string | number)[]): string {
  return `${NODE_PREFIXES[type]}_kwDO${Buffer.from(parts.join(":")).toString("base64url")}`;
}

export function readNodeId(id: string): { type: NodeType; owner: string; key: string } | undefined {
  const [, prefix, encoded = ""] = /^([A-Z]+)_kwDO([\w-]{1,1000})$/.exec(id) ?? [];
  const type = (Object.keys(NODE_PREFIXES) as NodeType[]).find((name) => NODE_PREFIXES[name] === prefix);
  const text = Buffer.from(encoded, "base64url").toString();
  const [owner = "", ...key] = text.split(":");
  return type && !text.includes("\0") ? { type, owner, key: key.join(":") } : undefined;
}

/** A number in a path or an id. Anything else gives one that no row has. */
export const numberIn = (text: string): number => (/^\d{1,15}$/.test(text) ? Number(text) : -1);

export const isBot = (login: string): boolean => login.endsWith("[bot]");
export const ownerOf = (fullName: string): string => fullName.slice(0, fullName.indexOf("/"));
export const isLogin = (login: string): boolean => /^[a-z\d][\w.-]{0,38}(\[bot\])?$/i.test(login);
export const isRepositoryName = (name: string): boolean => /^[\w.-]{1,100}$/.test(name) && !/^\.\.?$|\.git$/.test(name);
export const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();
export const slugOf = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[^a-z0-9_]+/g, "-")
    .replace(/^-|-$/g, "");

export const privateEmail = (login: string): string => `${idOfName(login)}+${login}@users.noreply.github.com`;

/** The login of whoever has this address in a commit. */
export function loginByEmail(
  users: readonly { login: string; email?: string | null }[],
): (email: string) => string | null {
  const owners = new Map(
    users.flatMap(({ login, email }) =>
      [email ?? "", `${login}@users.noreply.github.com`].map((address) => [address.toLowerCase(), login] as const),
    ),
  );
  return (email) => (email && owners.get(email.toLowerCase().replace(/^\d+\+(?=.*@users\.noreply\.)/, ""))) || null;
}
