// Labels and milestones. An issue holds their names, so a new name is carried to every issue.
import { sql } from "kysely";
import { invalid } from "../errors.js";
import { sameName } from "../ids.js";
import type { Stored } from "../tables/index.js";
import { sortedBy } from "./listing.js";
import type { Repo } from "./repo.js";

export type Label = Stored<"labels">;
export type Milestone = Stored<"milestones"> & { readonly open_issues: number; readonly closed_issues: number };

/** What a new repository has. */
export const DEFAULT_LABELS = [
  ["bug", "d73a4a", "Something isn't working"],
  ["documentation", "0075ca", "Improvements or additions to documentation"],
  ["duplicate", "cfd3d7", "This issue or pull request already exists"],
  ["enhancement", "a2eeef", "New feature or request"],
  ["good first issue", "7057ff", "Good for newcomers"],
  ["help wanted", "008672", "Extra attention is needed"],
  ["invalid", "e4e669", "This doesn't seem right"],
  ["question", "d876e3", "Further information is requested"],
  ["wontfix", "ffffff", "This will not be worked on"],
] as const;

export const isDefaultLabel = ({ name }: Label): boolean => DEFAULT_LABELS.some(([usual]) => usual === name);

export function labelsOf(repo: Repo): Promise<Label[]> {
  const query = repo.db.selectFrom("labels").selectAll().where("repo", "=", repo.name).orderBy("name");
  return repo.remember("labels", async () => sortedBy(await query.execute(), ({ name }) => name.toLowerCase()));
}

export const findLabel = async (repo: Repo, name: string): Promise<Label | undefined> =>
  (await labelsOf(repo)).find((label) => sameName(label.name, name));

export async function labelsNamed(repo: Repo, names: readonly string[]): Promise<Label[]> {
  const all = names.length > 0 ? await labelsOf(repo) : [];
  return names.flatMap((name) => all.find((label) => label.name === name) ?? []);
}

export interface LabelInput {
  readonly name?: string | undefined;
  readonly color?: string | undefined;
  readonly description?: string | null | undefined;
}

async function checkLabel(repo: Repo, { name, color, description }: LabelInput, own?: Label): Promise<void> {
  if (name?.trim() === "") throw invalid("Label", "name", "missing_field");
  if (name && name.length > 50) throw invalid("Label", "name", "custom", "name is too long (maximum is 50 characters)");
  if (color !== undefined && !/^[0-9a-f]{6}$/i.test(color)) throw invalid("Label", "color", "invalid");
  if (description && description.length > 100)
    throw invalid("Label", "description", "custom", "description is too long (maximum is 100 characters)");
  const twin = name === undefined ? undefined : await findLabel(repo, name.trim());
  if (twin && twin.id !== own?.id) throw invalid("Label", "name", "already_exists");
}

/** The caller checks permission, since whoever labels an issue makes the label. */
export async function addLabel(repo: Repo, input: LabelInput & { name: string }): Promise<Label> {
  await checkLabel(repo, input);
  const label = {
    repo: repo.name,
    id: await repo.session.nextId("labels"),
    name: input.name.trim(),
    color: input.color ?? "ededed",
    description: input.description ?? null,
  };
  await repo.db.insertInto("labels").values(label).execute();
  repo.forget("labels");
  return label;
}

/** Null takes the label off. */
async function relabel(repo: Repo, from: string, to: string | null): Promise<void> {
  const labels = sql<
    string[]
  >`(select coalesce(jsonb_agg(name order by place) filter (where name is not null), '[]') from (
    select case item when ${from} then ${to}::text else item end as name, place from jsonb_array_elements_text(labels) with ordinality as held(item, place)) renamed)`;
  for (const table of ["issues", "pull_requests"] as const) {
    await repo.session.bookkeeping
      .updateTable(table)
      .set({ labels })
      .where("repo", "=", repo.name)
      .where(sql<boolean>`labels @> to_jsonb(${from}::text)`)
      .execute();
  }
  repo.forget("labels");
}

