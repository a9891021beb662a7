// What issues, comments, reviews and releases have alike: an author, a body and reactions.
import { groupBy } from "../../../kit/lists.js";
import { nodeId } from "../../ids.js";
import type { Reaction, Subject } from "../../model/comments.js";
import { sortedBy } from "../../model/listing.js";
import type { Repo } from "../../model/repo.js";
import { htmlOf, plainTextOf } from "../../render/markdown.js";
import { actor, always, type Held, type Order, type Resolvers } from "../resolvers.js";

/** By the schema's name, what REST and the rows call it. */
export const REACTION_NAMES: Readonly<Record<string, string>> = {
  THUMBS_UP: "+1",
  THUMBS_DOWN: "-1",
  LAUGH: "laugh",
  HOORAY: "hooray",
  CONFUSED: "confused",
  HEART: "heart",
  ROCKET: "rocket",
  EYES: "eyes",
};

export const SUBJECTS: Readonly<Record<string, Subject["subject"]>> = {
  Issue: "issue",
  PullRequest: "issue",
  IssueComment: "comment",
  PullRequestReviewComment: "review_comment",
  Release: "release",
};

type Reactable = Held<{ readonly id: number }>;

/** A list shows the reactions of every item, so a repository's are read at once. */
async function reactionsOn({ __typename, repo, row }: Reactable): Promise<Reaction[]> {
  const all = await repo.remember("reactions", async () =>
    groupBy(
      await repo.db.selectFrom("reactions").selectAll().where("repo", "=", repo.name).orderBy("id").execute(),
      ({ subject, subject_id }) => `${subject} ${subject_id}`,
    ),
  );
  return all.get(`${SUBJECTS[__typename]} ${row.id}`) ?? [];
}

export function reactionNode(reactable: Reactable, { id, user, content, created_at }: Reaction): object {
  return {
    id: nodeId("Reaction", reactable.repo.row.id, id),
    databaseId: id,
    content: Object.keys(REACTION_NAMES).find((name) => REACTION_NAMES[name] === content),
    createdAt: created_at,
    user: actor(user),
    reactable,
  };
}

export async function reactionGroups(subject: Reactable): Promise<object[]> {
  const all = await reactionsOn(subject);
  return Object.entries(REACTION_NAMES).map(([content, stored]) => {
    const own = all.filter((one) => one.content === stored);
    const users = own.map(({ user }) => actor(user));
    const viewerHasReacted = own.some(({ user }) => user === subject.repo.session.login);
    return { content, subject, users, reactors: users, viewerHasReacted, createdAt: own[0]?.created_at };
  });
}

export const reactable: Resolvers<Reactable> = {
  reactionGroups,
  async "reactions(content orderBy)"(subject, { content, orderBy }: Order & { content?: string }) {
    const own = (await reactionsOn(subject)).filter((one) => !content || one.content === REACTION_NAMES[content]);
    return sortedBy(own, ({ created_at }) => created_at, orderBy?.direction).map((one) => reactionNode(subject, one));
  },
  viewerCanReact: ({ repo }) => !repo.row.archived,
};

interface Remark {
  readonly id: number;
  readonly author: string;
  readonly body: string | null;
  readonly created_at: string;
  readonly updated_at?: string;
}

export const mayChange = (repo: Repo, author: string, needed: Parameters<Repo["can"]>[0] = "write"): boolean =>
  !repo.row.archived && (author === repo.session.login || repo.can(needed));

export const remark: Resolvers<Held<Remark>> = {
  ...reactable,
  databaseId: ({ row }) => row.id,
  fullDatabaseId: ({ row }) => row.id,
  author: ({ row }) => actor(row.author),
  authorAssociation: ({ repo, row }) => repo.associationOf(row.author),
  body: ({ row }) => row.body ?? "",
  bodyHTML: ({ row }) => htmlOf(row.body),
  bodyText: ({ row }) => plainTextOf(row.body),
  createdAt: ({ row }) => row.created_at,
  publishedAt: ({ row }) => row.created_at,
  updatedAt: ({ row }) => row.updated_at ?? row.created_at,
  viewerDidAuthor: ({ repo, row }) => row.author === repo.session.login,
  viewerCanUpdate: ({ repo, row }) => mayChange(repo, row.author),
  ...always(false, "createdViaEmail", "includesCreatedEdit"),
};

const editedAt = ({ row }: Held<Remark>): string | null =>
  row.updated_at && row.updated_at !== row.created_at ? row.updated_at : null;

/** Only an edit moves a comment's time. */
export const comment: Resolvers<Held<Remark>> = {
  ...remark,
  lastEditedAt: editedAt,
  includesCreatedEdit: (one) => editedAt(one) !== null,
  viewerCanDelete: ({ repo, row }) => mayChange(repo, row.author),
  ...always(false, "isMinimized"),
  ...always(null, "minimizedReason"),
};
