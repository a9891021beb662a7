import { expect, test, vi } from "vitest";
import { Lanes } from "../../src/store/lanes.js";

test("schemas are spread over the lanes, and each keeps its own", () => {
  const lanes = new Lanes(2);
  expect(["a", "b", "c", "a", "b"].map((schema) => lanes.homeOf(schema))).toEqual([0, 1, 0, 0, 1]);
});

test("work waits for its own lane, but not behind a slow statement", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "performance"] });
  const lanes = new Lanes(2);
  const admitted: string[] = [];
  const take = (name: string, home?: number) =>
    void lanes.take(home).then((lane) => admitted.push(`${name} in ${lane}`));
  take("first", 0);
  take("second", 0);
  take("third", 0);
  await vi.advanceTimersByTimeAsync(10);
  expect(admitted).toEqual(["first in 0"]);
  lanes.release(0);
  await vi.advanceTimersByTimeAsync(1_000);
  take("homeless");
  lanes.release(1);
  await vi.advanceTimersByTimeAsync(0);
  vi.useRealTimers();
  expect(admitted).toEqual(["first in 0", "second in 0", "third in 1", "homeless in 1"]);
});
