// Linear's server has fields that its latest SDK no longer declares: internal ones, and some that were deprecated.
import { ADDED_FIELDS } from "./patches.mjs";

const loosely = (name) => name.replaceAll("_", "").toLowerCase();
const isPatched = (record, field) =>
  [record.name, ...record.interfaces].some((owner) =>
    ADDED_FIELDS[owner]?.some((line) => line.startsWith(`${field.name}:`)),
  );
const optional = (field) => ({ ...field, type: { ...field.type, nullable: true } });

function mergeMembers(present, earlier, member, keyOf) {
  for (const type of earlier) {
    const same = present.find(({ name }) => name === type.name);
    if (!same) present.push(type);
    else if (member)
      same[member].push(...type[member].filter((one) => !same[member].some((other) => keyOf(other) === keyOf(one))));
  }
}

/** Adds to `latest` what only `earlier` has. Returns those fields and arguments, as `Type.field` or `Type.field.name`. */
export function mergeEarlier(latest, earlier) {
  mergeMembers(latest.scalars, earlier.scalars);
  mergeMembers(latest.enums, earlier.enums, "values", ({ name }) => name);
  mergeMembers(latest.unions, earlier.unions, "members", (name) => name);

  const byName = new Map(latest.records.map((record) => [loosely(record.name), record]));
  const interfaces = new Set([...latest.records, ...earlier.records].flatMap((record) => record.interfaces));
  const owners = new Map(
    latest.records.flatMap((record) =>
      record.fields.map(({ name }) => [loosely(`${record.name}${name}Args`), `${record.typename}.${name}`]),
    ),
  );
  const added = [];
  for (const record of earlier.records) {
    const same = byName.get(loosely(record.name));
    const owner = owners.get(loosely(record.name));
    // A payload is filled in field by field, so it must have only what is sent.
    if (same && record.name.endsWith("WebhookPayload")) continue;
    const fields = record.fields.filter(
      (field) => !same || !(same.fields.some(({ name }) => name === field.name) || isPatched(same, field)),
    );
    const isInput = !record.typename && !interfaces.has(record.name);
    const taken = isInput && (same || owner) ? fields.map(optional) : fields;
    if (same) same.fields.push(...taken);
    else byName.set(loosely(record.name), latest.records[latest.records.push({ ...record, fields: taken }) - 1]);
    if (owner || (same && record.typename))
      added.push(...fields.map(({ name }) => `${owner ?? record.typename}.${name}`));
  }

  for (const record of latest.records) {
    for (const { name: owner, fields } of record.interfaces.map((name) => byName.get(loosely(name)))) {
      for (const field of fields.filter(({ name }) => !record.fields.some((own) => own.name === name))) {
        record.fields.push(field);
        added.push(`${record.typename}.${field.name}`);
        const inputs = byName.get(loosely(`${owner}${field.name}Args`));
        if (inputs) latest.records.push({ ...inputs, name: `${record.name}${field.name}Args` });
      }
    }
  }
  return added;
}
