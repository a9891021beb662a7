// Reads the TypeScript declarations that Linear generates from its GraphQL schema.
import ts from "typescript";

const REGION = /\/\/#region src\/_generated_documents\.d\.ts\n([\s\S]*?)\/\/#endregion/;
/** Types that describe the SDK's own documents, not the schema. */
const DOCUMENT_TYPE = /(Fragment|.(Query|Mutation|Subscription)Variables)$/;
const HELPERS = new Set(["Maybe", "InputMaybe", "Exact", "MakeOptional", "MakeMaybe"]);

/** The bundler marks a name that it met twice with a suffix such as `$1`. */
const nameOf = (identifier) => identifier.text.replace(/\$\d+$/, "");

function documentation(node) {
  const comment = node.jsDoc?.at(-1);
  const deprecated = comment?.tags?.find((tag) => tag.tagName.text === "deprecated");
  return {
    description: ts.getTextOfJSDocComment(comment?.comment),
    deprecation: deprecated && (ts.getTextOfJSDocComment(deprecated.comment) ?? "No longer supported"),
  };
}

/** A type as `{ name }` or `{ list }`, with `nullable`. */
function readType(node) {
  if (ts.isIndexedAccessTypeNode(node)) return { name: node.indexType.literal.text, nullable: false };
  const name = nameOf(node.typeName);
  if (name === "Maybe" || name === "InputMaybe") return { ...readType(node.typeArguments[0]), nullable: true };
  if (name === "Array") return { list: readType(node.typeArguments[0]), nullable: false };
  return { name, nullable: false };
}

function readRecord(parts) {
  const members = parts.filter(ts.isTypeLiteralNode).flatMap((literal) => [...literal.members]);
  const typename = members.find((member) => member.name.text === "__typename");
  const fields = members
    .filter((member) => member !== typename)
    .map((member) => {
      const type = readType(member.type);
      // An optional member that cannot be null had a default, which the declarations do not keep.
      if (member.questionToken) type.nullable = true;
      return { name: member.name.text, type, ...documentation(member) };
    });
  const interfaces = parts.filter(ts.isTypeReferenceNode).map((part) => nameOf(part.typeName));
  return { typename: typename?.type.literal.text, fields, interfaces };
}

/** Every scalar, enum, union and record (object, interface, input or argument list) in `source`. */
export function readDeclarations(source) {
  const file = ts.createSourceFile("schema.d.ts", REGION.exec(source)[1], ts.ScriptTarget.Latest);
  const statements = file.statements.filter((node) => ts.isEnumDeclaration(node) || ts.isTypeAliasDeclaration(node));
  const names = new Set(statements.map((node) => nameOf(node.name)));
  const found = { scalars: [], enums: [], unions: [], records: [] };
  for (const node of statements) {
    const name = nameOf(node.name);
    if (HELPERS.has(name) || DOCUMENT_TYPE.test(name) || names.has(`${name}Variables`)) continue;
    const common = { name, ...documentation(node) };
    if (ts.isEnumDeclaration(node)) {
      const values = node.members.map((member) => ({ name: member.initializer.text, ...documentation(member) }));
      found.enums.push({ ...common, values });
    } else if (name === "Scalars") {
      found.scalars = node.type.members.map((member) => ({ name: member.name.text, ...documentation(member) }));
    } else if (ts.isUnionTypeNode(node.type) || ts.isTypeReferenceNode(node.type)) {
      found.unions.push({ ...common, members: (node.type.types ?? [node.type]).map((part) => nameOf(part.typeName)) });
    } else {
      found.records.push({ ...common, ...readRecord(node.type.types ?? [node.type]) });
    }
  }
  return found;
}
