// Push.
import { ApiError } from "../../kit/errors.js";
import type { Reply } from "../../kit/replies.js";
import { checkTree } from "../git/names.js";
import { EMPTY_TREE, GitError, ZERO } from "../git/objects.js";
import { Pack } from "../git/pack.js";
import { entriesOf, linksOf } from "../git/store.js";
import { listTree } from "../git/trees.js";
import { RefRefusal, updateRef } from "../model/ref-updates.js";
import { HEADS, isEmpty, refsOf, shortName } from "../model/refs.js";
import type { Repo } from "../model/repo.js";
import { encodePath } from "../render/accounts.js";
import { FLUSH, GitRefusal, gitReply, inBand, malformed, packet, readLines } from "./packets.js";

export const RECEIVE_CAPABILITIES = "report-status delete-refs side-band-64k quiet atomic ofs-delta";

const MAX_COMMANDS = 1000;

interface Command {
  readonly from: string;
  readonly to: string;
  readonly ref: string;
}

export function readPush(body: Buffer): { commands: Command[]; capabilities: string[]; pack: Buffer } {
  const { lines, rest } = readLines(body);
  const written = lines.filter((line) => !line.startsWith("shallow ")).map((line) => line.split("\0"));
  if (written.length > MAX_COMMANDS) throw malformed(`a push may update ${MAX_COMMANDS} refs at most`);
  const commands = written.map(([line]) => {
    const [, from, to, ref] = /^([0-9a-f]{40}) ([0-9a-f]{40}) (\S{1,1000})$/.exec(line!) ?? [];
    if (!ref) throw malformed("expected two object names and a ref");
    return { from: from!, to: to!, ref };
  });
  return { commands, capabilities: written[0]?.[1]?.split(" ") ?? [], pack: rest };
}

/** Takes in a pack's objects, once all that they and the new refs name is known to be there. Nothing is stored yet. */
async function unpack({ git }: Repo, bytes: Buffer, tips: readonly string[]): Promise<Pack["objects"]> {
  const pack = new Pack(bytes);
  const bases = (await git.rowsOf(pack.missingBases)).map(({ sha }) => sha);
  await git.run(pack.complete(git.objects, bases.sort()));
  const needed = new Map<string, string | undefined>(tips.map((sha) => [sha, undefined]));
  for (const object of pack.objects.values()) {
    if (object.type === "tree") checkTree(entriesOf(object));
    for (const { sha, type } of linksOf(object)) {
      if ((needed.get(sha) ?? type) !== type) throw new GitError(`object ${sha} is named as two types`);
      needed.set(sha, type);
    }
  }
  const stored = new Map(
    (await git.rowsOf([...needed.keys()].filter((sha) => !pack.objects.has(sha)))).map(({ sha, type }) => [sha, type]),
  );
  for (const [sha, wanted] of needed) {
    const type = pack.objects.get(sha)?.type ?? stored.get(sha) ?? (sha === EMPTY_TREE && wanted ? "tree" : undefined);
    if (!type || type !== (wanted ?? type))
      throw new GitError(`missing necessary objects: ${wanted ?? "object"} ${sha}`);
  }
  for (const [sha, object] of pack.objects) git.objects.receive(sha, object);
  return pack.objects;
}

class Push {
  /** By ref, why it was refused. */
  readonly refusals = new Map<string, string>();
  readonly messages: string[] = [];
  code = "push_rejected";

  constructor(private readonly repo: Repo) {}

  async apply({ from, to, ref }: Command): Promise<void> {
    const { repo } = this;
    const wasEmpty = await isEmpty(repo);
    // A pull request's ref is not shown to one who pushes, and `updateRef` says so.
    if (!ref.startsWith("refs/pull/") && ((await refsOf(repo)).get(ref)?.sha ?? ZERO) !== from)
      throw new RefRefusal(`cannot lock ref '${ref}': it has moved, so fetch first`);
    await updateRef(repo, { ref, to: to === ZERO ? undefined : to, force: true });
    if (from !== ZERO || to === ZERO || !ref.startsWith(HEADS) || wasEmpty) return;
    this.messages.push(
      "",
      `Create a pull request for '${shortName(ref)}' on GitHub by visiting:`,
      `     ${repo.html}/pull/new/${encodePath(shortName(ref))}`,
      "",
    );
  }

  /** Does all of `commands` or none. */
  async applyTogether(commands: readonly Command[]): Promise<void> {
    const { repo } = this;
    let current = commands[0]!;
    try {
      await repo.session.context.atomically(async () => {
        for (current of commands) await this.apply(current);
      });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const byProtection = error instanceof RefRefusal && error.byProtection;
      if (byProtection)
        this.messages.push(
          `error: GH006: Protected branch update failed for ${current.ref}.`,
          "",
          `- ${error.message}`,
        );
      if (byProtection) this.code = error.code;
      for (const { ref } of commands)
        this.refusals.set(
          ref,
          ref !== current.ref ? "atomic push failed" : byProtection ? "protected branch hook declined" : error.message,
        );
      // What was stored for it has been taken back.
      repo.session.forget();
    }
  }
}

export async function receivePack(repo: Repo, body: Buffer): Promise<Reply> {
  const { commands, capabilities, pack } = readPush(body);
  const reply = (lines: readonly string[], messages: readonly string[]): Reply => {
    const report = Buffer.concat([...lines.map((line) => packet(`${line.replaceAll("\n", " ")}\n`)), FLUSH]);
    const said = Buffer.from(messages.map((line) => `${line}\n`).join(""));
    return gitReply(
      "git-receive-pack-result",
      capabilities.includes("side-band-64k") ? [...inBand(2, said), ...inBand(1, report), FLUSH] : [report],
    );
  };
  // Before a large push, git sends an empty one to see whether it will be let in.
  if (commands.length === 0) return gitReply("git-receive-pack-result", []);

  const tips = commands.map(({ to }) => to).filter((sha) => sha !== ZERO);
  let received: Pack["objects"] = new Map();
  try {
    if (tips.length > 0) received = await unpack(repo, pack, tips);
    // A tree that is small in a pack may still name too many files to list.
    const { git } = repo;
    for (const sha of new Set(tips))
      if (received.get(sha)?.type === "commit") await git.run(listTree(git.objects, await git.treeOf(sha)));
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    throw new GitRefusal(
      "bad_pack",
      error.message,
      reply(
        [`unpack ${error.message}`, ...commands.map(({ ref }) => `ng ${ref} unpacker error`)],
        [`error: ${error.message}`],
      ),
    );
  }

  const push = new Push(repo);
  // The default branch goes first, since the others' changes are counted from it.
  const main = HEADS + repo.row.default_branch;
  const ordered = commands.toSorted((a, b) => Number(b.ref === main) - Number(a.ref === main));
  for (const group of capabilities.includes("atomic") ? [ordered] : ordered.map((command) => [command])) {
    const before = push.refusals.size;
    await push.applyTogether(group);
    if (push.refusals.size > before) for (const [sha, object] of received) repo.git.objects.receive(sha, object);
  }
  const result = reply(
    [
      "unpack ok",
      ...commands.map(({ ref }) => (push.refusals.has(ref) ? `ng ${ref} ${push.refusals.get(ref)}` : `ok ${ref}`)),
    ],
    push.messages,
  );
  if (commands.every(({ ref }) => push.refusals.has(ref)))
    throw new GitRefusal(push.code, [...push.refusals.values()][0]!, result);
  return result;
}
