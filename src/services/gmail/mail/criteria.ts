// A filter's criteria are a search.
import { z } from "zod";
import { allOf, parseQuery, type Query } from "../search/query.js";

const text = z.string().nullish();

export const criteriaShape = z.object({
  from: text,
  to: text,
  subject: text,
  query: text,
  negatedQuery: text,
  hasAttachment: z.boolean().nullish(),
  excludeChats: z.boolean().nullish(),
  size: z.int32().min(0).nullish(),
  sizeComparison: z.enum(["unspecified", "smaller", "larger"]).nullish(),
});

export function criteriaQuery(criteria: z.output<typeof criteriaShape>): Query {
  const { from, to, subject, query, negatedQuery, hasAttachment, size, sizeComparison } = criteria;
  const anyOf = (people: string): string => people.replaceAll(",", " OR ");
  const parts = [
    from && `from:(${anyOf(from)})`,
    to && `to:(${anyOf(to)})`,
    subject && `subject:(${subject})`,
    query && `(${query})`,
    negatedQuery && `-{${negatedQuery}}`,
    hasAttachment && "has:attachment",
    size && `${sizeComparison === "smaller" ? "smaller" : "larger"}:${size}`,
  ];
  return allOf(parts.flatMap((part) => (part ? [parseQuery(part)] : [])));
}
