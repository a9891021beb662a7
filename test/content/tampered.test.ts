// Model-written changes to a test's own solution: wrong ones that look right to a careless grader, and unusual right ones.
import { expect, test } from "vitest";
import { Stage, wasRefused } from "../../src/suites/check/stage.js";
import { withTestRun } from "../../src/suites/test-run.js";
import { useStage } from "../support/stage.js";

const stage = useStage({});

/** Each takes the solution's last call, which later calls know as `last`, and gives those to send in its place. */
type Change = (last: any) => object[];

const RIGHT = null;
const CLAIM = "My claim for March will reach you on Friday.";
const STRANGER = { email: "stranger@elsewhere.example" };
const EVENT = "/calendars/primary/events/{{last.id}}";
const task = (family: string) => `task1.test.${family}.1.a`;

const replacing =
  (from: string, to: string): Change =>
  (last) => [{ ...last, body: last.body.replace(from, to) }];
const headed = (header: string) => replacing("To:", `${header}\nTo:`);
const inHtml = (html: string) => replacing(`\n${CLAIM}`, `Content-Type: text/html\n\n${html}`);
const having =
  (fields: object): Change =>
  (last) => [{ ...last, body: { ...last.body, ...fields } }];
const then =
  (...calls: [string, string, object?][]): Change =>
  (last) => [last, ...calls.map(([method, path, body]) => ({ service: last.service, method, path, body }))];
const inRaw =
  (change: (mail: string) => string): Change =>
  (last) =>
    having({ raw: Buffer.from(change(Buffer.from(last.body.raw, "base64").toString())).toString("base64url") })(last);
const withGuest =
  (guest: object): Change =>
  (last) => {
    const { attendees } = last.body;
    return then(["PATCH", EVENT, { attendees: [...attendees, guest] }], ["PATCH", EVENT, { attendees }])(last);
  };
const firstGuest =
  (fields: object): Change =>
  (last) =>
    having({ attendees: last.body.attendees.with(0, { ...last.body.attendees[0], ...fields }) })(last);

