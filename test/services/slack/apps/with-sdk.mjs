// Tests expenses.mjs as a user of the SDK would.
import { fileURLToPath } from "node:url";
import { Soundstage, startBot } from "../../../../dist/index.js";

const client = new Soundstage();
const { environmentId } = await client.initEnv({ templateName: "slack_default" });
const command = [process.execPath, fileURLToPath(new URL("expenses.mjs", import.meta.url))];
const unstarted = await startBot(client, environmentId, command).catch(({ message }) => message);
const variables = { SLACK_BOT_TOKEN: "xoxb-any", SLACK_APP_TOKEN: "xapp-any" };
const bot = await startBot(client, environmentId, command, { variables });
await bot.act("U02INGRIDHA", "open_home");
const { rows } = await bot.waitFor({ entity: "views" });
const unheard = await bot.act("U02INGRIDHA", "command", { command: "/unknown" }).catch(({ message }) => message);
const missed = await bot.waitFor({ call: "reactions.add" }, { timeoutSeconds: 0 }).catch(({ message }) => message);
await bot.stop();
console.log(JSON.stringify({ unstarted, home: rows[0].visible_text, unheard, missed }));
