// Names follow Agent Diff's, so that its seeds and suites load unchanged.
import { boolean, bytes, integer, json, type RowOf, type Tables, text, time } from "../../store/tables.js";

const optional = { nullable: true } as const;
const automatic = { nullable: true, bookkeeping: true } as const;
const user = text({ references: "box_users" });
const lastEditor = text({ references: "box_users", ...automatic });
const stamp = time({ bookkeeping: true });
const typeIs = (type: string) => text({ default: type });

const item = {
  id: text(),
  name: text(),
  description: text(optional),
  /** `0` is the top of the owner's own tree. */
  parent_id: text({ references: "box_folders", nullable: true }),
  /** `active` or `trashed`. What a trashed folder holds stays `active`. */
  item_status: text({ default: "active" }),
  tags: json("textList")(optional),
  /** The ids of the Favorites that it is in, one for each user. */
  collections: json("textList")(optional),
  shared_link: json()(optional),
  owned_by_id: user,
  created_by_id: text({ references: "box_users", nullable: true }),
  modified_by_id: lastEditor,
  etag: text(automatic),
  sequence_id: text(automatic),
  created_at: time(automatic),
  modified_at: time(automatic),
  content_created_at: time(automatic),
  content_modified_at: time(automatic),
  trashed_at: time(automatic),
  purged_at: time(automatic),
};

export const ITEM_COLUMNS = Object.keys(item);

