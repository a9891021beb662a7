import { z } from "zod";
import { cannot, choices } from "../../kit/action.js";
import { appIdOf, VERIFICATION_TOKEN } from "../events/callback.js";
import { renderMessage } from "../messages/render.js";
import { findMessage } from "../messages/select.js";
import type { Session } from "../session.js";
import { tsAt } from "../timestamps.js";
import type { User } from "../users/select.js";
import { allApps } from "./apps.js";
import {
  action,
  appInput,
  channelOf,
  envelopeOf,
  findApp,
  findSeen,
  findWritable,
  openPerson,
  tell,
} from "./person.js";

/** The app that has a command or a shortcut: the one that lists it, or else the usual one, if that lists none. */
async function ownerOf(
  session: Session,
  kind: "commands" | "shortcuts",
  name: string,
  { app, agentId }: { app?: string; agentId: string },
): Promise<User> {
  const apps = await allApps(session);
  const owner = await findApp(session, app ?? apps.find((one) => one[kind]?.includes(name))?.user_id ?? agentId);
  const listed = apps.find(({ user_id }) => user_id === owner.user_id)?.[kind];
  if (listed && !listed.includes(name))
    cannot("not_found", `"${name}" is not among the app's ${kind}; ${choices(listed)}`);
  return owner;
}

export const commandActions = {
  command: action({
    description: "Runs a slash command",
    input: {
      command: z
        .string()
        .regex(/^\/[^\s/]{1,31}(\s|$)/, "must start with a slash and a name")
        .max(4000)
        .describe("It may go on with its text"),
      text: z.string().max(4000).optional(),
      channel: z.string().optional().describe("By default, their direct message with the app"),
      ...appInput,
    },
    async run(input, context, agentId) {
      const session = await openPerson(context);
      const [, command = "", rest] = /^(\S+)\s*(.*)$/s.exec(input.command)!;
      const app = await ownerOf(session, "commands", command, { ...input, agentId });
      const channel = channelOf(await findWritable(session, input.channel, app));
      const { team, caller } = session;
      const told = await tell(session, {
        type: "slash_command",
        app,
        channel_id: channel.id,
        respondsAt: "commands",
        payload: (keys) => ({
          token: VERIFICATION_TOKEN,
          team_id: team.team_id,
          team_domain: team.domain,
          channel_id: channel.id,
          channel_name: channel.name,
          user_id: caller.user_id,
          user_name: caller.username,
          command,
          text: [rest, input.text].filter(Boolean).join(" "),
          api_app_id: appIdOf(app),
          is_enterprise_install: "false",
          ...keys,
        }),
      });
      return { channel_id: channel.id, ...told };
    },
  }),

  shortcut: action({
    description: "Runs a global shortcut or, with `channel` and `ts`, a message's",
    input: {
      callback_id: z.string().min(1).max(255),
      channel: z.string().optional(),
      ts: z.string().optional(),
      ...appInput,
    },
    async run({ callback_id, channel, ts, ...input }, context, agentId) {
      const session = await openPerson(context);
      const app = await ownerOf(session, "shortcuts", callback_id, { ...input, agentId });
      const shared = { ...envelopeOf(session, app), callback_id, action_ts: tsAt(session.now) };
      if ((channel ?? ts) === undefined) {
        return tell(session, {
          type: "shortcut",
          app,
          payload: ({ trigger_id }) => ({ type: "shortcut", ...shared, trigger_id }),
        });
      }
      if (channel === undefined || ts === undefined)
        cannot("invalid_input", "give both `channel` and `ts`, or neither");
      const conversation = await findSeen(session, channel);
      const message =
        (await findMessage(session.db, conversation.channel_id, ts)) ??
        cannot("message_not_found", `there is no message ${ts} there`);
      const place = { channel: channelOf(conversation), message_ts: ts, message: renderMessage(message, session) };
      return tell(session, {
        type: "message_action",
        app,
        channel_id: conversation.channel_id,
        respondsAt: "app",
        payload: (keys) => ({ type: "message_action", ...shared, ...place, ...keys }),
      });
    },
  }),
};
