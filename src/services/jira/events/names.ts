const LIFE = ["created", "updated", "deleted"];

export const EVENT_NAMES = [
  ...["jira:issue", "comment", "worklog", "jira:version", "project"].flatMap((thing) =>
    LIFE.map((what) => `${thing}_${what}`),
  ),
  ...["issuelink", "attachment"].flatMap((thing) => [`${thing}_created`, `${thing}_deleted`]),
  ...[...LIFE, "started", "closed"].map((what) => `sprint_${what}`),
  ...["jira:version_released", "jira:version_unreleased"],
];
