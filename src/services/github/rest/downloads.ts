// What GitHub serves outside its API: raw files, archives, assets, diffs and logs. A route starts with its host.
import { notImplemented } from "../../kit/errors.js";
import { fileReply, type Reply, textReply } from "../../kit/replies.js";
import { found, notFound } from "../errors.js";
import { tarballOf, zipOf } from "../git/archives.js";
import { isBinary } from "../git/lines.js";
import { typeOfEntry } from "../git/objects.js";
import { listTree } from "../git/trees.js";
import type { CheckRun } from "../model/checks.js";
import { openPull } from "../model/conversations.js";
import { baseShaOf } from "../model/protection.js";
import { resolveCommit } from "../model/refs.js";
import { assetsOf, latestRelease, type Release, releasesOf } from "../model/releases.js";
import type { Repo } from "../model/repo.js";
import { jobsOf, stepsOf } from "../model/workflows.js";
import { encodePath } from "../render/accounts.js";
import { LOGS_HOST, openAttempt, openJob } from "./actions.js";
import { diffReply, endsOf } from "./commits.js";
import { inRepo, underRepository } from "./operation.js";
import { assetReply } from "./releases.js";
import { redirectTo } from "./signed-links.js";

const MAX_REF_DEPTH = 12;

/** `place` is a ref and then a path, and either may hold slashes. */
async function rawFile(repo: Repo, place: string): Promise<Reply> {
  const names = place.split("/");
  for (let count = 1; count < Math.min(names.length, MAX_REF_DEPTH); count++) {
    const commit = await resolveCommit(repo, names.slice(0, count).join("/"));
    const entry = commit && (await repo.git.entryAt(commit, names.slice(count).join("/")));
    if (!entry || typeOfEntry(entry) !== "blob") continue;
    const { body } = await repo.git.object(entry.sha);
    return fileReply(body, isBinary(body) ? "application/octet-stream" : "text/plain; charset=utf-8");
  }
  throw notFound();
}

async function archive(repo: Repo, format: string, ref: string): Promise<Reply> {
  const { git } = repo;
  const commit = await git.commit(
    found(/^(legacy\.)?(zip|tar\.gz)$/.test(format) ? await resolveCommit(repo, ref) : undefined),
  );
  const folder = format.startsWith("legacy.")
    ? `${repo.owner}-${repo.shortName}-${commit.sha.slice(0, 7)}`
    : `${repo.shortName}-${ref
        .replace(/^refs\/\w+\//, "")
        .replace(/^v(?=\d)/, "")
        .replaceAll("/", "-")}`;
  const entries = (await git.run(listTree(git.objects, commit.tree))).filter((entry) => typeOfEntry(entry) === "blob");
  const blobs = await git.run(git.objects.read(entries.map(({ sha }) => sha)));
  git.objects.spend(blobs.reduce((sum, { body }) => sum + 100 + body.length / 16, 0));
  const files = entries.map(({ path, mode }, index) => ({
    path: `${folder}/${path}`,
    mode,
    content: blobs[index]!.body,
  }));
  return format.endsWith("zip")
    ? fileReply(zipOf(files), "application/zip", `${folder}.zip`)
    : fileReply(tarballOf(files, commit.committer.seconds), "application/x-gzip", `${folder}.tar.gz`);
}

async function archiveLink(repo: Repo, format: string, ref = repo.row.default_branch): Promise<Reply> {
  found(await resolveCommit(repo, ref));
  return redirectTo(repo.session, "codeload.github.com", `${repo.name}/legacy.${format}/${encodePath(ref)}`);
}

async function asset(repo: Repo, release: Release | undefined, name: string): Promise<Reply> {
  return assetReply(repo, found((await assetsOf(repo, found(release))).find((one) => one.name === name)));
}

/** Splits `12.diff` into the thing and the form. */
async function asText(
  repo: Repo,
  name: string,
  ends: (thing: string) => Promise<[string | undefined, string]>,
): Promise<Reply> {
  const [, thing, form] = /^(.+)\.(diff|patch)$/s.exec(name) ?? [];
  if (!thing) throw notImplemented("the web pages of github.com");
  return (await diffReply(repo, form, ...(await ends(thing))))!;
}

