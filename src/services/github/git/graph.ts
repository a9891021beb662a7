// The history of a repository and its forks. Nothing here trusts that a commit is dated after its parents.
export interface CommitNode {
  readonly parents: readonly string[];
  readonly seconds: number;
}

const REMEMBERED_WALKS = 16;

export class Graph {
  private readonly walks = new Map<string, ReadonlySet<string>>();

  constructor(private readonly nodes = new Map<string, CommitNode>()) {}

  has(sha: string): boolean {
    return this.nodes.has(sha);
  }

  add(sha: string, node: CommitNode): void {
    this.nodes.set(sha, node);
  }

  parentsOf(sha: string): readonly string[] {
    return this.nodes.get(sha)?.parents ?? [];
  }

  secondsOf(sha: string): number {
    return this.nodes.get(sha)?.seconds ?? 0;
  }

  /** The commits that `tips` lead to, themselves included. The walk leaves out `without`, and stops at `ends`. */
  reach(
    tips: Iterable<string>,
    limits: { without?: ReadonlySet<string>; ends?: ReadonlySet<string> } = {},
  ): Set<string> {
    const reached = new Set([...tips].filter((sha) => !limits.without?.has(sha)));
    for (const sha of reached) {
      if (limits.ends?.has(sha)) continue;
      for (const parent of this.parentsOf(sha)) if (!limits.without?.has(parent)) reached.add(parent);
    }
    return reached;
  }

  historyOf(tip: string): ReadonlySet<string> {
    if (!this.walks.has(tip)) {
      if (this.walks.size >= REMEMBERED_WALKS) this.walks.clear();
      this.walks.set(tip, this.reach([tip]));
    }
    return this.walks.get(tip)!;
  }

  contains(tip: string, sha: string): boolean {
    return this.historyOf(tip).has(sha);
  }

  /** The best common ancestors of `tip` and any of `others`, the newest first. */
  mergeBases(others: readonly string[], tip: string): string[] {
    const theirs = others.length === 1 ? this.historyOf(others[0]!) : this.reach(others);
    const met = [...this.reach([tip], { ends: theirs })].filter((sha) => theirs.has(sha));
    if (met.length < 2) return met;
    const older = this.reach(met.flatMap((sha) => this.parentsOf(sha)));
    return met
      .filter((sha) => !older.has(sha))
      .sort((a, b) => this.secondsOf(b) - this.secondsOf(a) || (a < b ? -1 : 1));
  }

  /** As `git log --date-order base..tip`: the newest first, and no commit before its children. */
  log(tip: string, base?: string): string[] {
    const wanted = this.reach([tip], { without: base === undefined ? undefined : this.historyOf(base) });
    const children = new Map<string, number>();
    for (const sha of wanted)
      for (const parent of this.parentsOf(sha)) children.set(parent, (children.get(parent) ?? 0) + 1);
    const ordered: string[] = [];
    const ready = wanted.has(tip) ? [tip] : [];
    for (let sha = ready.pop(); sha !== undefined; sha = ready.pop()) {
      ordered.push(sha);
      for (const parent of this.parentsOf(sha)) {
        children.set(parent, children.get(parent)! - 1);
        if (children.get(parent) === 0 && wanted.has(parent)) ready.splice(this.placeIn(ready, parent), 0, parent);
      }
    }
    return ordered;
  }

  /** Where `sha` goes in a list that has the oldest first. */
  private placeIn(list: readonly string[], sha: string): number {
    let [low, high] = [0, list.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.secondsOf(list[middle]!) < this.secondsOf(sha)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
