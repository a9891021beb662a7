import { json, text } from "../../../store/tables.js";
import type { SeedRows } from "../../contract.js";
import type { JiraTables } from "../tables.js";

const optional = { nullable: true } as const;

export const seedShorthand = {
  groups: { members: json("textList")(optional) },
  issues: { sprint: text(optional), watchers: json("textList")(optional) },
  boards: { jql: text(optional) },
  sprints: { project: text(optional) },
};

interface Shorthand {
  groups: { members?: string[] | null };
  issues: { sprint?: string | null; watchers?: string[] | null };
  boards: { jql?: string | null };
  sprints: { project?: string | null };
}

export type Rows = {
  [Name in keyof JiraTables]: (SeedRows<JiraTables>[Name][number] &
    (Name extends keyof Shorthand ? Shorthand[Name] : unknown))[];
};