const logOf = (job: CheckRun): string =>
  stepsOf(job)
    .map(({ log }) => log)
    .join("");

export const archiveLinks = (["tarball", "zipball"] as const).flatMap((kind) => {
  const [name, format] = [`repos/download-${kind}-archive`, kind === "tarball" ? "tar.gz" : "zip"];
  return [
    inRepo({ name, route: `GET /${kind}/{+ref}`, run: ({ params }, repo) => archiveLink(repo, format, params.ref) }),
    inRepo({ name, route: `GET /${kind}`, run: (_input, repo) => archiveLink(repo, format) }),
  ];
});

const site = [
  inRepo({ name: "downloads/raw", route: "GET /raw/{+path}", run: ({ params }, repo) => rawFile(repo, params.path) }),
  inRepo({
    name: "downloads/archive",
    route: "GET /archive/{+file}",
    run({ params }, repo) {
      const [, ref = "", format = ""] = /^(.+)\.(zip|tar\.gz)$/s.exec(params.file) ?? [];
      return archive(repo, format, ref);
    },
  }),
  inRepo({
    name: "downloads/asset",
    route: "GET /releases/download/{+file}",
    async run({ params: { file } }, repo) {
      const slash = file.lastIndexOf("/");
      return asset(
        repo,
        (await releasesOf(repo)).find(({ tag }) => tag === file.slice(0, slash)),
        file.slice(slash + 1),
      );
    },
  }),
  inRepo({
    name: "downloads/asset",
    route: "GET /releases/latest/download/{file}",
    run: async ({ params }, repo) => asset(repo, await latestRelease(repo), params.file),
  }),
  inRepo({
    name: "downloads/diff",
    route: "GET /pull/{file}",
    run: ({ params }, repo) =>
      asText(repo, params.file, (number) =>
        openPull(repo, number).then(async (pull) => [await baseShaOf(repo, pull), pull.head_sha]),
      ),
  }),
  inRepo({
    name: "downloads/diff",
    route: "GET /compare/{+file}",
    run: ({ params }, repo) => asText(repo, params.file, (range) => endsOf(repo, range)),
  }),
  inRepo({
    name: "downloads/diff",
    route: "GET /commit/{file}",
    run: ({ params }, repo) =>
      asText(repo, params.file, async (ref) => {
        const { sha, parents } = await repo.git.commit(found(await resolveCommit(repo, ref)));
        return [parents[0], sha];
      }),
  }),
];

const logs = [
  inRepo({
    name: "downloads/logs",
    route: "GET /jobs/{job_id}/logs",
    run: async ({ params }, repo) => textReply(logOf(await openJob(repo, params.job_id))),
  }),
  inRepo({
    name: "downloads/logs",
    route: "GET /runs/{run_id}/attempts/{attempt_number}/logs",
    async run({ params }, repo) {
      const plain = (name: string): string => name.replace(/[/:]/g, "");
      const files = (await jobsOf(repo, await openAttempt(repo, params))).flatMap((job, index) => [
        { path: `${index}_${plain(job.name)}.txt`, content: Buffer.from(logOf(job)) },
        ...stepsOf(job).map(({ number, name, log }) => ({
          path: `${plain(job.name)}/${number}_${plain(name)}.txt`,
          content: Buffer.from(log),
        })),
      ]);
      return fileReply(zipOf(files), "application/zip", `logs_${params.run_id}.zip`);
    },
  }),
];

export const downloads = [
  ...underRepository(
    [inRepo({ name: "downloads/raw", route: "GET /{+path}", run: ({ params }, repo) => rawFile(repo, params.path) })],
    "/raw.githubusercontent.com",
  ),
  ...underRepository(
    [
      inRepo({
        name: "downloads/archive",
        route: "GET /{format}/{+ref}",
        run: ({ params }, repo) => archive(repo, params.format, params.ref),
      }),
    ],
    "/codeload.github.com",
  ),
  ...underRepository(site, "/github.com"),
  ...underRepository(logs, `/${LOGS_HOST}`),
];
