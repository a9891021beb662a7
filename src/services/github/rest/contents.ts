// Files by their paths.
import { z } from "zod";
import type { WireRequest } from "../../contract.js";
import { ApiError } from "../../kit/errors.js";
import { Reply } from "../../kit/replies.js";
import { parameter } from "../../kit/rest/operation.js";
import { conflict, found, notFound, unprocessable } from "../errors.js";
import { type Entry, isFolder, MODE, type Signature, signature } from "../git/objects.js";
import type { PathEntry } from "../git/trees.js";
import { commitFiles, findReadme, folderAt, languagesOf, sizesOf } from "../model/files.js";
import { RefRefusal } from "../model/ref-updates.js";
import { isEmpty, resolveCommit, shortName, tipOf } from "../model/refs.js";
import type { Repo } from "../model/repo.js";
import { base64Lines, renderContent, renderGitCommit } from "../render/git.js";
import { htmlOf } from "../render/markdown.js";
import { Answer, inRepo, mediaOf, optional, short, time } from "./operation.js";
import { linkSigner } from "./signed-links.js";

/** Past these, a file's content is left out of JSON, and a folder's list is cut. */
const [MAX_INLINE_BYTES, MAX_LISTED] = [1024 * 1024, 1000];

export const person = optional(
  z.object({
    name: short,
    email: short,
    date: optional(
      z
        .string()
        .refine((text) => time.safeParse(text).success && !Number.isNaN(Date.parse(text)), "not a valid ISO 8601 time"),
    ),
  }),
);

export function signatureOf({ session }: Repo, given: z.output<typeof person>): Signature | undefined {
  if (given && !/[^<>\s]/.test(given.name)) throw unprocessable("Invalid request.\n\nname cannot be blank.");
  const date = given?.date ?? session.now;
  return (
    given && signature(given.name, given.email, /(Z|[+-]\d\d:?\d\d)$/.test(date.slice(10)) ? date : time.parse(date))
  );
}

export function fromBase64(text: string): Buffer {
  const digits = text.replace(/\s/g, "");
  if (/[^A-Za-z0-9+/]/.test(digits.replace(/={1,2}$/, "")) || digits.length % 4 === 1)
    throw unprocessable("content is not valid Base64");
  return Buffer.from(digits, "base64");
}

export const rawReply = (content: Buffer): Reply =>
  new Reply(200, { "content-type": "application/vnd.github.raw; charset=utf-8" }, content);

async function commitAt(repo: Repo, ref: string | undefined): Promise<string> {
  if (await isEmpty(repo)) throw notFound("This repository is empty.");
  return found(await resolveCommit(repo, ref || undefined), `No commit found for the ref ${ref}`);
}

async function showFile(repo: Repo, request: WireRequest, ref: string | undefined, entry: PathEntry): Promise<unknown> {
  const content = entry.mode === MODE.submodule ? Buffer.alloc(0) : (await repo.git.object(entry.sha)).body;
  const media = mediaOf(request);
  if (media === "raw") return rawReply(content);
  if (media === "html")
    return new Reply(
      200,
      { "content-type": "application/vnd.github.html; charset=utf-8" },
      htmlOf(content.toString("utf8", 0, MAX_INLINE_BYTES)),
    );
  const shown = renderContent(
    repo,
    ref || repo.row.default_branch,
    entry,
    content.length,
    await linkSigner(repo.session),
  );
  if (entry.mode === MODE.link) return { ...shown, target: content.toString() };
  if (entry.mode === MODE.submodule) return { ...shown, submodule_git_url: repo.html };
  return {
    ...shown,
    ...(content.length > MAX_INLINE_BYTES
      ? { content: "", encoding: "none" }
      : { content: base64Lines(content), encoding: "base64" }),
  };
}

