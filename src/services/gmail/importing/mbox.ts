// Splits an mbox file into its messages.

export interface Entry {
  readonly raw: Buffer;
  /** Of the file, counting from 1. */
  readonly line: number;
  /** The time on the line that begins it. */
  readonly received?: string | undefined;
}

/** Some programs do not escape "From " in a body, so only a line that also has a time begins a message. */
export const SEPARATOR =
  /^From [^\n]{0,300}?(\w{3},? +(?:\w{3} +\d\d?|\d\d? \w{3} \d{4}) +\d\d?:\d\d[^\r\n]{0,40})\r?\n/;

export const withoutMark = (file: Buffer): Buffer =>
  file.subarray(/^(\xef\xbb\xbf)?\s*/.exec(file.toString("latin1", 0, 1000))![0].length);

/** Such a file would be read as one message, with all the others in its body. */
export function hasDamagedStart(file: Buffer): boolean {
  const start = withoutMark(file).toString("latin1", 0, 400);
  return /^From(?! *:)[^\w-]/.test(start) && !SEPARATOR.test(start);
}

export function* entriesOf(file: Buffer): Generator<Entry> {
  const whole = withoutMark(file);
  const separatorAt = (at: number): RegExpExecArray | null => SEPARATOR.exec(whole.toString("latin1", at, at + 400));
  let line = file.toString("latin1", 0, file.length - whole.length).split("\n").length;
  if (!separatorAt(0)) return yield { raw: whole, line };
  for (let start = 0; start < whole.length;) {
    let end = start;
    do end = whole.indexOf("\nFrom ", end) + 1;
    while (end > 0 && !separatorAt(end));
    end ||= whole.length;
    const [separator, received] = separatorAt(start)!;
    const text = whole.toString("latin1", start + separator.length, end);
    const unescaped = text.replace(/^>(>*From )/gm, "$1").replace(/(?<=\n)\r?\n$/, "");
    yield { raw: Buffer.from(unescaped.replace(/\r?\n/g, "\r\n"), "latin1"), line, received };
    line += text.split("\n").length;
    start = end;
  }
}

/** Apple Mail exports a folder that holds a file named `mbox`. */
export const isMailFile = (name: string): boolean => /^(?!\.)(.*\.(mbox|mbx|eml)|mbox)$/i.test(name);