export async function updateLabel(repo: Repo, label: Label, input: LabelInput): Promise<Label> {
  repo.require("write");
  await checkLabel(repo, input, label);
  const { name = label.name, color = label.color, description = label.description } = input;
  const next = { ...label, name: name.trim(), color, description };
  await repo.db.updateTable("labels").set(next).where("repo", "=", repo.name).where("name", "=", label.name).execute();
  if (next.name !== label.name) await relabel(repo, label.name, next.name);
  repo.forget("labels");
  return next;
}

export async function deleteLabel(repo: Repo, { name }: Label): Promise<void> {
  repo.require("write");
  await repo.db.deleteFrom("labels").where("repo", "=", repo.name).where("name", "=", name).execute();
  await relabel(repo, name, null);
}

export function milestonesOf(repo: Repo): Promise<Milestone[]> {
  const query = sql<Milestone>`
    select m.*, count(*) filter (where i.state = 'open') as open_issues, count(*) filter (where i.state <> 'open') as closed_issues
    from milestones m left join (
      select milestone, state from issues where repo = ${repo.name} union all select milestone, state from pull_requests where repo = ${repo.name}
    ) i on i.milestone = m.title
    where m.repo = ${repo.name} group by m.repo, m.number order by m.number`;
  return repo.remember("milestones", async () => (await query.execute(repo.db)).rows);
}

export async function findMilestone(
  repo: Repo,
  by: { number: number } | { title: string | null },
): Promise<Milestone | undefined> {
  if ("title" in by && by.title === null) return undefined;
  return (await milestonesOf(repo)).find((one) => ("title" in by ? one.title === by.title : one.number === by.number));
}

type MilestoneInput = Partial<Pick<Milestone, "title" | "description" | "state" | "due_on">>;

async function retitle(repo: Repo, from: string, milestone: string | null): Promise<void> {
  for (const table of ["issues", "pull_requests"] as const) {
    await repo.session.bookkeeping
      .updateTable(table)
      .set({ milestone })
      .where("repo", "=", repo.name)
      .where("milestone", "=", from)
      .execute();
  }
}

/** Makes one, unless `own` is given. */
export async function saveMilestone(repo: Repo, input: MilestoneInput, own?: Milestone): Promise<Milestone> {
  repo.require("write");
  const { session } = repo;
  const all = await milestonesOf(repo);
  const title = (input.title ?? own?.title ?? "").trim();
  if (title === "" || title.length > 255) throw invalid("Milestone", "title", title ? "invalid" : "missing_field");
  if (all.some((other) => other.id !== own?.id && sameName(other.title, title)))
    throw invalid("Milestone", "title", "already_exists");
  const number = own?.number ?? (all.at(-1)?.number ?? 0) + 1;
  const closed_at = (input.state ?? own?.state) === "closed" ? (own?.closed_at ?? session.now) : null;
  const columns = { ...input, title, closed_at, updated_at: session.now };
  if (own) {
    await repo.db
      .updateTable("milestones")
      .set(columns)
      .where("repo", "=", repo.name)
      .where("number", "=", number)
      .execute();
    if (title !== own.title) await retitle(repo, own.title, title);
  } else {
    const fixed = {
      repo: repo.name,
      number,
      id: await session.nextId("milestones"),
      creator: session.login,
      created_at: session.now,
    };
    await repo.db
      .insertInto("milestones")
      .values({ ...columns, ...fixed })
      .execute();
  }
  repo.forget("milestones");
  return (await findMilestone(repo, { number }))!;
}

export async function deleteMilestone(repo: Repo, { number, title }: Milestone): Promise<void> {
  repo.require("write");
  await repo.db.deleteFrom("milestones").where("repo", "=", repo.name).where("number", "=", number).execute();
  await retitle(repo, title, null);
}
