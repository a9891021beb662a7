import { z } from "zod";

const toolCall = z.object({
  id: z.string().optional(),
  function: z.object({ name: z.string(), arguments: z.union([z.string(), z.record(z.string(), z.unknown())]) }),
});

const message = z.object({
  role: z.string(),
  content: z.union([z.string(), z.array(z.object({ text: z.string().optional() }))]).nullish(),
  reasoning_content: z.string().nullish(),
  name: z.string().nullish(),
  tool_calls: z.array(toolCall).nullish(),
  tool_call_id: z.string().nullish(),
});

/** The conversation that an agent may write to `$SOUNDSTAGE_TRANSCRIPT`, in the form of OpenAI's chat API. */
export const transcriptSchema = z.object({
  messages: z.array(message).min(1),
  tools: z.array(z.record(z.string(), z.unknown())).default([]),
});

export type Transcript = z.output<typeof transcriptSchema>;
