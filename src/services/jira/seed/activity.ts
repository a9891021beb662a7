// Completes what hangs on issues.
import type { SeedContext } from "../../contract.js";
import { indexBy } from "../../kit/lists.js";
import { mimeTypeOf, readableStart } from "../issues/files.js";
import { readMarkup } from "./issues.js";
import type { Directory } from "./people.js";
import type { Rows } from "./shorthand.js";

function completeChangelog(rows: Rows, { idOf, nameOf }: Directory): void {
  const statusIds = new Map(rows.statuses.map(({ name, id }) => [name, id]));
  for (const change of rows.changelog) {
    if (change.field_id !== undefined) continue;
    change.field_id = change.field === "Fix Version" ? "fixVersions" : change.field;
    for (const side of ["from", "to"] as const) {
      const text = change[`${side}_text`];
      if (change.field === "status") change[`${side}_id`] ??= statusIds.get(text ?? "");
      if (change.field !== "assignee" && change.field !== "reporter") continue;
      const id = (change[`${side}_id`] = idOf(change[`${side}_id`] ?? text));
      change[`${side}_text`] = id ? (nameOf(id) ?? text) : null;
    }
  }
}

export function completeActivity(rows: Rows, directory: Directory, seed: SeedContext): void {
  const { idOf } = directory;
  const issues = indexBy(rows.issues, ({ key }) => key);
  const latest = new Map<string | undefined, string>();
  for (const log of rows.worklogs) log.created_at ??= log.started_at;
  for (const row of [...rows.comments, ...rows.worklogs, ...rows.attachments, ...rows.changelog]) {
    const issue = issues.get(row.issue_key);
    row.author_id = idOf(row.author_id ?? issue?.creator_id);
    row.created_at ??= issue?.created_at;
    if ((row.created_at ?? "") > (latest.get(row.issue_key) ?? "")) latest.set(row.issue_key, row.created_at!);
  }
  for (const issue of rows.issues) {
    issue.updated_at ??= [issue.created_at, issue.resolved_at ?? "", latest.get(issue.key) ?? ""].sort().at(-1);
  }
  for (const row of [...rows.comments, ...rows.worklogs]) row.updated_at ??= row.created_at;
  for (const comment of rows.comments) readMarkup(comment, ["body"], directory);
  for (const log of rows.worklogs) {
    log.started_at ??= log.created_at;
    readMarkup(log, ["comment"], directory);
  }
  for (const file of rows.attachments) {
    file.mime_type ??= mimeTypeOf(file.filename ?? "");
    file.content ??= seed.putBytes(Buffer.from(file.text ?? ""));
    if (file.size !== undefined && file.text !== undefined) continue;
    const content = seed.getBytes(file.content);
    file.size ??= content?.length;
    file.text = content && readableStart(content);
  }
  for (const watcher of rows.watchers) watcher.account_id = idOf(watcher.account_id);
  for (const link of rows.issue_links) link.type ??= "Relates";
  for (const link of rows.remote_links) link.title ??= link.url;
  for (const webhook of rows.webhooks) webhook.owner_id = idOf(webhook.owner_id);
  completeChangelog(rows, directory);
}
