/** Thrown by a family whose draws gave a tie, or nothing to do. The task is then drawn again. */
export class Redraw extends Error {}

export function redrawUnless(condition: unknown, cause: string): asserts condition {
  if (!condition) throw new Redraw(cause);
}
