// Repositories, refs and commits.
import { ApiError, notImplemented } from "../../../kit/errors.js";
import { found, notFound, unprocessable } from "../../errors.js";
import { generateRepo } from "../../model/copies.js";
import { commitFiles } from "../../model/files.js";
import { mergeInto } from "../../model/merging.js";
import { updateRef } from "../../model/ref-updates.js";
import { HEADS, refsOf, resolveCommit, shortName, tipOf } from "../../model/refs.js";
import { findRepo, type Repo } from "../../model/repo.js";
import { createRepo, type Settings, setStar, updateRepo } from "../../model/repositories.js";
import type { Session } from "../../session.js";
import { openNode } from "../nodes.js";
import { held, heldCommit, heldRepo, type Mutations } from "../resolvers.js";

interface RepositoryInput {
  readonly repositoryId: string;
  readonly name: string;
  readonly ownerId?: string;
  readonly visibility?: string;
  readonly description?: string;
  readonly homepageUrl?: string;
  readonly hasIssuesEnabled?: boolean;
  readonly hasProjectsEnabled?: boolean;
  readonly hasWikiEnabled?: boolean;
  readonly template?: boolean;
  readonly includeAllBranches?: boolean;
}

interface CommitInput {
  readonly branch: Partial<Record<"id" | "branchName" | "repositoryNameWithOwner", string | null>>;
  readonly expectedHeadOid: string;
  readonly message: { headline: string; body?: string | null };
  readonly fileChanges?: {
    additions?: { path: string; contents: string }[] | null;
    deletions?: { path: string }[] | null;
  };
}

function settingsOf(input: RepositoryInput): Settings {
  if (input.visibility === "INTERNAL") throw notImplemented("internal repositories");
  return {
    private: input.visibility === undefined ? undefined : input.visibility === "PRIVATE",
    description: input.description === "" ? null : input.description,
    homepage: input.homepageUrl === "" ? null : input.homepageUrl,
    has_issues: input.hasIssuesEnabled,
    has_projects: input.hasProjectsEnabled,
    has_wiki: input.hasWikiEnabled,
    is_template: input.template,
  };
}

const ownerAt = async (session: Session, id: string | undefined): Promise<string | undefined> =>
  id ? (await openNode(session, id, "User", "Organization")).login : undefined;

const changing =
  (settings: (input: RepositoryInput) => Parameters<typeof updateRepo>[1]) =>
  async (input: RepositoryInput, session: Session): Promise<object> => {
    const { repo } = await openNode(session, input.repositoryId, "Repository");
    return { repository: heldRepo(await updateRepo(repo, settings(input))) };
  };

const starring =
  (starred: boolean) =>
  async ({ starrableId }: { starrableId: string }, session: Session): Promise<object> => {
    const starrable = await openNode(session, starrableId, "Repository");
    await setStar(starrable.repo, starred);
    return { starrable };
  };

async function moveRef(repo: Repo, ref: string, to: string, force?: boolean): Promise<object> {
  repo.require("write");
  if ((await repo.git.rowsOf([to])).length === 0)
    throw notFound(`Could not resolve to an object with the oid '${to}'.`);
  await updateRef(repo, { ref, to, force });
  return { ref: held("Ref", repo, (await refsOf(repo)).get(ref)) };
}

