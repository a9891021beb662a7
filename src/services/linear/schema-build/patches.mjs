// What the SDK's declarations lose or leave out, and the schema needs.

/** The declarations change the case of these names, and a variable has to be declared with the real one. */
export const TRUE_NAMES = {
  IdComparator: "IDComparator",
  IssueIdComparator: "IssueIDComparator",
  EntityIdentifierIdComparator: "EntityIdentifierIDComparator",
  WorkflowDefinitionIdComparator: "WorkflowDefinitionIDComparator",
};

/** Default values, by `Type.field`, `Type.field.argument`, or `name: Type` for every input of that name and type. */
export const DEFAULTS = {
  "nulls: PaginationNulls": "last",
  "Team.issues.includeSubTeams": "false",
  "Team.projects.includeSubTeams": "false",
  "WebhookCreateInput.enabled": "true",
};

/** Fields that earlier SDKs declared and other clients still use. An interface's go to its implementations too. */
export const ADDED_FIELDS = {
  Query: ["notificationsUnreadCount: Int!"],
  Comment: ["bodyData: String!"],
  IssueLabel: ["retiredAt: DateTime"],
  Notification: ["title: String!", "subtitle: String!", "url: String!", "inboxUrl: String!"],
  ProjectLabel: ["retiredAt: DateTime"],
  Team: ["children: [Team!]!"],
  TeamCreateInput: ["private: Boolean"],
  TeamMembershipCreateInput: ["owner: Boolean"],
  TeamMembershipUpdateInput: ["owner: Boolean"],
};
