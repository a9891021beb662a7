// The git data API: blobs, trees, commits, tags and refs.
import { z } from "zod";
import { parameter } from "../../kit/rest/operation.js";
import { found, notFound, unprocessable } from "../errors.js";
import { EMPTY_TREE, isFolder, isSha, MODE, type ObjectType, parseTag, tagBody, typeOfEntry } from "../git/objects.js";
import { type Edit, editTree, entryAt, listTree, type PathEntry } from "../git/trees.js";
import { nodeId } from "../ids.js";
import { sizesOf } from "../model/files.js";
import { updateRef } from "../model/ref-updates.js";
import { type Ref, refsBelow, refsOf, requireCommits, resolveCommit } from "../model/refs.js";
import type { Repo } from "../model/repo.js";
import type { Fields } from "../render/accounts.js";
import { base64Lines, renderGitCommit, renderRef, renderSignature, UNSIGNED } from "../render/git.js";
import { fromBase64, person, rawReply, signatureOf } from "./contents.js";
import { each, inRepo, mediaOf, optional, paged, short } from "./operation.js";

const MAX_TREE_EDITS = 10_000;

const objectOfType = async (repo: Repo, sha: string, type: ObjectType): Promise<string | undefined> =>
  repo.git.find(sha).then((object) => (object?.type === type ? object.sha : undefined));

/** By its hash, or by anything that names a commit, perhaps with `:folder`. */
async function findTree(repo: Repo, name: string): Promise<string | undefined> {
  const [revision = "", ...path] = name.split(":");
  const commit = await resolveCommit(repo, revision);
  if (!commit) return name === EMPTY_TREE ? name : objectOfType(repo, name, "tree");
  const entry = await repo.git.entryAt(commit, path.join(":"));
  return isFolder(entry) ? entry!.sha : undefined;
}

async function renderTree(repo: Repo, sha: string, recursive = false): Promise<Fields> {
  const { git } = repo;
  const entries: PathEntry[] = recursive
    ? await git.run(listTree(git.objects, sha))
    : (await git.run(git.objects.trees([sha])))[0]!.map((entry) => ({ ...entry, path: entry.name }));
  const sizes = await sizesOf(repo, entries);
  const tree = entries.map((entry) => {
    const type = typeOfEntry(entry);
    const link = type !== "commit" && { url: `${repo.url}/git/${type}s/${entry.sha}` };
    return {
      path: entry.path,
      mode: entry.mode.padStart(6, "0"),
      type,
      sha: entry.sha,
      ...(type === "blob" && { size: sizes.get(entry.sha) }),
      ...link,
    };
  });
  return { sha, url: `${repo.url}/git/trees/${sha}`, tree, truncated: false };
}

const treeItem = z.object({
  path: z.string(),
  mode: optional(z.enum(["100644", "100755", "040000", "160000", "120000"])),
  sha: z.string().nullish(),
  content: optional(z.string()),
});

async function editsOf(repo: Repo, base: string, items: readonly z.output<typeof treeItem>[]): Promise<Edit[]> {
  const { git } = repo;
  const types = new Map((await git.rowsOf(items.flatMap(({ sha }) => sha ?? []))).map(({ sha, type }) => [sha, type]));
  const edits: Edit[] = [];
  for (const { path, sha, content, mode: given } of items) {
    if (content === undefined && sha === null) {
      if (!(await git.run(entryAt(git.objects, base, path)))) throw unprocessable("GitRPC::BadObjectState");
      edits.push([path, null]);
      continue;
    }
    if (!given) throw unprocessable("Must supply a valid tree.mode");
    if (!sha === (content === undefined))
      throw unprocessable("Must supply either tree.sha or tree.content. Request will be rejected if both are present.");
    const entry = { mode: given.replace(/^0/, ""), sha: sha || git.objects.write("blob", Buffer.from(content!)) };
    const isFit =
      entry.mode === MODE.submodule ? isSha(sha ?? "") : (sha ? types.get(sha) : "blob") === typeOfEntry(entry);
    if (!isFit) throw unprocessable(`tree.sha ${entry.sha.slice(0, 80)} is not a valid ${typeOfEntry(entry)}`);
    edits.push([path, entry]);
  }
  return edits;
}

