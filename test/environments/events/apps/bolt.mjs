// An ordinary Bolt app, which knows nothing of Soundstage. It ends after its first answer.
import { App } from "@slack/bolt";

const { SLACK_APP_TOKEN: appToken, SLACK_BOT_TOKEN: token, SLACK_SIGNING_SECRET: signingSecret } = process.env;
const app = new App(appToken ? { token, appToken, socketMode: true } : { token, signingSecret });

app.event("app_mention", async ({ event, say }) => {
  await say({ text: `Hello, <@${event.user}>`, thread_ts: event.ts });
  process.exit(0);
});

await app.start(3000);
