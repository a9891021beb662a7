import { Document, isCollection, isScalar, type Node, Scalar, visit } from "yaml";

const WIDEST_INLINE = 76;

/** A suite as YAML, with small collections on one line, as a person would write it. */
export function suiteText(suite: object): string {
  const document = new Document(suite, { aliasDuplicateObjects: false });
  visit(document, {
    Node(_key, node: Node) {
      const isPlaceholder = isScalar(node) && typeof node.value === "string" && /^[^\n]*\{\{[^\n]*$/.test(node.value);
      if (isPlaceholder) node.type = Scalar.QUOTE_DOUBLE;
      if (!isCollection(node)) return;
      const text = JSON.stringify(node.toJS(document));
      node.flow = text.length <= WIDEST_INLINE && !text.includes("\\n");
    },
  });
  return document.toString({ lineWidth: 0 });
}
