import { isPlainObject } from "../../files/nesting.js";
import type { Episode } from "../eval/episode.js";
import type { Transcript } from "../eval/transcript.js";

/** A message as chat templates take it: its content is text, and a call's arguments are an object. */
export interface Message {
  readonly role: string;
  readonly content: string;
  readonly reasoning_content?: string;
  readonly name?: string;
  readonly tool_calls?: { id?: string; type: "function"; function: { name: string; arguments: unknown } }[];
  readonly tool_call_id?: string;
}

export interface Conversation {
  /** Up to the model's first turn. */
  readonly prompt: Message[];
  readonly completion: Message[];
  readonly tools: unknown[];
}

const HTTP_TOOL = {
  name: "http_request",
  description: "Sends an HTTP request and returns the body of the reply.",
  parameters: {
    type: "object",
    properties: { method: { type: "string" }, url: { type: "string" }, body: { type: "string" } },
    required: ["method", "url"],
  },
};

/** For an agent that left no transcript: its requests, as if it had made them with one tool. */
function transcriptOfRequests({ prompt, requests, answer }: Episode): Transcript {
  const locks = requests.flatMap(({ origin, number, request, response }) => {
    if (origin !== "agent" || !request) return [];
    const id = `call_${number}`;
    const sent = { method: request.method, url: request.url, body: request.body };
    const status = !response || response.status < 300 ? "" : `HTTP ${response.status}: `;
    return [
      { role: "assistant", tool_calls: [{ id, function: { name: HTTP_TOOL.name, arguments: sent } }] },
      {
        role: "tool",
        tool_call_id: id,
        content: response ? status + response.body : "Error: the connection was closed",
      },
    ];
  });
  return {
    messages: [{ role: "user", content: prompt }, ...locks, { role: "assistant", content: answer }],
    tools: [{ type: "function", function: HTTP_TOOL }],
  };
}

function argumentsOf(written: unknown): unknown {
  if (typeof written !== "string") return written;
  try {
    const parsed: unknown = JSON.parse(written);
    if (isPlainObject(parsed)) return parsed;
  } catch {
    // A model may write arguments that are not JSON. They are kept, below, since failures are training data too.
  }
  return { malformed: written };
}

export function conversationOf(episode: Episode): Conversation {
  const { messages: written, tools } = episode.transcript ?? transcriptOfRequests(episode);
  const toolNames = new Map<string | undefined, string>();
  const messages = written.map(
    ({ role, content, reasoning_content: reasoning, name, tool_calls: calls, tool_call_id: callId }): Message => {
      for (const call of calls ?? []) toolNames.set(call.id, call.function.name);
      return {
        role,
        content: Array.isArray(content) ? content.map(({ text }) => text ?? "").join("") : (content ?? ""),
        reasoning_content: reasoning ?? undefined,
        name: name ?? (role === "tool" ? toolNames.get(callId ?? undefined) : undefined),
        tool_calls: calls?.map(({ id, function: called }) => ({
          id,
          type: "function",
          function: { name: called.name, arguments: argumentsOf(called.arguments) },
        })),
        tool_call_id: callId ?? undefined,
      };
    },
  );
  const firstTurn = messages.findIndex(({ role }) => role === "assistant");
  const split = firstTurn < 0 ? messages.length : firstTurn;
  return { prompt: messages.slice(0, split), completion: messages.slice(split), tools };
}