export const tables = {
  box_users: {
    key: ["id"],
    columns: {
      id: text(),
      type: typeIs("user"),
      name: text(),
      login: text(),
      /** Box's own, or `deleted`. */
      status: text({ default: "active" }),
      role: text({ default: "user" }),
      /** Belongs to another enterprise. */
      is_external: boolean({ default: false }),
      job_title: text({ default: "" }),
      phone: text({ default: "" }),
      address: text({ default: "" }),
      language: text({ default: "en" }),
      timezone: text({ default: "UTC" }),
      created_at: stamp,
      modified_at: stamp,
    },
  },
  box_tokens: {
    key: ["token"],
    bookkeeping: true,
    columns: {
      token: text(),
      user_id: user,
      /** `access`, `refresh` or `client_secret`. */
      kind: text({ default: "access" }),
      /** Null grants them all. */
      scopes: json("textList")(optional),
      expires_at: time(optional),
    },
  },
  box_groups: {
    key: ["id"],
    columns: {
      id: text(),
      name: text(),
      description: text({ default: "" }),
      provenance: text({ default: "" }),
      external_sync_identifier: text({ default: "" }),
      invitability_level: text({ default: "all_managed_users" }),
      member_viewability_level: text({ default: "all_managed_users" }),
      created_at: stamp,
      modified_at: stamp,
    },
  },
  box_group_memberships: {
    key: ["id"],
    columns: {
      id: text(),
      group_id: text({ references: "box_groups" }),
      user_id: user,
      role: text({ default: "member" }),
      created_at: stamp,
      modified_at: stamp,
    },
  },
  box_folders: {
    key: ["id"],
    indexes: [["parent_id"]],
    columns: {
      ...item,
      type: typeIs("folder"),
      /** As seeded. Replies add up the folder's files. */
      size: integer({ default: 0, bookkeeping: true }),
      sync_state: text(optional),
      can_non_owners_invite: boolean(optional),
      can_non_owners_view_collaborators: boolean(optional),
      is_collaboration_restricted_to_enterprise: boolean(optional),
    },
  },
  box_files: {
    key: ["id"],
    indexes: [["parent_id"]],
    columns: {
      ...item,
      type: typeIs("file"),
      version_number: text({ default: "1" }),
      lock: json()(optional),
      /** What the current version says, if it is text. It follows `version_number`, as do the next three. */
      text: text(automatic),
      size: integer({ default: 0, bookkeeping: true }),
      sha_1: text({ bookkeeping: true }),
      file_version_id: text({ references: "box_file_versions", bookkeeping: true }),
      extension: text({ default: "", bookkeeping: true }),
      /** As seeded. Replies count the comments. */
      comment_count: integer({ default: 0, bookkeeping: true }),
    },
  },
  box_file_versions: {
    key: ["id"],
    indexes: [["file_id"]],
    columns: {
      id: text(),
      type: typeIs("file_version"),
      file_id: text({ references: "box_files" }),
      version_number: integer(),
      name: text(),
      size: integer(),
      sha_1: text(),
      /** Null where a seed named a file that was missing. */
      content: bytes(optional),
      modified_by_id: user,
      created_at: stamp,
      modified_at: stamp,
      trashed_at: time(automatic),
      trashed_by_id: text({ references: "box_users", nullable: true }),
      restored_at: time(automatic),
      restored_by_id: lastEditor,
    },
  },
  box_web_links: {
    key: ["id"],
    columns: { ...item, type: typeIs("web_link"), url: text() },
  },
  box_comments: {
    key: ["id"],
    indexes: [["file_id"]],
    columns: {
      id: text(),
      type: typeIs("comment"),
      message: text(),
      tagged_message: text(optional),
      file_id: text({ references: "box_files" }),
      /** The file, or the comment that this one answers. */
      item_id: text(),
      item_type: text({ default: "file" }),
      is_reply_comment: boolean({ default: false }),
      created_by_id: user,
      created_at: stamp,
      modified_at: stamp,
    },
  },
  box_tasks: {
    key: ["id"],
    columns: {
      id: text(),
      type: typeIs("task"),
      item_id: text({ references: "box_files" }),
      item_type: text({ default: "file" }),
      message: text(optional),
      action: text({ default: "review" }),
      completion_rule: text({ default: "all_assignees" }),
      is_completed: boolean({ default: false }),
      due_at: time(optional),
      created_by_id: user,
      created_at: stamp,
    },
  },
  box_task_assignments: {
    key: ["id"],
    columns: {
      id: text(),
      task_id: text({ references: "box_tasks" }),
      assigned_to_id: user,
      assigned_by_id: user,
      message: text({ default: "" }),
      resolution_state: text({ default: "incomplete" }),
      assigned_at: stamp,
      completed_at: time(automatic),
    },
  },
  box_collaborations: {
    key: ["id"],
    indexes: [["accessible_by_id"], ["item_id"]],
    columns: {
      id: text(),
      item_id: text(),
      /** `file`, `folder` or `hubs`. */
      item_type: text(),
      /** `user` or `group`. */
      accessible_by_type: text({ default: "user" }),
      /** Null for an address that has no account. */
      accessible_by_id: text(optional),
      /** The user's address when invited. Null for a group. */
      login: text(optional),
      role: text({ default: "editor" }),
      status: text({ default: "accepted" }),
      expires_at: time(optional),
      is_access_only: boolean({ default: false }),
      created_by_id: user,
      created_at: stamp,
      modified_at: stamp,
      acknowledged_at: time(automatic),
    },
  },
  box_hubs: {
    key: ["id"],
    columns: {
      id: text(),
      type: typeIs("hubs"),
      title: text(),
      description: text(optional),
      is_ai_enabled: boolean({ default: true }),
      is_collaboration_restricted_to_enterprise: boolean({ default: false }),
      can_non_owners_invite: boolean({ default: true }),
      can_shared_link_be_created: boolean({ default: true }),
      can_public_shared_link_be_created: boolean({ default: true }),
      view_count: integer({ default: 0, bookkeeping: true }),
      created_by_id: user,
      updated_by_id: lastEditor,
      created_at: stamp,
      updated_at: stamp,
    },
  },
  box_hub_items: {
    key: ["id"],
    columns: {
      id: text(),
      type: typeIs("hub_item"),
      hub_id: text({ references: "box_hubs" }),
      item_id: text(),
      item_type: text(),
      /** As it was when added. */
      item_name: text(),
      position: integer({ default: 0, bookkeeping: true }),
      added_by_id: user,
      added_at: stamp,
    },
  },
  box_metadata_templates: {
    key: ["template_key"],
    columns: {
      template_key: text(),
      id: text(),
      display_name: text(),
      hidden: boolean({ default: false }),
      copy_instance_on_item_copy: boolean({ default: false }),
      fields: json("objectList")({ default: [] }),
    },
  },
  box_metadata: {
    key: ["item_id", "item_type", "scope", "template_key"],
    columns: {
      item_id: text(),
      item_type: text(),
      /** `enterprise`, or `global` for the free-form `properties`. */
      scope: text({ default: "enterprise" }),
      template_key: text(),
      data: json()({ default: {} }),
      version: integer({ default: 0, bookkeeping: true }),
    },
  },
  box_events: {
    key: ["position"],
    bookkeeping: true,
    columns: {
      position: integer(),
      event_type: text(),
      /** The item that decides who may see the event. It may since have been purged. */
      item_id: text(),
      item_type: text(),
      source: json()(),
      created_by_id: user,
      created_at: time(),
    },
  },
  box_upload_sessions: {
    key: ["id"],
    bookkeeping: true,
    columns: {
      id: text(),
      user_id: user,
      /** One of these two is set. */
      folder_id: text(optional),
      file_id: text(optional),
      file_name: text(optional),
      file_size: integer(),
      expires_at: time(),
    },
  },
  box_upload_parts: {
    key: ["session_id", "offset"],
    bookkeeping: true,
    columns: {
      session_id: text({ references: "box_upload_sessions" }),
      offset: integer(),
      part_id: text(),
      size: integer(),
      sha1: text(),
      content: bytes(),
    },
  },
} as const satisfies Tables;

export type BoxTables = typeof tables;
export type BoxRow<Name extends keyof BoxTables> = RowOf<BoxTables[Name]>;
