import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CappedText, MarkedOutput } from "../../../src/executors/output.js";
import {
  type Decision,
  executeMarkdown,
  extractCodeBlocks,
  type Proposal,
  terminalApproval,
} from "../../../src/index.js";
import { useStage } from "../../support/stage.js";
import { executorsOn, folderWith, lacksInterpreters } from "../support.js";

const executorOf = executorsOn(useStage());
const unable = lacksInterpreters();
const fenced = (info: string, code: string) => `\`\`\`${info}\n${code}\n\`\`\`\n`;

describe("output", () => {
  test("is the same however it is divided", async () => {
    const text = fc.string({ unit: "grapheme", maxLength: 40 });
    const property = fc.asyncProperty(text, fc.integer({ min: 1, max: 9 }), async (printed, size) => {
      const [output, whole] = [new MarkedOutput(32), new CappedText(32)];
      const trailer = output.until("0123456789abcdef");
      const bytes = Buffer.from(`${printed}0123456789abcdef7 a.png\n`);
      for (let at = 0; at < bytes.length; at += size) output.add(bytes.subarray(at, at + size));
      whole.add(Buffer.from(printed));
      expect([await trailer, output.take()]).toEqual(["7 a.png", whole.toString()]);
      if (Buffer.byteLength(printed) <= 32) expect(whole.toString()).toBe(printed);
      if (!printed.includes("\uFFFD")) expect(whole.toString()).not.toContain("\uFFFD");
    });
    await fc.assert(property, { seed: 8 });
  });
});

describe("Markdown", () => {
  test("is read as CommonMark reads it", () => {
    const reply =
      "1. Step\n\n   ```PY\n   a\n   ```\n\n````sh file='a b.sh'\r\n```\r\n````\n\n    indented\n\n~~~\nb\n~~~\n```js\ncut";
    expect(extractCodeBlocks(reply)).toEqual([
      { language: "py", code: "a\n", closed: true },
      { language: "sh", code: "```\n", path: "a b.sh", closed: true },
      { language: "", code: "b\n", closed: true },
      { language: "js", code: "cut\n", closed: false },
    ]);
  });

  test.skipIf(unable)("runs in order, up to the first failure", async () => {
    const workspace = folderWith();
    const executors = [await executorOf("python", { workspace }), await executorOf("bash", { workspace })];
    const blocks = [
      ["text file=in/a.txt", "one"],
      ["json", "{}"],
      ["py", 'print(open("in/a.txt").read(), end="")'],
      ["sh", "echo two; exit 4"],
      ["sh", "touch never"],
    ] as const;
    const result = await executeMarkdown(executors, blocks.map(([info, code]) => fenced(info, code)).join("Then:\n"));
    expect(result).toEqual({ status: "error", stdout: "Wrote in/a.txt.\none\ntwo\n", stderr: "", exit_code: 4 });
    for (const reply of ["No code.", "```sh\ntouch never", fenced("ts", "1") + fenced("sh", "touch never")]) {
      expect((await executeMarkdown(executors, reply)).exit_code).toBe(126);
    }
    expect(existsSync(join(workspace, "never"))).toBe(false);
  });
});

describe.skipIf(unable)("host tools", () => {
  const hostTools = {
    echo_back: { description: "gives its arguments", run: async (...args: unknown[]) => JSON.stringify(args) },
    broken() {
      throw new Error("out of order");
    },
  };

  test.each([
    ["python", 'print(echo_back("é &", n=2))\nbroken()', '["é &",{"n":2}]\n'],
    ["bash", "echo_back 'é &' '' @x; broken", '["é &","","@x"]\n'],
    ["typescript", 'console.log(await echo_back("é &", [2])); await broken()', '["é &",[2]]\n'],
  ] as const)("are called from %s", async (language, code, stdout) => {
    const executor = await executorOf(language, { hostTools });
    const stderr = expect.stringContaining("broken failed: out of order");
    expect(await executor.execute(code)).toMatchObject({ status: "error", stdout, stderr });
    expect(executor.instructions).toContain("- echo_back: gives its arguments\n- broken");
  });
});