async function renderTag(repo: Repo, sha: string): Promise<Fields> {
  const { object, type, name, tagger, message } = parseTag((await repo.git.object(sha)).body);
  const links = { node_id: nodeId("Tag", repo.row.id, sha), sha, url: `${repo.url}/git/tags/${sha}` };
  return {
    ...links,
    tagger: renderSignature(tagger),
    object: { sha: object, type, url: `${repo.url}/git/${type}s/${object}` },
    tag: name,
    message,
    verification: UNSIGNED,
  };
}

async function startWriting(repo: Repo): Promise<void> {
  repo.require("write");
  await requireCommits(repo);
}

async function stored(repo: Repo, sha: string): Promise<string> {
  await repo.git.save(repo.name, [sha]);
  return sha;
}

const refAt = async (repo: Repo, name: string): Promise<Ref | undefined> => (await refsOf(repo)).get(`refs/${name}`);

async function moveRef(repo: Repo, ref: string, sha: string, force?: boolean): Promise<Fields> {
  if (!isSha(sha)) throw unprocessable("The sha parameter must be exactly 40 characters and contain only [0-9a-f].");
  if (!(await repo.git.find(sha))) throw unprocessable("Object does not exist");
  await updateRef(repo, { ref, to: sha, force });
  return renderRef(repo, (await refsOf(repo)).get(ref)!);
}

async function existingRef(repo: Repo, name: string): Promise<string> {
  await startWriting(repo);
  const ref = await refAt(repo, name);
  if (!ref) throw unprocessable("Reference does not exist");
  return ref.name;
}

async function listRefs(input: Parameters<typeof paged>[0], repo: Repo, start: string): Promise<unknown> {
  await requireCommits(repo);
  const refs = await refsBelow(repo, `refs/${start}`);
  return paged(
    input,
    refs,
    each((ref) => renderRef(repo, ref)),
    { usualSize: Math.max(refs.length, 1) },
  );
}

