// Turns what read-declarations.mjs found into GraphQL's schema language.
import { ADDED_FIELDS, DEFAULTS, TRUE_NAMES } from "./patches.mjs";

const BUILT_IN = new Set(["ID", "String", "Boolean", "Int", "Float"]);

const loosely = (name) => name.replaceAll("_", "").toLowerCase();
const innermost = (type) => (type.list ? innermost(type.list) : type.name);
const deprecated = ({ deprecation }) => (deprecation ? ` @deprecated(reason: ${JSON.stringify(deprecation)})` : "");
const block = (lines) => `{\n${lines.map((line) => `  ${line}\n`).join("")}}`;

/** Descriptions, which are most of the text, are returned apart, by `Type` or `Type.member`. */
export function printSchema({ scalars, enums, unions, records }) {
  const objects = records.filter((record) => record.typename);
  const trueNames = new Map([...Object.entries(TRUE_NAMES), ...objects.map(({ name, typename }) => [name, typename])]);
  const trueName = (name) => trueNames.get(name) ?? name;
  const usedInOutput = new Set(
    objects.flatMap(({ interfaces, fields }) => [...interfaces, ...fields.map(({ type }) => innermost(type))]),
  );
  const others = records.filter((record) => !record.typename);
  const argumentLists = new Map(others.filter(({ name }) => name.endsWith("Args")).map((r) => [loosely(r.name), r]));

  const printType = (type) =>
    (type.list ? `[${printType(type.list)}]` : trueName(type.name)) + (type.nullable ? "" : "!");

  function printInput(owner, field) {
    const value = DEFAULTS[`${owner}.${field.name}`] ?? DEFAULTS[`${field.name}: ${printType(field.type)}`];
    const suffix = value === undefined ? "" : ` = ${value}`;
    return `${field.name}: ${printType(field.type)}${suffix}${deprecated(field)}`;
  }

  function printField(owner, field) {
    const list = argumentLists.get(loosely(`${owner}${field.name}Args`));
    const inputs = list?.fields.map((argument) => printInput(`${owner}.${field.name}`, argument));
    const signature = inputs ? `${field.name}(${inputs.join(", ")})` : field.name;
    return `${signature}: ${printType(field.type)}${deprecated(field)}`;
  }

  function printRecord(record) {
    const { name, typename, interfaces, fields } = record;
    const added = [name, ...interfaces].flatMap((owner) => ADDED_FIELDS[owner] ?? []);
    if (!typename && !usedInOutput.has(name)) {
      return `input ${trueName(name)} ${block([...fields.map((field) => printInput(name, field)), ...added])}`;
    }
    const heading = `${typename ? "type" : "interface"} ${trueName(name)}`;
    const implemented = interfaces.length > 0 ? ` implements ${interfaces.map(trueName).join(" & ")}` : "";
    return `${heading}${implemented} ${block([...fields.map((field) => printField(name, field)), ...added])}`;
  }

  const printValue = (value) => `${value.name}${deprecated(value)}`;
  const customScalars = scalars.filter(({ name }) => !BUILT_IN.has(name));
  const types = records.filter((record) => argumentLists.get(loosely(record.name)) !== record);
  const schema = [
    ...customScalars.map((scalar) => `scalar ${scalar.name}`),
    ...enums.map((type) => `enum ${trueName(type.name)} ${block(type.values.map(printValue))}`),
    ...unions.map((type) => `union ${type.name} = ${type.members.map(trueName).join(" | ")}`),
    ...types.map(printRecord),
  ].join("\n\n");

  const descriptions = {};
  for (const type of [...customScalars, ...enums, ...unions, ...types]) {
    descriptions[trueName(type.name)] = type.description;
    for (const member of type.fields ?? type.values ?? []) {
      descriptions[`${trueName(type.name)}.${member.name}`] = member.description;
    }
  }
  return { schema, descriptions };
}
