// An ordinary Bolt app, which knows nothing of Soundstage. expenses.py is the same app.
import { App, Assistant } from "@slack/bolt";

const { SLACK_APP_TOKEN: appToken, SLACK_BOT_TOKEN: token, SLACK_SIGNING_SECRET: signingSecret } = process.env;
const app = new App(appToken ? { token, appToken, socketMode: true } : { token, signingSecret });
const plain = (text) => ({ type: "plain_text", text });
const section = (text, accessory) => ({ type: "section", text: { type: "mrkdwn", text }, accessory });

app.command("/expense", async ({ ack, body, client }) => {
  await ack("Opening the form");
  const element = { type: "plain_text_input", action_id: "value" };
  await client.views.open({
    trigger_id: body.trigger_id,
    view: {
      type: "modal",
      callback_id: "expense",
      private_metadata: body.channel_id,
      title: plain("New expense"),
      submit: plain("Send"),
      blocks: [{ type: "input", block_id: "amount", label: plain("Amount"), element }],
    },
  });
});

app.view("expense", async ({ ack, body, view, client }) => {
  const { value } = view.state.values.amount.value;
  if (!/^\d+$/.test(value)) return ack({ response_action: "errors", errors: { amount: "Give a number" } });
  await ack();
  const button = { type: "button", action_id: "approve", text: plain("Approve"), value };
  const blocks = [section(`<@${body.user.id}> asks for ${value}`, button)];
  await client.chat.postMessage({ channel: view.private_metadata, text: "An expense", blocks });
});

app.action("approve", async ({ ack, body, action, respond }) => {
  await ack();
  await respond({ replace_original: true, text: `<@${body.user.id}> approved ${action.value}` });
});

app.event("app_home_opened", async ({ event, client }) => {
  await client.views.publish({ user_id: event.user, view: { type: "home", blocks: [section("Nothing to approve")] } });
});

app.assistant(
  new Assistant({
    async threadStarted({ say, setSuggestedPrompts, saveThreadContext }) {
      await say("Ask me about expenses");
      await saveThreadContext();
      await setSuggestedPrompts({ prompts: [{ title: "Limit", message: "What is the limit?" }] });
    },
    async userMessage({ message, setStatus, setTitle, sayStream, getThreadContext }) {
      await setTitle(message.text);
      await setStatus("is thinking");
      const { channel_id } = await getThreadContext();
      const stream = sayStream({ buffer_size: 1 });
      for (const piece of ["The limit ", "is **500** ", `in ${channel_id}`])
        await stream.append({ markdown_text: piece });
      await stream.stop();
    },
  }),
);

await app.start(process.env.PORT);
