import type { ByteStore } from "../../services/contract.js";
import { hashOf, type Holder, holdBytes, readHeldBytes } from "../../store/bytes.js";
import type { Session } from "../../store/session.js";

/** The store for bytes as one request sees it: what its environment put, and what its template came with. */
export class RequestBytes implements ByteStore {
  /** What passed through. The request log need not store it again. */
  readonly seen = new Map<string, Buffer>();
  /** The size of what the environment did not hold before. Known once the session is closed. */
  added = 0;

  constructor(
    private readonly session: Session,
    private readonly holder: Holder,
    private readonly versionId: string,
  ) {}

  // Properties, so that a service may pass them on alone.
  readonly put = async (content: Buffer): Promise<string> => (await this.putMany([content]))[0]!;

  readonly get = async (hash: string): Promise<Buffer> => (await this.getMany([hash]))[0]!;

  readonly putMany = async (contents: readonly Buffer[]): Promise<string[]> => {
    const hashes = contents.map(hashOf);
    const byHash = new Map(hashes.map((hash, index) => [hash, contents[index]!]));
    for (const [hash, content] of byHash) this.seen.set(hash, content);
    // It travels with the statement that follows. The session keeps any failure.
    if (byHash.size > 0) {
      holdBytes(this.session.core("writing files"), this.holder, byHash).then(
        (size) => (this.added += size),
        () => {},
      );
    }
    return hashes;
  };

  readonly getMany = async (hashes: readonly string[]): Promise<Buffer[]> => {
    const source = this.session.core("reading files");
    const found = await readHeldBytes(source, [this.holder.owner, this.versionId], hashes);
    for (const [hash, content] of found) this.seen.set(hash, content);
    return hashes.map((hash) => found.get(hash)!);
  };
}
