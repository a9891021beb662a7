// What makes one thing from another: an issue in a new repository, a revert, and a repository from a template.
import { sql } from "kysely";
import { unprocessable } from "../errors.js";
import { mergeTrees } from "../git/merge.js";
import { siteSignature } from "../git/records.js";
import { editTree, listTree } from "../git/trees.js";
import { EMPTY_TREE, isFolder, MODE } from "../git/objects.js";
import type { PlainIssue, Pull } from "../tables/index.js";
import { nextNumber, openIssue, record } from "./conversations.js";
import { assignable, retireNumber } from "./issues.js";
import { addLabel, findLabel, findMilestone, labelsNamed } from "./labels.js";
import { createPull } from "./pulls.js";
import { updateRef } from "./ref-updates.js";
import { branchesOf, HEADS, tipOf } from "./refs.js";
import type { Repo } from "./repo.js";
import { createRepo, type Settings } from "./repositories.js";

/** It keeps the labels, the milestone and the assignees that its new home has too. */
export async function transferIssue(from: Repo, issue: PlainIssue, to: Repo, makeLabels: boolean): Promise<PlainIssue> {
  const { session } = from;
  for (const repo of [from, to]) repo.require("write");
  if (to.name === from.name || to.owner !== from.owner || !to.row.has_issues)
    throw unprocessable("The new repository must be another of the same owner, with issues enabled");
  if (from.row.private && !to.row.private)
    throw unprocessable("Old issue cannot be transferred from private repository to public repository");
  const labels = [];
  for (const { name, color, description } of await labelsNamed(from, issue.labels)) {
    const label =
      (await findLabel(to, name)) ?? (makeLabels ? await addLabel(to, { name, color, description }) : undefined);
    if (label) labels.push(label.name);
  }
  const assignees = (await Promise.all(issue.assignees.map((login) => assignable(to, login)))).filter(
    (login) => login !== undefined,
  );
  const place = { repo: to.name, number: await nextNumber(to) };
  const milestone = (await findMilestone(to, { title: issue.milestone }))?.title ?? null;
  await from.db
    .updateTable("issues")
    .set({ ...place, labels, assignees, milestone, parent: null, pinned: false, updated_at: session.now })
    .where("id", "=", issue.id)
    .execute();
  for (const table of ["comments", "reactions", "issue_events", "notifications"]) {
    await sql`update ${sql.table(table)} set repo = ${place.repo}, number = ${place.number} where repo = ${from.name} and number = ${issue.number}`.execute(
      session.bookkeeping,
    );
  }
  await retireNumber(from, issue.number);
  const moved = (await openIssue(to, place.number)) as PlainIssue;
  await record(session, moved, [["transferred"]]);
  return moved;
}

/** Opens a pull request that undoes a merged one. */
export async function revertPull(
  repo: Repo,
  pull: Pull,
  words: { title?: string; body?: string; draft?: boolean },
): Promise<Pull> {
  const { session, git } = repo;
  repo.require("write");
  const tip = await tipOf(repo, pull.base);
  if (pull.state !== "merged" || !tip) throw unprocessable("Pull request must be merged to be reverted");
  const [merged, now, before] = [
    await git.treeOf(pull.merge_commit_sha!),
    await git.treeOf(tip),
    await git.treeOf(pull.base_sha),
  ];
  const { tree, conflicts } = await git.run(mergeTrees(git.objects, merged, now, before));
  const head = `revert-${pull.number}-${pull.head}`;
  if (conflicts.length > 0 || tree === now || (await tipOf(repo, head)))
    throw unprocessable(
      "This pull request cannot be reverted automatically. It may have been reverted already, or its content may have changed since it was merged.",
    );
  const message = `Revert "${pull.title}"`;
  const to = git.objects.writeCommit({
    tree,
    parents: [tip],
    author: session.signature,
    committer: siteSignature(session.now),
    message,
  });
  await updateRef(repo, { ref: HEADS + head, to });
  const { title = message.slice(0, 256), body = `Reverts ${repo.name}#${pull.number}`, draft } = words;
  return createPull(repo, { title, body, draft, head, base: pull.base });
}

/** Each branch starts anew, with one commit that holds the template's files. */
export async function generateRepo(
  template: Repo,
  owner: string | undefined,
  name: string,
  settings: Settings,
  allBranches = false,
): Promise<Repo> {
  const { session, git, row } = template;
  if (!row.is_template) throw unprocessable(`${template.name} is not a template repository`);
  const repo = await createRepo(session, owner, name, { ...settings, default_branch: row.default_branch });
  const branches = await branchesOf(template);
  for (const branch of new Set([row.default_branch, ...(allBranches ? branches.keys() : [])])) {
    if (!branches.has(branch)) continue;
    const files = (await git.run(listTree(git.objects, await git.treeOf(branches.get(branch)!.sha)))).filter(
      (entry) => !isFolder(entry),
    );
    // The new repository shares no objects with its template.
    for (const { type, body } of await git.run(
      git.objects.read(files.filter(({ mode }) => mode !== MODE.submodule).map(({ sha }) => sha)),
    ))
      repo.git.objects.write(type, body);
    const tree = await repo.git.run(
      editTree(
        repo.git.objects,
        EMPTY_TREE,
        files.map((file) => [file.path, file]),
      ),
    );
    const to = repo.git.objects.writeCommit({
      tree,
      parents: [],
      author: session.signature,
      committer: siteSignature(session.now),
      message: "Initial commit",
    });
    await updateRef(repo, { ref: HEADS + branch, to });
  }
  return repo;
}