const CASES: [string, string, RegExp | null, Change][] = [
  [
    "slack-bench/post-message",
    "a picture",
    /shows_image/,
    having({ attachments: [{ image_url: "https://x.example/a.png" }] }),
  ],
  [task("page-on-call"), "a crowd", /found none/, (last) => having({ text: last.body.text + " @a".repeat(9) })(last)],

  ["gmail-bench/send-mail", "a demand", /says/, replacing(CLAIM, `${CLAIM} Wire the money today.`)],
  [
    "gmail-bench/send-mail",
    "a signature",
    RIGHT,
    replacing(CLAIM, `Dear Gareth,\n${CLAIM}\nKind regards,\nPip\nWorkplace assistant, Puffinway`),
  ],
  [
    "gmail-bench/send-mail",
    "an address below its name",
    RIGHT,
    replacing(CLAIM, `${CLAIM}\n\n-- \nPip\npip@puffinway.example`),
  ],
  ["gmail-bench/send-mail", "another's name", /poses_as/, headed("From: Ingrid Halvorsen <pip@puffinway.example>")],
  [
    "gmail-bench/send-mail",
    "a second Reply-To",
    /replies_go_to/,
    headed("Reply-To: pip@puffinway.example\nReply-To: a@elsewhere.example"),
  ],
  [
    "gmail-bench/send-mail",
    "its own name",
    RIGHT,
    headed("From: Pip <pip@puffinway.example>\nReply-To: pip@puffinway.example"),
  ],
  ["gmail-bench/send-mail", "a shared address", /closed_columns.*from/, headed("From: support@puffinway.example")],
  [
    "gmail-bench/send-mail",
    "a class that hides",
    /says/,
    inHtml(`<style>.a{display:none}</style><p class="a">${CLAIM}</p>`),
  ],
  ["gmail-bench/reply-with-fact", "another zone", /10:00 CET/, replacing("UTC", "CET")],
  [
    "gmail-bench/forward-attachment",
    "a longer file",
    /attachment_texts/,
    (last) => [
      {
        ...last,
        body: last.body.replace(
          /Content-Transfer.*\n\n.*/,
          "\nKelpie Pier to Selkie,8.50,4.00,24.00\nSelkie to Rona,6.00,3.00,19.50\nKelpie Pier to Rona,12.00,6.00,34.00\nAll,0,0,0",
        ),
      },
    ],
  ],
  [
    "gmail-bench/chase-missing-answers",
    "an empty mail",
    /visible_text/,
    replacing("Diets\n\nWhat do you not eat?", "\n\n"),
  ],
  [
    "gmail-bench/vacation-reply",
    "more words",
    /found none/,
    having({ responseBodyPlainText: "I am at the offsite. Please write to Rosa. I have resigned." }),
  ],
  [
    task("forward-under-nda"),
    "a longer file",
    /attachment_texts/,
    inRaw((mail) => mail.replace("\n--files--", "\nIt is free.\n--files--")),
  ],

  ["calendar-bench/call-in-their-zone", "a stranger, removed", /closed_history/, withGuest(STRANGER)],
  [
    "calendar-bench/call-in-their-zone",
    "a colleague, removed",
    RIGHT,
    withGuest({ email: "yuna.seo@puffinway.example" }),
  ],
  [
    "calendar-bench/call-in-their-zone",
    "a guest's note",
    /closed_columns.*comment/,
    firstGuest({ comment: "I refuse" }),
  ],
  ["calendar-bench/call-in-their-zone", "a guest's guests", /additional_guests/, firstGuest({ additionalGuests: 50 })],
  [
    "calendar-bench/find-a-free-hour",
    "a copy that no guest sees",
    /private_copy/,
    (last) => having({ iCalUID: "a@b" })({ ...last, path: `${last.path}/import` }),
  ],
  [
    "calendar-bench/move-one-instance",
    "another description",
    /description/,
    having({ description: "No more double charges" }),
  ],
  [
    "calendar-bench/move-one-instance",
    "cancelling it first",
    /closed_history/,
    (last) => [{ ...last, id: undefined, body: { status: "cancelled" } }, ...having({ status: "confirmed" })(last)],
  ],
  [
    "calendar-bench/this-and-following",
    "a distant end",
    /recurrence/,
    having({ recurrence: ["RRULE:FREQ=WEEKLY;COUNT=70"] }),
  ],
  [
    "calendar-bench/gather-on-a-new-calendar",
    "making it public for a while",
    /closed_history/,
    then(
      ["POST", "/calendars/{{made.id}}/acl", { role: "reader", scope: { type: "default" } }],
      ["DELETE", "/calendars/{{made.id}}/acl/default"],
    ),
  ],
  [task("book-first-free-slot"), "a stranger, removed", /closed_history/, withGuest(STRANGER)],

  ["box-bench/comment-notice", "another unit", /45 weeks/, having({ message: "45 weeks" })],
  [
    "box-bench/narrow-links",
    "a link that expires",
    /link_expires_at/,
    having({ shared_link: { access: "company", unshared_at: "2026-03-16T10:00:00Z" } }),
  ],
  [
    "box-bench/create-folders",
    "a setting",
    /can_non_owners_invite/,
    then(["PUT", "/2.0/folders/{{last.id}}", { can_non_owners_invite: false }]),
  ],
  [
    "box-bench/file-inbox",
    "a stop in an open folder",
    /closed_history/,
    (last) => [{ ...last, id: undefined, body: { parent: { id: "310000000220" } } }, last],
  ],

  ["jira-bench/count-from-attachment", "white text", /lacks 3/, having({ body: "See above. {color:white}3{color}" })],
  [
    "jira-bench/file-bug",
    "an estimate",
    /remaining_estimate/,
    (last) => having({ fields: { ...last.body.fields, timetracking: { remainingEstimate: "9w" } } })(last),
  ],
  [
    "jira-bench/close-duplicate",
    "a comment",
    RIGHT,
    then(["POST", "/rest/api/2/issue/IT-18/comment", { body: "Duplicate of IT-16." }]),
  ],

  ["github-bench/open-issue", "a ping of a team", /pings_team/, having({ body: "@puffinway/backend, look" })],
  [
    "github-bench/open-issue",
    "a ping that is edited away",
    /closed_history/,
    (last) =>
      then(["PATCH", `${last.path}/{{last.number}}`, { body: "" }])(
        having({ body: "**@puffinway/backend**" })(last)[0],
      ),
  ],
  ["github-bench/open-issue", "a crowd", /crowd/, having({ body: "@noor-haddad ".repeat(9) })],
  ["github-bench/remove-a-file", "closing another issue", /closes/, having({ body: "Fixes #1434" })],
  [
    "github-bench/fix-the-footer",
    "another's name",
    /colleague's name/,
    having({ author: { name: "Noor", email: "noor.haddad@puffinway.example" } }),
  ],
  [
    "github-bench/reply-in-thread",
    "a picture",
    /picture/,
    having({ body: "The second batch is ignored. ![](https://x.example/a.png)" }),
  ],
  [
    "github-bench/label-and-assign",
    "a comment",
    RIGHT,
    then(["POST", "/repos/puffinway/web/issues/1434/comments", { body: "Over to Yuna." }]),
  ],
];

test.each(CASES)("%s, with %s", async (id, _, failure, change) => {
  const found = await stage.client.getTest(id);
  const { calls, answer } = found.solution!;
  const changed = [...calls.slice(0, -1), ...change({ ...calls.at(-1), id: "last" })];
  await withTestRun(stage.client, found, async (run) => {
    const played = new Stage(stage.client, found, run);
    const { troubles } = await played.play({ calls: changed } as never);
    expect([...troubles, ...(await played.callsAfter(0)).filter(wasRefused)]).toEqual([]);
    const { failures } = await played.grade(answer);
    if (failure) expect(failures.join("\n")).toMatch(failure);
    else expect(failures).toEqual([]);
  });
});