async function branchAt(
  session: Session,
  { id, branchName, repositoryNameWithOwner: name }: CommitInput["branch"],
): Promise<[Repo, string]> {
  if (id) {
    const { repo, row } = await openNode(session, id, "Ref");
    return [repo, row.name.replace(HEADS, "")];
  }
  if (!branchName || !name)
    throw unprocessable("Either the branch's id, or branchName and repositoryNameWithOwner, must be given");
  return [
    found(await findRepo(session, name), `Could not resolve to a Repository with the name '${name}'.`),
    branchName.replace(/^refs\/heads\//, ""),
  ];
}

export const repositoryMutations: Mutations = {
  "createRepository(ownerId description homepageUrl hasIssuesEnabled hasWikiEnabled template)": async (
    input: RepositoryInput,
    session,
  ) => ({
    repository: heldRepo(
      await createRepo(session, await ownerAt(session, input.ownerId), input.name, settingsOf(input)),
    ),
  }),
  async "cloneTemplateRepository(description includeAllBranches)"(input: RepositoryInput, session) {
    const { repo } = await openNode(session, input.repositoryId, "Repository");
    return {
      repository: heldRepo(
        await generateRepo(
          repo,
          await ownerAt(session, input.ownerId),
          input.name,
          settingsOf(input),
          input.includeAllBranches,
        ),
      ),
    };
  },
  "updateRepository(name description homepageUrl hasIssuesEnabled hasProjectsEnabled hasWikiEnabled template)":
    changing((input) => ({ ...settingsOf(input), name: input.name })),
  archiveRepository: changing(() => ({ archived: true })),
  unarchiveRepository: changing(() => ({ archived: false })),
  addStar: starring(true),
  removeStar: starring(false),

  async createRef({ repositoryId, name, oid }: Record<"repositoryId" | "name" | "oid", string>, session) {
    const { repo } = await openNode(session, repositoryId, "Repository");
    if (!/^refs\/[^/]+\//.test(name))
      throw unprocessable(`"${name.slice(0, 300)}" is not a valid fully-qualified ref name`);
    if ((await refsOf(repo)).has(name)) throw unprocessable(`A ref named "${name}" already exists in the repository.`);
    return moveRef(repo, name, oid);
  },
  async "updateRef(force)"({ refId, oid, force }: { refId: string; oid: string; force?: boolean }, session) {
    const { repo, row } = await openNode(session, refId, "Ref");
    return moveRef(repo, row.name, oid, force);
  },
  async deleteRef({ refId }: { refId: string }, session) {
    const { repo, row } = await openNode(session, refId, "Ref");
    repo.require("write");
    await updateRef(repo, { ref: row.name, to: undefined });
    return {};
  },
  async "createCommitOnBranch(fileChanges)"(
    { branch: named, expectedHeadOid, message, fileChanges }: CommitInput,
    session,
  ) {
    const [repo, branch] = await branchAt(session, named);
    repo.require("write");
    const tip = found(await tipOf(repo, branch), `Branch "${branch}" was not found.`);
    if (tip !== expectedHeadOid)
      throw new ApiError(
        409,
        "STALE_DATA",
        `Expected branch to point to "${expectedHeadOid}" but it did not. Pull and try again.`,
      );
    const files: [string, Buffer | null][] = [];
    for (const { path } of fileChanges?.deletions ?? []) {
      if (!(await repo.git.entryAt(tip, path)))
        throw notFound(`A path was requested for deletion which does not exist as of commit oid \`${tip}\``);
      files.push([path, null]);
    }
    for (const { path, contents } of fileChanges?.additions ?? []) {
      if (/[^\w+/=\s]/.test(contents)) throw unprocessable(`The contents of ${path} are not valid Base64`);
      files.push([path, Buffer.from(contents, "base64")]);
    }
    const sha = await commitFiles(repo, {
      branch,
      files,
      message: [message.headline, message.body].filter(Boolean).join("\n\n"),
    });
    return { commit: heldCommit(repo, sha), ref: held("Ref", repo, (await refsOf(repo)).get(HEADS + branch)) };
  },
  async "mergeBranch(commitMessage)"(
    input: Record<"repositoryId" | "base" | "head", string> & { commitMessage?: string },
    session,
  ) {
    const { repo } = await openNode(session, input.repositoryId, "Repository");
    repo.require("write");
    const base = shortName(input.base);
    found(await tipOf(repo, base), "No such base.");
    const head = found(await resolveCommit(repo, input.head), "No such head.");
    const message = input.commitMessage || `Merge ${input.head} into ${base}`;
    return {
      mergeCommit: heldCommit(
        repo,
        await mergeInto(repo, base, head, message, unprocessable('Failed to merge: "Merge conflict"')),
      ),
    };
  },
};
