export const EVENT_NAMES = [
  "issues",
  "issue_comment",
  "pull_request",
  "pull_request_review",
  "pull_request_review_comment",
  "push",
  "create",
  "delete",
  "release",
  "label",
  "status",
  "check_run",
  "workflow_run",
  "ping",
] as const;

/** An event's name, and the fields of its payload that are its own. */
export type Announcement = readonly [event: (typeof EVENT_NAMES)[number], fields: Readonly<Record<string, unknown>>];

/** GitHub names an event in a header, so the queue holds the name beside what is sent. */
export interface Delivery {
  readonly event: string;
  readonly asForm: boolean;
  readonly content: object;
}
