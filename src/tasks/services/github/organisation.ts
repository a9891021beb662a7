// A company's GitHub: its logins, and the small code that its repositories hold.
import type { Row } from "../../../store/tables.js";
import type { Company, Person } from "../../companies/company.js";
import type { Random } from "../../random.js";
import { capitalise, slug } from "../../text.js";

export const loginOf = ({ handle }: Person): string => handle.replace(".", "-");

export function userRow(company: Company, person: Person): Row {
  const { name, email, title: bio, city: location } = person;
  return { login: loginOf(person), name, email, bio, location, company: company.name };
}

/** No name hints at a symptom, so a file is never a clue to a bug. */
export const MODULES = `adapter batch buffer client codec context cursor events factory fields gateway handler helpers
  hooks loader mapper model options parser pipeline pool queue reader registry router schema service state store
  stream tasks view worker writer`.split(/\s+/);

export const folderOf = (part: string): string => `src/${slug(part)}`;

/** What a file holds. Another `limit` makes another version of it. */
export function codeOf(path: string, limit: number): string {
  const name = /([a-z]+)[^/]*$/.exec(path)![1]!;
  if (path.endsWith(".md")) return `# ${capitalise(name)}\n\nWorks on ${limit} items at a time.\n`;
  if (path.endsWith(".sql")) return `alter table ${name} alter column note type varchar(${limit});\n`;
  if (path.endsWith(".css")) return `.${name} {\n  max-width: ${limit}px;\n}\n`;
  if (path.endsWith(".test.js"))
    return `import { test } from "node:test";\nimport { ${name} } from "./${name}.js";\n\ntest("takes a long list", () => ${name}(Array(${limit})));\n`;
  return `const LIMIT = ${limit};\n\nexport function ${name}(items) {\n  return items.slice(0, LIMIT);\n}\n`;
}

export function firstFiles(name: string, description: string): Record<string, string> {
  return {
    "README.md": `# ${name}\n\n${description}.\n\nRun the tests with \`npm test\`.\n`,
    "package.json": `${JSON.stringify({ name, private: true, type: "module", scripts: { test: "node --test" } }, null, 2)}\n`,
  };
}

/** The title of a change that fixes nothing. */
export const upkeep = ({ say }: Random, subject: string): string =>
  say`{Tune|Adjust|Revisit|Raise|Rework|Recalibrate} the {limit|batch size|ceiling|cap} {in|for|of} the ${subject}`;

export const pullBody = ({ say }: Random): string =>
  say`{A small change.|Should be quick to read.|Nothing clever here.|Kept as short as I could.} {Tried it locally.|Ran the tests on my machine.|Checked against the sample data.|The diff says the rest.}`;

/** A remark that decides nothing. */
export const aside = ({ say }: Random): string =>
  say`{Nice and small.|I learned something from this diff.|That constant has been there since the first week.|Thanks for picking this up.|We should write this area up some day.|Funny, I was in this file last month.|Following along out of curiosity.}`;
