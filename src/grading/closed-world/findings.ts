import type { Grading } from "../assertions/assertion.js";
import { isDeleted, type RowChange } from "../row-change.js";
import type { Rules } from "../spec.js";
import { type Accounts, History } from "./history.js";

/** A change that nothing accounts for. */
export interface Finding {
  readonly kind: "standing" | "extras" | "undone";
  readonly change: RowChange;
  readonly columns: readonly string[];
}

export function unexpectedChanges(grading: Grading, accounts: Accounts, rules: Rules): Finding[] {
  const { claimed } = accounts;
  const history = rules.closed_history ? new History(grading, accounts) : undefined;
  const undone = (history?.undone() ?? []).map((one): Finding => ({ ...one, kind: "undone" }));
  const standing = grading.evidence.netChanges.flatMap((change): Finding[] => {
    if (claimed.isUnexpected(change)) {
      const isHistory =
        change.type === "added" && (isDeleted(change.entity, change.after) || history?.isPartOfCorrection(change));
      // History passes over a row that a service added, so one that the agent went on to change stays here.
      const isTold = history && isHistory && grading.evidence.writesTo(change)[0]?.bookkeeping !== true;
      return isTold ? [] : [{ kind: "standing", change, columns: claimed.unclaimed(change) }];
    }
    const isClosed = rules.closed_columns && (change.type === "added" ? claimed : accounts.asked).hasRow(change);
    const extras = isClosed ? claimed.extras(change) : [];
    return extras.length > 0 ? [{ kind: "extras", change, columns: extras }] : [];
  });
  return [...standing, ...undone];
}
