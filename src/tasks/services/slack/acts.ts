// What an agent may be asked to do in Slack.
import type { ScriptStep } from "../../../environments/options.js";
import type { SolutionCall } from "../../../protocol/solution.js";
import type { Person } from "../../companies/company.js";
import type { Act, Spec } from "../../family.js";
import type { Wording } from "../../vocabulary/board.js";
import { noCrowd } from "../crowd.js";
import { type Channel, Thread } from "./stage.js";
import { userId } from "./workspace.js";

const call = (method: string, body: object): SolutionCall => ({ service: "slack", path: `api/${method}`, body });

function placeOf(target: Channel | Thread): { channel: string; thread_ts?: string } {
  return target instanceof Thread ? { channel: target.channel.id, thread_ts: target.ts } : { channel: target.id };
}

export function messagesIn(target: Channel | Thread): Spec {
  const { channel, thread_ts = null } = placeOf(target);
  return { channel_id: channel, parent_id: thread_ts };
}

/** One message in a channel, a direct message or a thread. */
export function post(target: Channel | Thread, { text, holds }: Wording): Act {
  const where = { ...messagesIn(target), visible_text: holds, ...noCrowd(holds) };
  return {
    calls: [call("chat.postMessage", { ...placeOf(target), text })],
    assertions: [{ diff_type: "added", entity: "slack.messages", where, expected_count: 1 }],
  };
}

export function react({ channel, ts }: Thread, name: string): Act {
  const where = { message_id: ts, reaction_type: name };
  return {
    calls: [call("reactions.add", { channel: channel.id, timestamp: ts, name })],
    assertions: [{ diff_type: "added", entity: "slack.message_reactions", where, expected_count: 1 }],
  };
}

export function archive({ id }: Channel): Act {
  const changes = { where: { channel_id: id }, expected_changes: { is_archived: true } };
  return {
    calls: [call("conversations.archive", { channel: id })],
    assertions: [{ diff_type: "changed", entity: "slack.channels", ...changes, expected_count: 1 }],
  };
}

export function setMembership({ id, task }: Channel, person: Person, isMember: boolean): Act {
  const user = userId(task.company, person);
  const where = { channel_id: id, user_id: user };
  return {
    calls: [
      isMember
        ? call("conversations.invite", { channel: id, users: user })
        : call("conversations.kick", { channel: id, user }),
    ],
    assertions: [
      { diff_type: isMember ? "added" : "removed", entity: "slack.channel_members", where, expected_count: 1 },
    ],
  };
}

/** A colleague writes as soon as the agent's write meets `when`. */
export function scripted(
  target: Channel | Thread,
  by: Person,
  text: string,
  when: NonNullable<ScriptStep["when"]>,
): ScriptStep {
  const { company } = target instanceof Thread ? target.channel.task : target.task;
  const body = { ...placeOf(target), text };
  return { service: "slack", as: userId(company, by), path: "api/chat.postMessage", body, when };
}
