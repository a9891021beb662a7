// The companies that tasks are set in. They are few, so that their pools stay warm.
import { lazy } from "../../services/kit/lazy.js";
import { times } from "../text.js";
import { type Company, makeCompany, type Size, type Split } from "./company.js";

const COUNTS: Record<Split, Record<Size, number>> = {
  train: { small: 10, medium: 8, large: 4 },
  test: { small: 3, medium: 3, large: 2 },
};

function companiesOf(split: Split): Company[] {
  const sizes = Object.entries(COUNTS[split]).flatMap(([size, count]) => times(count, () => size as Size));
  const first = split === "test" ? 3 : 0;
  return sizes.map((size, index) => makeCompany({ seed: `1 ${split} ${index}`, split, size, position: first + index }));
}

export const roster = lazy(() => [...companiesOf("train"), ...companiesOf("test")]);
