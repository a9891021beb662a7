import type { Samples } from "../samples.js";
import { uploadCall } from "./upload-form.js";

const hubs = { "box-version": "2025.0" };

export const samples: Samples = {
  reads: [
    { method: "GET", path: "/2.0/folders/0/items?fields=name,size,tags,description,shared_link" },
    { method: "GET", path: "/2.0/folders/0/items?usemarker=true&sort=date&limit=3" },
    { method: "GET", path: "/2.0/search?query=renewal&limit=20&file_extensions=md,txt" },
    { method: "GET", path: "/2.0/folders/trash/items" },
    { method: "GET", path: "/2.0/users?limit=10" },
    { method: "GET", path: "/2.0/events?limit=50" },
    { method: "GET", path: "/2.0/hubs", headers: hubs },
    {
      path: "/2.0/metadata_queries/execute_read",
      body: {
        from: "enterprise.contract",
        query: "value > :least",
        query_params: { least: 1000 },
        ancestor_folder_id: "0",
      },
    },
  ],
  writes: [
    { id: "folder", path: "/2.0/folders", body: { name: "Renewals", parent: { id: "0" } } },
    { id: "file", ...uploadCall({ name: "Renewal.txt", parent: { id: "{{folder.id}}" } }, "The renewal is due.") },
    uploadCall({}, "The renewal is signed.", "{{file.entries.0.id}}"),
    {
      id: "comment",
      path: "/2.0/comments",
      body: { item: { type: "file", id: "{{file.entries.0.id}}" }, message: "Signed" },
    },
    {
      path: "/2.0/tasks",
      body: { item: { type: "file", id: "{{file.entries.0.id}}" }, due_at: "2026-04-01T09:00:00Z" },
    },
    { path: "/2.0/files/{{file.entries.0.id}}/metadata/enterprise/contract", body: { value: 2000 } },
    {
      path: "/2.0/collaborations",
      body: {
        item: { type: "folder", id: "{{folder.id}}" },
        accessible_by: { type: "user", login: "gareth.pryce@puffinway.example" },
        role: "viewer",
      },
    },
    // The template's Contracts folder.
    { method: "PUT", path: "/2.0/folders/310000000100", body: { tags: ["legal"], shared_link: { access: "company" } } },
    { path: "/2.0/folders/{{folder.id}}/copy", body: { name: "Renewals, copied", parent: { id: "0" } } },
    { path: "/2.0/hubs", headers: hubs, body: { title: "Renewals" } },
    { method: "DELETE", path: "/2.0/comments/{{comment.id}}" },
    { method: "DELETE", path: "/2.0/files/{{file.entries.0.id}}" },
  ],
  gap: { method: "GET", path: "/2.0/sign_requests" },
};
