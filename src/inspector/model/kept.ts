import { useState } from "preact/hooks";

const kept = new Map<string, unknown>();

function read<Value>(key: string, initial: Value): Value {
  if (kept.has(key)) return kept.get(key) as Value;
  try {
    return (JSON.parse(sessionStorage.getItem(key) ?? "null") as Value | null) ?? initial;
  } catch {
    return initial;
  }
}

/** State that outlasts a look at another view, and a reload. It ends with the browser's tab. */
export function useKept<Value>(
  name: string,
  initial: Value,
): [Value, (next: Value | ((last: Value) => Value)) => void] {
  const key = `soundstage ${location.pathname} ${name}`;
  const [, redraw] = useState({});
  function write(next: Value | ((last: Value) => Value)): void {
    const value = next instanceof Function ? next(read(key, initial)) : next;
    kept.set(key, value);
    redraw({});
    try {
      sessionStorage.setItem(key, JSON.stringify(value));
    } catch {
      // Storage is full, or the frame is sandboxed. The value then lasts as long as the page.
    }
  }
  return [read(key, initial), write];
}

/** `value` as it was when the view opened, so that what arrives later does not move the reader. */
export const useOpening = <Value>(value: Value): Value => useState(() => value)[0];
