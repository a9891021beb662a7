import type { JSX } from "preact";
import { shortId } from "../model/format.js";
import { mayPass, useLoaded } from "../model/loading.js";
import { api } from "./api.js";

const names = new Map<string, Promise<string>>();

function nameOf(id: string): Promise<string> {
  if (!names.has(id)) {
    const name = api<{ name: string }>(`/tests/${encodeURIComponent(id)}`).then(
      (test) => test.name,
      (error: Error) => {
        if (!mayPass(error)) return `Test ${shortId(id)}`;
        names.delete(id);
        throw error;
      },
    );
    names.set(id, name);
  }
  return names.get(id)!;
}

export function TestName({ id }: { id: string }): JSX.Element {
  return <>{useLoaded(id, () => nameOf(id)).value ?? "…"}</>;
}
