// Clone and fetch, in version 0 of git's protocol, which every client accepts.
import type { Reply } from "../../kit/replies.js";
import type { Graph } from "../git/graph.js";
import { isSha, type ObjectType } from "../git/objects.js";
import { writePack } from "../git/pack.js";
import { linksOf, type Objects, type Reading } from "../git/store.js";
import { findRef, refsBelow, TAGS } from "../model/refs.js";
import type { Repo } from "../model/repo.js";
import { FLUSH, GitRefusal, gitReply, inBand, malformed, packet, readLines } from "./packets.js";

export const UPLOAD_CAPABILITIES =
  "multi_ack_detailed side-band-64k ofs-delta shallow deepen-since deepen-not deepen-relative no-progress include-tag allow-tip-sha1-in-want allow-reachable-sha1-in-want";

const RESULT = "git-upload-pack-result";

function refuse(message: string): never {
  throw new GitRefusal("not_found", message, gitReply(RESULT, [packet(`ERR upload-pack: ${message}\n`)]));
}

class Asked {
  readonly capabilities: string[];
  private readonly lines: string[][];

  constructor(body: Buffer) {
    const first = readLines(body);
    const second = readLines(first.rest);
    this.lines = [...first.lines, ...second.lines, ...readLines(second.rest).lines].map((line) => line.split(" "));
    this.capabilities = this.lines[0]?.slice(2) ?? [];
    this.negotiates = first.rest.length > 0;
    if (!["want", "have", "shallow"].every((command) => this.all(command).every(isSha)))
      throw malformed("expected an object's name");
  }

  /** False in the first request of a shallow fetch, which only asks where history will be cut. */
  readonly negotiates: boolean;

  all(command: string): string[] {
    return this.lines.filter(([name]) => name === command).map(([, value = ""]) => value);
  }
}

/** Adds to `found` all that `roots` lead to, short of other commits. Blobs are named and never read. */
function* gather(
  objects: Objects,
  roots: readonly string[],
  found: Set<string>,
  without?: ReadonlySet<string>,
): Reading<void> {
  for (let level = roots; level.length > 0;) {
    const next: string[] = [];
    for (const object of yield* objects.read(level)) {
      for (const { sha, type } of linksOf(object)) {
        if (type === "commit" || found.has(sha) || without?.has(sha)) continue;
        found.add(sha);
        if (type !== "blob") next.push(sha);
      }
    }
    level = next;
  }
}

/** The commits that a shallow fetch keeps, if it is one. */
async function keptCommits(
  repo: Repo,
  graph: Graph,
  asked: Asked,
  tips: readonly string[],
  theirEnds: ReadonlySet<string>,
): Promise<Set<string> | undefined> {
  const [[depth], [since], excluded] = [
    asked.all("deepen").map(Number),
    asked.all("deepen-since").map(Number),
    asked.all("deepen-not"),
  ];
  if (depth) {
    const isRelative = asked.capabilities.includes("deepen-relative");
    const kept = isRelative ? graph.reach(tips, { ends: theirEnds }) : new Set(tips);
    let level = [...kept].filter((sha) => !isRelative || theirEnds.has(sha));
    for (let steps = isRelative ? depth : depth - 1; steps > 0 && level.length > 0; steps--) {
      level = [...new Set(level.flatMap((sha) => graph.parentsOf(sha)))].filter((sha) => !kept.has(sha));
      for (const sha of level) kept.add(sha);
    }
    return kept;
  }
  if (since === undefined && excluded.length === 0) return undefined;
  const stops = await Promise.all(
    excluded
      .slice(0, 100)
      .map(async (name) => (await findRef(repo, name.replaceAll("\0", "")))?.commit ?? refuse(`unknown ref ${name}`)),
  );
  const without = graph.reach(stops);
  for (const sha of graph.reach(tips)) if (graph.secondsOf(sha) < (since ?? 0)) without.add(sha);
  const kept = graph.reach(tips, { without });
  return kept.size > 0 ? kept : refuse("no commits selected for shallow requests");
}