describe.skipIf(unable)("approval", () => {
  test.each([
    [true, 0, "a\n"],
    [{ edit: "echo b" }, 0, "b\n"],
    [false, 126, ""],
    [{ reject: "too risky" }, 126, ""],
    [undefined, 126, ""],
    ["no", 126, ""],
  ])("of a command by %j", async (decision, exit_code, stdout) => {
    const executor = await executorOf("bash", { approve: async () => decision as Decision });
    expect(await executor.execute("echo a")).toMatchObject({ exit_code, stdout });
  });

  test("sees a file before and after, and has the last word", async () => {
    const seen: Proposal[] = [];
    const decisions: Decision[] = [{ reject: "no" }, { edit: "mine" }, true];
    const workspace = folderWith({ "a.txt": "one two" });
    const executor = await executorOf("bash", { workspace, approve: (p) => (seen.push(p), decisions.shift()!) });
    const read = () => readFileSync(join(workspace, "a.txt"), "utf8");
    const edit = { path: "a.txt", oldText: "two", newText: "$& 2" };
    expect([(await executor.editFile(edit)).stderr, read()]).toEqual(["Rejected: no\n", "one two"]);
    expect(seen).toEqual([{ kind: "file_edit", path: "a.txt", previous: "one two", content: "one $& 2" }]);
    await executor.editFile(edit);
    expect(read()).toBe("mine");
    for (const bad of [edit, { ...edit, path: "absent" }, { path: "../a", newText: "" }, { path: "/a", newText: "" }]) {
      expect((await executor.editFile(bad)).status).toBe("error");
    }
    expect(seen).toHaveLength(2);
  });

  test("that never comes does not keep the executor open", async () => {
    let asked = false;
    const executor = await executorOf("bash", { approve: () => ((asked = true), new Promise(() => {})) });
    const outcome = executor.execute("true").catch((error) => error.message);
    await expect.poll(() => asked).toBe(true);
    await executor.close();
    expect(await outcome).toBe("The executor is closed");
  });

  test.each([
    ["y\n", true],
    ["e\n", { edit: "edited\n" }],
    ["\n", false],
    ["", false],
    ["not now\n", { reject: "not now" }],
  ])("at a terminal, by %j", async (typed, decision) => {
    const output = new PassThrough({ encoding: "utf8" });
    const approve = terminalApproval({ input: Readable.from([typed]), output, editor: "echo edited >" });
    const proposal = { kind: "file_edit", path: "a", previous: "1\n2\n3", content: "1\n\x1b[2K\n3" } as const;
    expect(await approve(proposal)).toEqual(decision);
    expect(output.read()).toContain("Write a?\n@@ line 2\n- 2\n+ \\u001b[2K\n[y]es");
  });
});

describe.skipIf(unable)("skills", () => {
  test("are named in the prompt, and read in the workspace", async () => {
    const own = folderWith({
      "tally/SKILL.md": "\uFEFF---\r\nname: tally\r\ndescription: >\r\n  Counts\r\n  things\r\n---\r\nRun count.sh",
      "tally/count.sh": "echo 3",
    });
    const executor = await executorOf("bash", { skills: ["slack", "linear", own] });
    expect(executor.instructions).toContain("- tally (skills/tally/SKILL.md): Counts things");
    expect(executor.instructions).not.toContain("count.sh");
    const { stdout } = await executor.execute("ls skills/; sh skills/tally/count.sh; ls -l skills/slack/SKILL.md");
    expect(stdout).toMatch(/^linear\nslack\ntally\n3\n-r--/);
    expect(statSync(join(own, "tally/count.sh")).mode & 0o200).toBeTruthy();
  });

  test.each([
    ["No front matter", /needs a description/],
    ["---\nname: ../up\ndescription: d\n---\n", /a skill's name is/],
    ["---\nname: [\n---\n", /SKILL.md: /],
  ])("are refused if they say %j", async (text, message) => {
    await expect(executorOf("bash", { skills: [folderWith({ "SKILL.md": text })] })).rejects.toThrow(message);
  });
});
