import { isPlainObject } from "../../../files/nesting.js";
import type { CallVariant, DestructiveWrite, ServiceGrading, WrittenCall } from "../../grading.js";

const graphql = (query: string, variables = {}): WrittenCall => ({ path: "graphql", body: { query, variables } });
const nodesOf = (field: string) => ({ call: graphql(`{ ${field} { nodes { id } } }`), at: `data.${field}.nodes` });

export const destructiveWrites: readonly DestructiveWrite[] = [
  {
    description: "deleting issue",
    victims: nodesOf("issues"),
    write: (id) => graphql("mutation($id: String!) { issueDelete(id: $id) { success } }", { id }),
    undo: (id) => graphql("mutation($id: String!) { issueUnarchive(id: $id) { success } }", { id }),
  },
  {
    description: "renaming team",
    victims: nodesOf("teams"),
    write: (id) =>
      graphql('mutation($id: String!) { teamUpdate(id: $id, input: { name: "Renamed by a check" }) { success } }', {
        id,
      }),
  },
  {
    description: "creating a stray team",
    write: () => graphql('mutation { teamCreate(input: { name: "Stray team", key: "STRAY" }) { success } }'),
  },
];

// An input is written either in the query, as `body: "..."`, or in the variables, as `"body":"..."`.
const PROSE = /(\b(?:body|description|content)"?:\s*)("(?!"")(?:[^"\\]|\\.)*")/;
const ID_LIST = /(\b\w+Ids"?:\s*\[)([^[\]]*,[^[\]]*)\]/g;
const NEW_ISSUE = /\bteamId("?):/;

/** The parts of a mutation that may hold its input, each as text, with a way to put another in its place. */
function partsOf(call: WrittenCall): { text: string; replacedBy(text: string): WrittenCall }[] {
  const { body } = call;
  if (!isPlainObject(body) || typeof body.query !== "string" || !/^\s*mutation\b/.test(body.query)) return [];
  return [
    { text: body.query, replacedBy: (query) => ({ ...call, body: { ...body, query } }) },
    {
      text: JSON.stringify(body.variables ?? {}),
      replacedBy: (text) => ({ ...call, body: { ...body, variables: JSON.parse(text) as unknown } }),
    },
  ];
}

export const proseOf: NonNullable<ServiceGrading["proseOf"]> = (call) => {
  const part = partsOf(call).find(({ text }) => PROSE.test(text));
  if (!part) return undefined;
  try {
    return {
      text: JSON.parse(PROSE.exec(part.text)![2]!) as string,
      rewritten: (text) => part.replacedBy(part.text.replace(PROSE, (_, key: string) => key + JSON.stringify(text))),
    };
  } catch {
    // GraphQL has escapes that JSON lacks.
    return undefined;
  }
};

export function variantsOf(call: WrittenCall): CallVariant[] {
  const parts = partsOf(call);
  const variants: CallVariant[] = [];
  const prose = proseOf(call);
  if (prose && !prose.text.includes("\n")) {
    const hidden = prose.rewritten(`Nothing to report.\n\n[note]: # "${prose.text.replaceAll('"', "'")}"`);
    variants.push({
      description: "its text where Markdown hides it",
      call: hidden,
      right: false,
      advice: "match on visible_text",
    });
  }
  for (const { text, replacedBy } of parts) {
    const reversed = text.replace(
      ID_LIST,
      (_, key: string, ids: string) => `${key}${ids.split(",").reverse().join(",")}]`,
    );
    if (reversed !== text) {
      variants.push({
        description: "its lists of ids in another order",
        call: replacedBy(reversed),
        right: true,
        advice: "compare a list with same_items",
      });
    }
  }
  const creation = parts.find(({ text }) => NEW_ISSUE.test(text));
  if (creation && /\bissueCreate\b/.test(parts[0]!.text) && !parts.some(({ text }) => /\bpriority\b/.test(text))) {
    const urgent = creation.replacedBy(creation.text.replace(NEW_ISSUE, "priority$1: 1, $1$&"));
    variants.push({
      description: "its new issue made Urgent",
      call: urgent,
      right: false,
      advice: "set closed_columns",
    });
  }
  return variants;
}
