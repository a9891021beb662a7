import { useEffect, useRef, useState } from "preact/hooks";

export interface Loaded<Value> {
  /** The last value that was read, even if a later attempt failed. */
  readonly value?: Value;
  readonly error?: Error;
}

export interface LoadOptions {
  /** Reads again this long after each reading, while the page is visible. */
  readonly everyMs?: number;
  /** Whether an error means that reading again is pointless. */
  isFinal?(error: unknown): boolean;
}

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 15_000;

/** An error says for itself whether its cause may go away. */
export const mayPass = (error: Error | undefined): boolean =>
  error !== undefined && "mayPass" in error && error.mayPass === true;

/** Reads once for each `key`, trying again after a failure that may pass, or over and over. `read` may give back its last value to say that nothing changed. */
export function useLoaded<Value>(
  key: string,
  read: (last: Value | undefined) => Promise<Value>,
  { everyMs, isFinal }: LoadOptions = {},
): Loaded<Value> {
  const [state, setState] = useState<Loaded<Value> & { key: string }>({ key });
  const latestRead = useRef(read);
  latestRead.current = read;
  useEffect(() => {
    let stopped = false;
    let timer: ReturnType<typeof setTimeout>;
    let last: Loaded<Value> = {};
    let failures = 0;
    async function step(): Promise<void> {
      if (!document.hidden || last.value === undefined) {
        const next = await latestRead.current(last.value).then(
          (value): Loaded<Value> => ({ value }),
          (error: Error) => ({ value: last.value, error }),
        );
        if (stopped) return;
        if (next.value !== last.value || next.error !== last.error) setState({ ...next, key });
        last = next;
      }
      if (everyMs !== undefined && !isFinal?.(last.error)) timer = setTimeout(step, everyMs);
      else if (mayPass(last.error))
        timer = setTimeout(step, Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS));
    }
    void step();
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }, [key]);
  return state.key === key ? state : {};
}

export interface Action {
  readonly busy: boolean;
  readonly error: string | undefined;
  run(work: () => Promise<unknown>): void;
}

export function useAction(): Action {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  return {
    busy: state.busy,
    error: state.error,
    run(work) {
      setState({ busy: true });
      work().then(
        () => setState({ busy: false }),
        (error: Error) => setState({ busy: false, error: error.message }),
      );
    },
  };
}
