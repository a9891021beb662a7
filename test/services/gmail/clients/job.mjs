// Starts from a refresh token, and uses a multipart upload and a service account.
import { readFileSync } from "node:fs";
import { auth, gmail } from "@googleapis/gmail";
import MailComposer from "nodemailer/lib/mail-composer";

const client = new auth.OAuth2("id", "secret");
client.setCredentials({ refresh_token: "1//any" });
const { users } = gmail({ version: "v1", auth: client });
const userId = "me";

const [{ id }] = (await users.threads.list({ userId, q: "from:ewan has:attachment" })).data.threads;
const last = (await users.threads.get({ userId, id })).data.messages.at(-1);
const headers = Object.fromEntries(last.payload.headers.map(({ name, value }) => [name, value]));
const fares = await users.messages.attachments.get({
  userId,
  messageId: last.id,
  id: last.payload.parts[1].body.attachmentId,
});
const reply = new MailComposer({
  to: headers.From,
  cc: "rosa.quintero@puffinway.example",
  subject: headers.Subject,
  inReplyTo: headers["Message-ID"],
  references: headers["Message-ID"],
  text: "These are the fares that we will load.",
  attachments: [
    { filename: "checked.csv", content: Buffer.from(fares.data.data, "base64url") },
    { filename: "guide.pdf", content: Buffer.alloc(600_000) },
  ],
});
await users.messages.send({
  userId,
  requestBody: { threadId: id },
  media: { mimeType: "message/rfc822", body: reply.compile().createReadStream() },
});
const label = await users.labels.create({ userId, requestBody: { name: "Kelpie" } });
await users.threads.modify({ userId, id, requestBody: { addLabelIds: [label.data.id], removeLabelIds: ["INBOX"] } });

const { client_email: email, private_key: key } = JSON.parse(readFileSync("key.json", "utf8"));
const robot = new auth.JWT({
  email,
  key,
  scopes: ["https://mail.google.com/"],
  subject: "rosa.quintero@puffinway.example",
});
const rosa = gmail({ version: "v1", auth: robot }).users;
const received = [];
for (const message of (await rosa.messages.list({ userId, q: "filename:guide.pdf" })).data.messages) {
  const { data } = await rosa.messages.get({
    userId,
    id: message.id,
    format: "metadata",
    metadataHeaders: ["Subject"],
  });
  received.push(data.payload.headers[0].value);
}
console.log(JSON.stringify({ colleague: (await rosa.getProfile({ userId })).data.emailAddress, received }));
