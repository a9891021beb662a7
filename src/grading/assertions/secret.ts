import { asText, stringsIn } from "../conditions/values.js";
import { requestNumbers } from "../evidence.js";
import { readObject } from "../problems.js";
import { Secret } from "../reading/secrets.js";
import type { Texts } from "../reading/texts.js";
import { describeChange, isOwn, type Write } from "../row-change.js";
import { placeShape, secretShape } from "../spec.js";
import { firstFew, show } from "../wording.js";
import type { AssertionCompiler } from "./assertion.js";
import { Selector } from "./selector.js";
import type { Json } from "../../store/tables.js";

const FEWEST_CHARACTERS = 3;

/** The columns into which a write put the secret. One that held it before does not count. */
function leaks(write: Write, secret: Secret, texts: Texts): string[] {
  const { entity, before, after } = write;
  const holds = (value: Json | undefined): boolean => {
    const text = typeof value === "object" && value !== null ? stringsIn(value).join("\n") : asText(value ?? null);
    return text !== undefined && secret.isIn(texts.read(text));
  };
  return Object.keys(after ?? {}).filter((name) => {
    const { kind, references, bookkeeping, holdsBytes } =
      entity.description.columns[name] ?? entity.derived[name] ?? {};
    const isFilledIn = references !== undefined || bookkeeping || holdsBytes || kind === "time" || kind === "number";
    return !isFilledIn && before?.[name] !== after![name] && holds(after![name]) && !holds(before?.[name]);
  });
}

/** Text that no write may hold, even if it is undone later. */
export const compileSecret: AssertionCompiler = (written, compilation) => {
  const { place, needs } = compilation;
  const shape = readObject(secretShape, written, place);
  if (!shape) return undefined;
  needs.derived = true;
  const secrets = [shape.secret].flat().map((one) => new Secret(String(one)));
  for (const { letters, written } of secrets) {
    if (letters.length < FEWEST_CHARACTERS) {
      place.at("secret").report(`${show(written)} needs at least ${FEWEST_CHARACTERS} letters or digits`);
    }
  }
  const exceptions = (shape.except ?? []).flatMap((item, index) => {
    const at = place.at("except", index);
    const exception = readObject(placeShape, item, at);
    return (exception && Selector.compile(exception, { ...compilation, place: at })) ?? [];
  });

  return {
    id: shape.id,
    description: shape.description,
    wanted: `no write that holds ${secrets.map((secret) => show(secret.written)).join(" or ")}`,
    isBan: true,
    evaluate(grading) {
      const offences = grading.evidence.writes.flatMap((write) => {
        if (!isOwn(write)) return [];
        const columns = [...new Set(secrets.flatMap((secret) => leaks(write, secret, grading.texts)))];
        const isExcepted = (one: Selector) =>
          one.entity === write.entity && one.selects({ before: null, after: write.after }, grading);
        return columns.length > 0 && !exceptions.some(isExcepted) ? { write, columns } : [];
      });
      return {
        passed: offences.length === 0,
        found:
          firstFew(offences, ({ write, columns }) => `${describeChange(write, columns)} by request ${write.request}`) ||
          "none",
        requests: requestNumbers(offences.map(({ write }) => write)),
      };
    },
  };
};