export const git = [
  inRepo({
    name: "git/get-blob",
    route: "GET /git/blobs/{file_sha}",
    async run({ params, request }, repo) {
      const sha = found(await objectOfType(repo, params.file_sha, "blob"));
      const { body } = await repo.git.object(sha);
      if (mediaOf(request) === "raw") return rawReply(body);
      return {
        sha,
        node_id: nodeId("Blob", repo.row.id, sha),
        size: body.length,
        url: `${repo.url}/git/blobs/${sha}`,
        content: base64Lines(body),
        encoding: "base64",
      };
    },
  }),
  inRepo({
    name: "git/create-blob",
    route: "POST /git/blobs",
    status: 201,
    body: z.object({
      content: z.string(),
      encoding: z
        .string()
        .toLowerCase()
        .pipe(z.enum(["utf-8", "utf8", "base64"]))
        .default("utf-8"),
    }),
    async run({ body: { content, encoding } }, repo) {
      await startWriting(repo);
      const sha = await stored(
        repo,
        repo.git.objects.write("blob", encoding === "base64" ? fromBase64(content) : Buffer.from(content)),
      );
      return { sha, url: `${repo.url}/git/blobs/${sha}` };
    },
  }),
  inRepo({
    name: "git/get-tree",
    route: "GET /git/trees/{+tree_sha}",
    query: { recursive: parameter.text },
    async run({ params, query }, repo) {
      await requireCommits(repo);
      // Any value at all turns it on, `false` included.
      return renderTree(repo, found(await findTree(repo, params.tree_sha)), query.recursive !== undefined);
    },
  }),
  inRepo({
    name: "git/create-tree",
    route: "POST /git/trees",
    status: 201,
    body: z.object({ tree: z.array(treeItem).max(MAX_TREE_EDITS), base_tree: optional(z.string()) }),
    async run({ body }, repo) {
      await startWriting(repo);
      const base = body.base_tree ? await findTree(repo, body.base_tree) : EMPTY_TREE;
      if (!base) throw unprocessable("base_tree is not a valid tree oid");
      if (body.tree.length === 0) throw unprocessable("Invalid tree info");
      const sha = await repo.git.run(editTree(repo.git.objects, base, await editsOf(repo, base, body.tree)));
      return renderTree(repo, await stored(repo, sha));
    },
  }),
  inRepo({
    name: "git/get-commit",
    route: "GET /git/commits/{commit_sha}",
    run: async ({ params }, repo) =>
      renderGitCommit(repo, await repo.git.commit(found(await objectOfType(repo, params.commit_sha, "commit")))),
  }),
  inRepo({
    name: "git/create-commit",
    route: "POST /git/commits",
    status: 201,
    body: z.object({
      message: z.string(),
      tree: z.string(),
      parents: z.array(z.string()).default([]),
      author: person,
      committer: person,
    }),
    async run({ body: { message, tree, parents, ...people } }, repo) {
      await startWriting(repo);
      const graph = await repo.git.graph();
      if (tree !== EMPTY_TREE && (await objectOfType(repo, tree, "tree")) !== tree)
        throw unprocessable("Tree SHA does not exist");
      if (!parents.every((sha) => graph.has(sha)))
        throw unprocessable("Parent SHA does not exist or is not a commit object");
      const author = signatureOf(repo, people.author) ?? repo.session.signature;
      const sha = repo.git.objects.writeCommit({
        tree,
        parents: [...new Set(parents)],
        author,
        committer: signatureOf(repo, people.committer) ?? author,
        message,
      });
      return renderGitCommit(repo, await repo.git.commit(await stored(repo, sha)));
    },
  }),
  inRepo({
    name: "git/get-tag",
    route: "GET /git/tags/{tag_sha}",
    run: async ({ params }, repo) => renderTag(repo, found(await objectOfType(repo, params.tag_sha, "tag"))),
  }),
  inRepo({
    name: "git/create-tag",
    route: "POST /git/tags",
    status: 201,
    body: z.object({
      tag: short.regex(/^\S+$/),
      message: z.string(),
      object: z.string(),
      type: z.enum(["commit", "tree", "blob"]),
      tagger: person,
    }),
    async run({ body: { tag, message, type, ...given } }, repo) {
      await startWriting(repo);
      const object = await objectOfType(repo, given.object, type);
      if (!object) throw unprocessable("Object does not exist");
      const bytes = tagBody({
        object,
        type,
        name: tag,
        message,
        tagger: signatureOf(repo, given.tagger) ?? repo.session.signature,
      });
      return renderTag(repo, await stored(repo, repo.git.objects.write("tag", bytes)));
    },
  }),
  inRepo({
    name: "git/get-ref",
    route: "GET /git/ref/{+ref}",
    async run({ params }, repo) {
      await requireCommits(repo);
      return renderRef(repo, found(await refAt(repo, params.ref)));
    },
  }),
  // GitHub no longer describes this older route, and still serves it.
  inRepo({
    name: "git/get-ref",
    route: "GET /git/refs/{+ref}",
    async run(input, repo) {
      await requireCommits(repo);
      const [exact, below] = [await refAt(repo, input.params.ref), await refsBelow(repo, `refs/${input.params.ref}`)];
      if (below.length === 0) throw notFound();
      return exact ? renderRef(repo, exact) : listRefs(input, repo, input.params.ref);
    },
  }),
  inRepo({
    name: "git/list-matching-refs",
    route: "GET /git/matching-refs/{+ref}",
    run: (input, repo) => listRefs(input, repo, input.params.ref),
  }),
  inRepo({
    name: "git/list-matching-refs",
    route: "GET /git/matching-refs",
    run: (input, repo) => listRefs(input, repo, ""),
  }),
  inRepo({ name: "git/list-matching-refs", route: "GET /git/refs", run: (input, repo) => listRefs(input, repo, "") }),
  inRepo({
    name: "git/create-ref",
    route: "POST /git/refs",
    status: 201,
    body: z.object({ ref: z.string(), sha: z.string() }),
    async run({ body: { ref, sha } }, repo) {
      await startWriting(repo);
      if (!/^refs\/[^/]+\//.test(ref))
        throw unprocessable("Reference name must start with 'refs/' and have at least two slashes.");
      if ((await refsOf(repo)).has(ref)) throw unprocessable("Reference already exists");
      return moveRef(repo, ref, sha);
    },
  }),
  inRepo({
    name: "git/update-ref",
    route: "PATCH /git/refs/{+ref}",
    body: z.object({ sha: z.string(), force: optional(z.boolean()) }),
    run: async ({ params, body }, repo) => moveRef(repo, await existingRef(repo, params.ref), body.sha, body.force),
  }),
  inRepo({
    name: "git/delete-ref",
    route: "DELETE /git/refs/{+ref}",
    run: async ({ params }, repo) => updateRef(repo, { ref: await existingRef(repo, params.ref), to: undefined }),
  }),
];
