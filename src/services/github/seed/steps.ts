// The things that a seed can have happen in git.
import { mergeCommits, rebase } from "../git/merge.js";
import { checkTree, isRefName } from "../git/names.js";
import { GitError, isFolder, MODE, parseTag, signature, tagBody } from "../git/objects.js";
import { Pack } from "../git/pack.js";
import { changedPaths, siteSignature } from "../git/records.js";
import { entriesOf, linksOf } from "../git/store.js";
import { editTree, entryAt, writeFiles } from "../git/trees.js";
import { ownerOf } from "../ids.js";
import type { SeedRepositories, SeedRepository } from "./repository.js";
import type { Given } from "./work.js";

const PACK_LIMITS = { objects: 300_000, objectBytes: 100 * 1024 * 1024, totalBytes: 1024 * 1024 * 1024 };

/** Takes in the objects of a pack, which must be whole. */
export function unpack(repository: SeedRepository, bytes: Buffer): void {
  const pack = new Pack(bytes, PACK_LIMITS);
  repository.run(pack.complete(repository.objects, []));
  for (const [sha, object] of pack.objects) {
    if (object.type === "tree") checkTree(entriesOf(object));
    const lacking = linksOf(object).find((link) => pack.objects.get(link.sha)?.type !== link.type);
    if (lacking) throw new GitError(`lacks the ${lacking.type} ${lacking.sha}, which the ${object.type} ${sha} needs`);
    repository.objects.receive(sha, object);
  }
  for (const sha of pack.objects.keys()) repository.save(sha);
}

export function addCommit(
  all: SeedRepositories,
  repository: SeedRepository,
  branch: string,
  given: Given<"commits">,
): void {
  const { objects } = repository;
  const { files = {}, delete: removed = [], executable = [] } = given;
  const parent = repository.tipOf(branch);
  let tree = repository.run(objects.treeOf(parent));
  const missing = removed.find((path) => !repository.run(entryAt(objects, tree, path)));
  if (missing !== undefined) throw new GitError(`there is no ${missing} to delete on ${branch}`);
  const written = Object.entries(files).map(([path, text]) => [path, Buffer.from(text)] as const);
  tree = repository.run(writeFiles(objects, tree, [...removed.map((path) => [path, null] as const), ...written]));
  for (const path of executable) {
    const entry = repository.run(entryAt(objects, tree, path));
    if (!entry || isFolder(entry)) throw new GitError(`there is no file ${path} to make executable on ${branch}`);
    tree = repository.run(editTree(objects, tree, [[path, { sha: entry.sha, mode: MODE.executable }]]));
  }
  const time = given.date ?? given.authored_at ?? repository.timeAfter(parent);
  const author = given.author_email
    ? signature(given.author_name ?? given.author_email, given.author_email, time)
    : all.signature(given.author, time);
  const message =
    given.message ?? (parent ? `Update ${[...Object.keys(files), ...removed][0] ?? branch}` : "Initial commit");
  repository.move(
    branch,
    repository.commit({ tree, parents: parent ? [parent] : [], author, committer: author, message }),
  );
}

/** Notes where a pull request's branches are. */
export function pinPull(all: SeedRepositories, repository: SeedRepository, pull: Given<"pull_requests">): void {
  const head = (pull.head_sha ??= (all.get(pull.head_repo ?? pull.repo) ?? repository).resolve(pull.head!));
  const base = (pull.base_sha ??= repository.resolve(pull.base!));
  const stranger = [head, base].find((sha) => !repository.graph.has(sha));
  if (stranger) throw new GitError(`${repository.name} has no commit ${stranger}`);
  pull.changed_paths = repository.run(changedPaths(repository.objects, repository.graph, base, head));
}

export function mergePull(all: SeedRepositories, repository: SeedRepository, pull: Given<"pull_requests">): void {
  pinPull(all, repository, pull);
  const { objects, graph } = repository;
  const [head, base] = [pull.head_sha!, repository.resolve(pull.base!)];
  const time = (pull.closed_at ??= repository.timeAfter(graph.secondsOf(head) > graph.secondsOf(base) ? head : base));
  const { tree, conflicts } = repository.run(mergeCommits(objects, graph, base, head));
  if (conflicts.length > 0)
    throw new GitError(`cannot be merged, as ${conflicts.join(", ")} conflicts with ${pull.base}`);
  const [method, committer] = [(pull.merge_method ??= "merge"), siteSignature(time)];
  const source = `${ownerOf(pull.head_repo ?? repository.name)}/${pull.head}`;
  const sha =
    method === "rebase"
      ? repository.run(rebase(objects, graph, base, head, committer))
      : repository.commit(
          method === "squash"
            ? {
                tree,
                parents: [base],
                author: all.signature(pull.author, time),
                committer,
                message: `${pull.title} (#${pull.number})`,
              }
            : {
                tree,
                parents: [base, head],
                author: all.signature(pull.closed_by ?? pull.author, time),
                committer,
                message: `Merge pull request #${pull.number} from ${source}\n\n${pull.title}`,
              },
        );
  if (!sha) throw new GitError(`cannot be rebased on ${pull.base}`);
  repository.move(pull.base!, (pull.merge_commit_sha = repository.save(sha)));
  if (pull.delete_branch ?? repository.row.delete_branch_on_merge)
    all.get(pull.head_repo ?? pull.repo)?.remove(pull.head!);
}

export function placeTag(all: SeedRepositories, repository: SeedRepository, tag: Given<"tags">): void {
  if (!isRefName(`refs/tags/${tag.name}`))
    throw new GitError(`${JSON.stringify(tag.name)} cannot be the name of a tag`);
  let commit = tag.sha ?? tag.commit_sha ?? repository.resolveAt(tag.ref ?? repository.row.default_branch!, tag.date);
  while (!repository.graph.has(commit)) {
    const { type, body } = repository.run(repository.objects.object(commit));
    if (type !== "tag") throw new GitError("must lead to a commit");
    commit = parseTag(body).object;
  }
  tag.commit_sha = commit;
  if (tag.message === undefined) tag.sha ??= commit;
  const annotation = (): Buffer =>
    tagBody({
      object: commit,
      type: "commit",
      name: tag.name!,
      tagger: all.signature(undefined, tag.date ?? repository.timeAfter(commit)),
      message: `${tag.message}\n`,
    });
  tag.sha ??= repository.save(repository.objects.write("tag", annotation()));
}
