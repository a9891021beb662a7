// Releases and their notes.
import { sql } from "kysely";
import { found, invalid } from "../errors.js";
import { isRefName } from "../git/names.js";
import { numberIn } from "../ids.js";
import type { Stored } from "../tables/index.js";
import { clearReactions } from "./comments.js";
import { selectPulls } from "./conversations.js";
import { sortedBy } from "./listing.js";
import { updateRef } from "./ref-updates.js";
import { refsOf, resolveCommit, TAGS } from "./refs.js";
import { Repo } from "./repo.js";

export type Release = Stored<"releases">;
export type Asset = Stored<"release_assets">;

const MAX_BODY = 125_000;

/** The newest first. Only those who may push see drafts. */
export async function releasesOf(repo: Repo): Promise<Release[]> {
  const query = repo.db
    .selectFrom("releases")
    .selectAll()
    .where("repo", "=", repo.name)
    .orderBy("created_at", "desc")
    .orderBy("id", "desc");
  return (await repo.remember("releases", () => query.execute())).filter(({ draft }) => !draft || repo.can("write"));
}

export const openRelease = async (repo: Repo, id: string): Promise<Release> =>
  found((await releasesOf(repo)).find((release) => release.id === numberIn(id)));

export async function latestRelease(repo: Repo): Promise<Release | undefined> {
  const full = (await releasesOf(repo)).filter(({ draft, prerelease }) => !draft && !prerelease);
  return full.find(({ latest }) => latest) ?? full[0];
}

export async function assetsOf(repo: Repo, release?: Release): Promise<Asset[]> {
  const query = repo.db
    .selectFrom("release_assets")
    .selectAll()
    .where("repo", "=", repo.name)
    .orderBy("name")
    .orderBy("id");
  return (await repo.remember("releases assets", () => query.execute())).filter(
    ({ release_id }) => !release || release_id === release.id,
  );
}

async function commitFor(repo: Repo, tag: string, target: string | undefined): Promise<string> {
  const commit = (await refsOf(repo)).get(TAGS + tag)?.commit ?? (await resolveCommit(repo, target));
  if (!commit) throw invalid("Release", "target_commitish", "invalid");
  return commit;
}

/** Lists the pull requests that were merged since the release before. */
export async function releaseNotes(repo: Repo, tag: string, target?: string, previousTag?: string): Promise<string> {
  const [commit, graph, refs] = [await commitFor(repo, tag, target), await repo.git.graph(), await refsOf(repo)];
  const isEarlier = (name: string): boolean =>
    name !== tag && graph.contains(commit, refs.get(TAGS + name)?.commit ?? "");
  const previous =
    previousTag || (await releasesOf(repo)).find((release) => !release.draft && isEarlier(release.tag))?.tag;
  if (previous && !refs.has(TAGS + previous)) throw invalid("Release", "previous_tag_name", "invalid");
  const fresh = new Set(graph.log(commit, previous && refs.get(TAGS + previous)!.commit));
  const merged = await selectPulls(repo.session, sql`i.repo = ${repo.name} and i.state = 'merged'`);
  const lines = sortedBy(
    merged.filter(({ merge_commit_sha }) => fresh.has(merge_commit_sha!)),
    ({ closed_at }) => closed_at ?? "",
  ).map(({ title, author, number }) => `* ${title} by @${author} in ${repo.html}/pull/${number}\n`);
  const changelog = `**Full Changelog**: ${repo.html}/${previous ? `compare/${previous}...${tag}` : `commits/${tag}`}`;
  return lines.length > 0 ? `## What's Changed\n${lines.join("")}\n\n${changelog}` : changelog;
}

export type ReleaseInput = Partial<Pick<Release, "tag" | "target" | "name" | "body" | "draft" | "prerelease">>;

/** Makes one, unless `own` is given. Publishing makes the tag if there is none. */
export async function saveRelease(
  repo: Repo,
  input: ReleaseInput,
  makeLatest: string | undefined,
  own?: Release,
): Promise<Release> {
  const { session } = repo;
  repo.require("write");
  const blank = {
    repo: repo.name,
    tag: "",
    target: repo.row.default_branch,
    name: null,
    body: null,
    draft: false,
    prerelease: false,
    latest: false,
    published_at: null,
  };
  const before = own ?? {
    ...blank,
    id: await session.nextId("releases"),
    author: session.login,
    created_at: session.now,
  };
  const release: Release = {
    ...before,
    ...Object.fromEntries(Object.entries(input).filter(([, value]) => value !== undefined)),
  };
  const { id, tag, target, draft } = release;
  if (!isRefName(TAGS + tag)) throw invalid("Release", "tag_name", "custom", "tag_name is not a valid tag");
  if ((release.body?.length ?? 0) > MAX_BODY)
    throw invalid("Release", "body", "custom", `body is too long (maximum is ${MAX_BODY} characters)`);
  if (!draft) {
    if ((await releasesOf(repo)).some((other) => other.id !== id && !other.draft && other.tag === tag))
      throw invalid("Release", "tag_name", "already_exists");
    const to = await commitFor(repo, tag, target);
    // The tag follows from the release, so its row is bookkeeping.
    if (!(await refsOf(repo)).has(TAGS + tag))
      await updateRef(new Repo(session, repo.row, session.bookkeeping), { ref: TAGS + tag, to });
  }
  const isFull = ({ draft: isDraft, prerelease }: Release): boolean => !isDraft && !prerelease;
  const latest = isFull(release) && (makeLatest ? makeLatest !== "false" : own && isFull(own) ? own.latest : true);
  release.published_at = draft ? null : (release.published_at ?? session.now);
  // Being the latest is the caller's own doing only where they say so.
  if (makeLatest || !own) release.latest = latest;
  if (own) await repo.db.updateTable("releases").set(release).where("id", "=", id).execute();
  else await repo.db.insertInto("releases").values(release).execute();
  const wrong = sql<boolean>`latest <> (id = ${id} and ${latest}) and (id = ${id} or ${latest})`;
  await session.bookkeeping
    .updateTable("releases")
    .set({ latest: sql`not latest` })
    .where("repo", "=", repo.name)
    .where(wrong)
    .execute();
  repo.forget("releases");
  return { ...release, latest };
}

export async function deleteRelease(repo: Repo, { id }: Release): Promise<void> {
  repo.require("write");
  await repo.db.deleteFrom("releases").where("id", "=", id).execute();
  await repo.session.bookkeeping.deleteFrom("release_assets").where("release_id", "=", id).execute();
  await clearReactions(repo, { subject: "release", id });
}
