import { createContext } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import type { ActResult } from "../../../protocol/bots.js";
import { capital, textOf } from "../../../inspector/model/format.js";
import type { Act } from "../../../inspector/model/recording.js";
import type { Json } from "../../../store/tables.js";

/** The person whom the reader plays. */
export interface Player {
  readonly id: string;
  /** Resolves with nothing if it was refused, and the reason is then on show. */
  act(action: string, input?: Record<string, unknown>): Promise<ActResult | undefined>;
}

export const PlayerContext = createContext<Player | undefined>(undefined);

export const usePlayer = (): Player | undefined => useContext(PlayerContext);

/** Slack gives an app three seconds, so this is only waited out when none can be reached. */
const WAIT_SECONDS = 5;

/** The actions that are for an app alone, so that nothing comes of them if none listens. */
const FOR_AN_APP = ["click", "command", "shortcut", "submit", "suggest", "open_home", "start_thread"];

function problemWith(action: string, { heard, acknowledgement }: ActResult): string | undefined {
  if (!heard && FOR_AN_APP.includes(action)) return "No app is listening. Connect a bot to this environment first.";
  if (!acknowledgement?.error) return undefined;
  return `The app failed: ${[acknowledgement.error, acknowledgement.detail]
    .map((part) => textOf(part as Json))
    .filter(Boolean)
    .join(", ")}`;
}

/** Gives the player, if there is one, and what went wrong with their last action. Actions go out in order. */
export function usePlaying(send: Act | undefined, id: string): [Player | undefined, string | undefined] {
  const [problem, setProblem] = useState<string>();
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  if (!send || !id) return [undefined, undefined];
  const act: Player["act"] = (action, input = {}) => {
    const done = queue.current.then(async () => {
      setProblem(undefined);
      try {
        const result = await send({ service: "slack", as: id, action, with: input, timeoutSeconds: WAIT_SECONDS });
        setProblem(problemWith(action, result));
        return result;
      } catch (error) {
        setProblem(capital((error as Error).message.replace(/^\S+ cannot \w+ \(\w+\): /, "")));
        return undefined;
      }
    });
    queue.current = done;
    return done;
  };
  return [{ id, act }, problem];
}
