import type { Samples } from "../samples.js";

const ME = "/gmail/v1/users/me";
const raw = (subject: string): string =>
  Buffer.from(`To: rosa.quintero@puffinway.example\r\nSubject: ${subject}\r\n\r\nHello.`).toString("base64url");

export const samples: Samples = {
  reads: [
    "messages?q=in:inbox",
    "threads?q=from:rosa OR invoice",
    "labels",
    "drafts",
    "profile",
    "settings/filters",
    "settings/sendAs",
    "history?startHistoryId=1000",
  ].map((path) => ({ method: "GET", path: `${ME}/${encodeURI(path)}` })),
  writes: [
    { id: "sent", path: `${ME}/messages/send`, body: { raw: raw("Timetable") } },
    { id: "label", path: `${ME}/labels`, body: { name: "Ferries" } },
    { path: `${ME}/threads/{{sent.threadId}}/modify`, body: { addLabelIds: ["{{label.id}}"], removeLabelIds: [] } },
    { id: "draft", path: `${ME}/drafts`, body: { message: { raw: raw("Fares") } } },
    { path: `${ME}/drafts/send`, body: { id: "{{draft.id}}" } },
    { path: `${ME}/settings/filters`, body: { criteria: { from: "rosa" }, action: { addLabelIds: ["STARRED"] } } },
    {
      method: "PUT",
      path: `${ME}/settings/vacation`,
      body: { enableAutoReply: true, responseSubject: "Away", endTime: "1900000000000" },
    },
    { method: "PATCH", path: `${ME}/settings/sendAs/pip@puffinway.example`, body: { signature: "Pip" } },
    { method: "DELETE", path: `${ME}/labels/Label_1` },
    { method: "DELETE", path: `${ME}/messages/{{sent.id}}` },
  ],
  gap: { method: "GET", path: `${ME}/settings/delegates` },
};