async function packOf(
  repo: Repo,
  commits: ReadonlySet<string>,
  others: readonly { sha: string; type: string }[],
  theirs: ReadonlySet<string>,
  withTags: boolean,
): Promise<Buffer> {
  const { git } = repo;
  const graph = await git.graph();
  // The client has all that is in the commits next to those that it is sent.
  const [edge, held] = [
    new Set([...commits].flatMap((sha) => graph.parentsOf(sha)).filter((sha) => theirs.has(sha))),
    new Set<string>(),
  ];
  await git.run(gather(git.objects, [...edge], held));
  const tags = withTags
    ? (await refsBelow(repo, TAGS))
        .filter(({ sha, commit }) => sha !== commit && commits.has(commit))
        .map(({ sha }) => sha)
    : [];
  const roots = [...commits, ...tags, ...others.filter(({ type }) => type !== "blob").map(({ sha }) => sha)];
  const wanted = new Set([...roots, ...others.map(({ sha }) => sha)]);
  await git.run(gather(git.objects, roots, wanted, held));
  const rows = new Map((await git.rowsOf([...wanted])).map((row) => [row.sha, row]));
  const ordered = [...wanted].flatMap((sha) => rows.get(sha) ?? []);
  git.objects.afford(ordered.reduce((sum, { size }) => sum + size, 0));
  return writePack(await git.entriesOf(ordered));
}

export async function uploadPack(repo: Repo, body: Buffer): Promise<Reply> {
  const { git } = repo;
  const asked = new Asked(body);
  const names = [...new Set(asked.all("want"))];
  if (names.length === 0) return gitReply(RESULT, []);
  const [graph, rows] = await Promise.all([git.graph(), git.rowsOf(names)]);
  const types = new Map(rows.map(({ sha, type }) => [sha, type as ObjectType]));
  const wants = names.map((sha) => ({ sha, type: types.get(sha) ?? refuse(`not our ref ${sha}`) }));
  const peeled = await Promise.all(
    wants.map(({ sha, type }) => (type === "tag" ? git.peel(sha) : type === "commit" ? sha : undefined)),
  );
  const tips = peeled.flatMap((sha) => sha ?? []);

  const parts: Buffer[] = [];
  const theirEnds = new Set(asked.all("shallow").filter((sha) => graph.has(sha)));
  const kept = await keptCommits(repo, graph, asked, tips, theirEnds);
  const ends = new Set(kept ? [...kept].filter((sha) => graph.parentsOf(sha).some((parent) => !kept.has(parent))) : []);
  const opened = kept ? [...theirEnds].filter((sha) => kept.has(sha) && !ends.has(sha)) : [];
  if (kept) {
    for (const sha of ends) if (!theirEnds.has(sha)) parts.push(packet(`shallow ${sha}\n`));
    for (const sha of opened) parts.push(packet(`unshallow ${sha}\n`));
    parts.push(FLUSH);
  }
  if (!asked.negotiates) return gitReply(RESULT, parts);

  const common = asked.all("have").filter((sha) => graph.has(sha));
  const isDone = asked.all("done").length > 0;
  if (asked.capabilities.includes("multi_ack_detailed"))
    for (const sha of common) parts.push(packet(`ACK ${sha} common\n`));
  parts.push(packet(isDone && common.length > 0 ? `ACK ${common.at(-1)}\n` : "NAK\n"));
  if (!isDone) return gitReply(RESULT, parts);

  const theirs = graph.reach([...common, ...opened], { ends: theirEnds });
  const starts = [...tips, ...opened.flatMap((sha) => graph.parentsOf(sha))];
  const commits = graph.reach(starts, {
    without: theirs,
    ends: new Set([...ends, ...[...theirEnds].filter((sha) => !opened.includes(sha))]),
  });
  const pack = await packOf(
    repo,
    commits,
    wants.filter(({ type }) => type !== "commit"),
    theirs,
    asked.capabilities.includes("include-tag"),
  );
  return gitReply(RESULT, [
    ...parts,
    ...(asked.capabilities.includes("side-band-64k") ? [...inBand(1, pack), FLUSH] : [pack]),
  ]);
}