async function show(repo: Repo, request: WireRequest, ref: string | undefined, given: string): Promise<unknown> {
  const path = given.split("/").filter(Boolean).join("/");
  const commit = await commitAt(repo, ref);
  const entry = { ...found(await repo.git.entryAt(commit, path)), path };
  if (!isFolder(entry)) return showFile(repo, request, ref, entry);
  const inside = (await folderAt(repo, commit, path))!.slice(0, MAX_LISTED);
  const [sizes, sign] = await Promise.all([
    sizesOf(
      repo,
      inside.filter((one) => !isFolder(one)),
    ),
    linkSigner(repo.session),
  ]);
  const render = (one: PathEntry): object =>
    renderContent(repo, ref || repo.row.default_branch, one, sizes.get(one.sha) ?? 0, sign);
  return mediaOf(request) === "object" ? { ...render(entry), entries: inside.map(render) } : inside.map(render);
}

const readme = async (repo: Repo, request: WireRequest, ref: string | undefined, folder?: string): Promise<unknown> =>
  showFile(repo, request, ref, found(await findReadme(repo, await commitAt(repo, ref), folder)));

const change = z.object({
  message: z.string().min(1),
  sha: optional(z.string()),
  branch: optional(z.string()),
  committer: person,
  author: person,
});

/** Null deletes the file. */
async function write(repo: Repo, path: string, content: Buffer | null, body: z.output<typeof change>): Promise<Answer> {
  repo.require("write");
  const branch = shortName(body.branch || repo.row.default_branch);
  const tip = await tipOf(repo, branch);
  if (!tip && !(await isEmpty(repo))) throw notFound(`Branch ${branch} not found`);
  const old: Entry | undefined = tip ? await repo.git.entryAt(tip, path) : undefined;
  if (!old && !content) throw notFound();
  if (isFolder(old)) throw unprocessable(`${path} is a folder, not a file`);
  if (old && !body.sha) throw unprocessable(`Invalid request.\n\n"sha" wasn't supplied.`);
  if (old && old.sha !== body.sha) throw conflict(`${path} does not match ${body.sha}`);
  const people = { author: signatureOf(repo, body.author), committer: signatureOf(repo, body.committer) };
  const sha = await commitFiles(repo, { branch, message: body.message, files: [[path, content]], ...people }).catch(
    (error: unknown) => {
      throw error instanceof RefRefusal && error.byProtection
        ? new ApiError(409, error.code, `Could not ${old ? "update" : "create"} file: ${error.message}`)
        : error;
    },
  );
  const entry = await repo.git.entryAt(sha, path);
  const shown =
    content && renderContent(repo, branch, { ...entry!, path }, content.length, await linkSigner(repo.session));
  return new Answer({ content: shown, commit: renderGitCommit(repo, await repo.git.commit(sha)) }, old ? 200 : 201);
}

const at = { ref: parameter.text };

export const contents = [
  inRepo({
    name: "repos/get-content",
    route: "GET /contents/{+path}",
    query: at,
    run: ({ params, query, request }, repo) => show(repo, request, query.ref, params.path),
  }),
  inRepo({
    name: "repos/get-content",
    route: "GET /contents",
    query: at,
    run: ({ query, request }, repo) => show(repo, request, query.ref, ""),
  }),
  inRepo({
    name: "repos/get-readme",
    route: "GET /readme",
    query: at,
    run: ({ query, request }, repo) => readme(repo, request, query.ref),
  }),
  inRepo({
    name: "repos/get-readme-in-directory",
    route: "GET /readme/{+dir}",
    query: at,
    run: ({ params, query, request }, repo) => readme(repo, request, query.ref, params.dir),
  }),
  inRepo({
    name: "repos/create-or-update-file-contents",
    route: "PUT /contents/{+path}",
    body: change.extend({ content: z.string() }),
    run: async ({ params, body }, repo) => write(repo, params.path, fromBase64(body.content), body),
  }),
  inRepo({
    name: "repos/delete-file",
    route: "DELETE /contents/{+path}",
    // Some clients send no body with a DELETE.
    query: { message: parameter.text, sha: parameter.text, branch: parameter.text },
    body: change.partial(),
    async run({ params, query, body }, repo) {
      const { message, ...rest } = { ...query, ...body };
      if (!message) throw unprocessable(`Invalid request.\n\n"message" wasn't supplied.`);
      return write(repo, params.path, null, { ...rest, message });
    },
  }),
  inRepo({
    name: "repos/list-languages",
    route: "GET /languages",
    differences: "By file ending alone",
    run: async (_input, repo) => Object.fromEntries(await languagesOf(repo)),
  }),
];
