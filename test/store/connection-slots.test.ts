import { expect, test, vi } from "vitest";
import { ConnectionSlots } from "../../src/store/connection-slots.js";

test("schemas are spread over the slots, and each keeps its own", () => {
  const slots = new ConnectionSlots(2);
  expect(["a", "b", "c", "a", "b"].map((schema) => slots.homeOf(schema))).toEqual([0, 1, 0, 0, 1]);
});

test("work waits for its own slot, but not behind a slow statement", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "performance"] });
  const slots = new ConnectionSlots(2);
  const admitted: string[] = [];
  const take = (name: string, home?: number) =>
    void slots.take(home).then((slot) => admitted.push(`${name} in ${slot}`));
  take("first", 0);
  take("second", 0);
  take("third", 0);
  await vi.advanceTimersByTimeAsync(10);
  expect(admitted).toEqual(["first in 0"]);
  slots.release(0);
  await vi.advanceTimersByTimeAsync(1_000);
  take("homeless");
  slots.release(1);
  await vi.advanceTimersByTimeAsync(0);
  vi.useRealTimers();
  expect(admitted).toEqual(["first in 0", "second in 0", "third in 1", "homeless in 1"]);
});
