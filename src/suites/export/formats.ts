import type { Episode } from "../eval/episode.js";
import { type Conversation, conversationOf } from "./conversation.js";

export interface Example extends Conversation {
  readonly testId: string;
  readonly passed: boolean;
}

/** Episodes in which Soundstage failed say nothing about the agent, so they are never examples. */
export async function* examplesOf(episodes: AsyncIterable<Episode>, skipGaps: boolean): AsyncGenerator<Example> {
  for await (const episode of episodes) {
    if (episode.status === "error" || (skipGaps && episode.grade.gaps.length > 0)) continue;
    // Arrow refuses half a surrogate pair.
    const conversation = JSON.parse(JSON.stringify(conversationOf(episode)), (_key, value: unknown) =>
      typeof value === "string" ? value.toWellFormed() : value,
    ) as Conversation;
    if (conversation.completion.length === 0) continue;
    yield { ...conversation, testId: `${episode.suite}/${episode.testId}`, passed: episode.passed };
  }
}

async function* sft(examples: AsyncIterable<Example>): AsyncGenerator<object> {
  for await (const { prompt, completion, tools, testId, passed } of examples) {
    if (passed) yield { messages: [...prompt, ...completion], tools, test_id: testId };
  }
}

async function* kto(examples: AsyncIterable<Example>): AsyncGenerator<object> {
  for await (const { prompt, completion, tools, testId, passed } of examples) {
    yield { prompt, completion, label: passed, tools, test_id: testId };
  }
}

/** Pairs a pass with a failure of the same test and prompt. No episode is used twice. */
async function* dpo(examples: AsyncIterable<Example>): AsyncGenerator<object> {
  const unpaired = new Map<string, Example[]>();
  for await (const example of examples) {
    const { testId, prompt, tools } = example;
    const key = JSON.stringify([testId, prompt, tools]);
    const waiting = unpaired.get(key) ?? [];
    unpaired.set(key, waiting);
    const said = JSON.stringify(example.completion);
    const index = waiting.findIndex(
      (other) => other.passed !== example.passed && JSON.stringify(other.completion) !== said,
    );
    if (index < 0) {
      waiting.push(example);
      continue;
    }
    const [other] = waiting.splice(index, 1) as [Example];
    const [chosen, rejected] = example.passed ? [example, other] : [other, example];
    yield { prompt, chosen: chosen.completion, rejected: rejected.completion, tools, test_id: testId };
  }
}

/** TRL's conversational formats. `needs` says why one may come out empty. */
export const FORMATS = {
  sft: { rows: sft, needs: "an episode that passed" },
  kto: { rows: kto, needs: "a graded episode" },
  dpo: { rows: dpo, needs: "a test with both a pass and a failure; try more --trials" },
};

export type Format = keyof typeof FORMATS;
