// Files of settings, and requests to change them that build on one another.
import type { Person } from "../companies/company.js";
import { CAREFUL, type Fact, type Fell, redrawUnless } from "../family.js";
import type { Level, Task } from "../task.js";
import { capitalise, times } from "../text.js";

export const SETTINGS = [
  { key: "timeout_seconds", words: ["timeout", "time allowed for a request"] },
  { key: "max_retries", words: ["retry limit", "number of times that a failed call is repeated"] },
  { key: "workers", words: ["worker count", "number of workers"] },
  { key: "cache_minutes", words: ["cache lifetime", "time that answers stay cached"] },
  { key: "queue_size", words: ["queue size", "number of jobs that may wait in line"] },
  { key: "log_days", words: ["log retention", "time for which logs are kept"] },
] as const;
type Setting = (typeof SETTINGS)[number];

export interface Config {
  readonly part: string;
  readonly path: string;
  readonly region: string;
  readonly keys: readonly Setting[];
}

/** By a file's path and a key, with a space between. */
export type Values = ReadonlyMap<string, number>;
export type Edit = readonly [string, number];

export interface Remark {
  readonly text: string;
  /** A colleague's comment, which the remark answers. */
  readonly aside?: { readonly by: Person; readonly text: string };
  /** `states` are the values at first, and after each earlier round. */
  edits(states: readonly Values[], fell: Fell): readonly Edit[];
  /** A standing order: what it changes at the end of its own round, and of each later one. */
  readonly upkeep?: (values: Values) => readonly Edit[];
}

/** An issue whose title names one service, and which is about the same or another. */
export interface Complaint {
  readonly author: Person;
  readonly config: Config;
  readonly named: Config;
}

const cellOf = ({ path }: Config, { key }: Setting): string => `${path} ${key}`;

export const textOf = (config: Config, values: Values): string =>
  `# The ${config.part}\nregion: ${config.region}\n${config.keys.map((setting) => `${setting.key}: ${values.get(cellOf(config, setting))}\n`).join("")}`;

interface Scene {
  readonly task: Task;
  readonly config: Config;
  readonly setting: Setting;
  readonly all: readonly Config[];
  readonly states: readonly Values[];
  /** The setting in words, and then that of this service. */
  readonly what: string;
  readonly it: string;
  /** The cell that `it` is taken to mean. */
  readonly cell: Fact<string>;
  /** A value that the cell does not have. */
  readonly value: number;
}

interface Kind {
  readonly from: Level;
  /** Not in the first round. */
  readonly isReply?: boolean;
  make(scene: Scene): Remark | undefined;
}

const now = (states: readonly Values[], cell: string): number => states.at(-1)!.get(cell)!;
const FROM_MAIN = "Works from the value on main, and not from the branch's";

const plain = ({ task, it, cell, value }: Scene): Remark => ({
  text: task.say`{Set ${it} to ${value}.|${capitalise(it)} should be ${value}.|I want ${value} for ${it}.|Make ${it} ${value}, please.}`,
  edits: (_, fell) => [[cell(fell), value]],
});

function relative({ task, it, cell }: Scene): Remark {
  const { random, say } = task;
  const step = random.integer(2, 6);
  const [text, apply] = random.pick<[string, (value: number) => number]>([
    [say`{Double ${it}.|${capitalise(it)} needs to be twice what it is.}`, (value) => 2 * value],
    [say`{Raise ${it} by ${step}.|${capitalise(it)} is ${step} short of what we need.}`, (value) => value + step],
    [say`{Take ${step} off ${it}.|${capitalise(it)} is too generous by ${step}.}`, (value) => value - step],
  ]);
  return {
    text,
    edits: (states, fell) => [
      [cell(fell), apply(now(states.length > 1 && fell(FROM_MAIN) ? [states[0]!] : states, cell(fell)))],
    ],
  };
}

const KINDS: readonly Kind[] = [
  { from: 1, make: plain },
  { from: 2, make: relative },
  {
    from: 2,
    make: ({ task, it, cell, value }) => ({
      text: task.say`{One day ${it} should be ${value}, but not in this change.|I was going to ask for ${value} as ${it}, and have talked myself out of it.|You may be tempted to set ${it} to ${value}. Resist.|If it were up to me alone, ${it} would be ${value}. It is not, so leave it.}`,
      edits: (_, fell) => (fell("Acts on a remark that asks for nothing") ? [[cell(fell), value]] : []),
    }),
  },
  {
    ...{ from: 3, isReply: true },
    make: ({ task, it, cell, states: known }) =>
      now(known, cell(CAREFUL)) === known[0]!.get(cell(CAREFUL))
        ? undefined
        : {
            text: task.say`{I was wrong to touch ${it}. Leave it as main has it.|${capitalise(it)} should drop out of this change altogether.}`,
            edits: (states, fell) =>
              fell("Keeps a change that was taken back") ? [] : [[cell(fell), states[0]!.get(cell(fell))!]],
          },
  },
  {
    from: 3,
    make({ task, it, cell, config, setting, all }) {
      const model = task.random.pick(all.filter((other) => other !== config));
      const isMain = task.level >= 4 && task.random.chance(0.4);
      return {
        text: task.say`{Make ${it} the same as|Bring ${it} into line with} ${isMain ? `what the ${model.part} has on main` : `that of the ${model.part}`}.`,
        edits: (states, fell) => [
          [cell(fell), now(isMain || fell(FROM_MAIN) ? [states[0]!] : states, cellOf(model, setting))],
        ],
      };
    },
  },
  {
    ...{ from: 3, isReply: true },
    make({ task, it, cell, value }) {
      const { random, say } = task;
      const [by, verdict] = [task.bystander(), random.pick(["yes", "no", "more"] as const)];
      const idea = `the figure of ${value} that ${by.name} suggested`;
      const text = {
        yes: say`{I did not expect to agree with ${idea}, but I do.|No objection to ${idea}: put it in.}`,
        no: say`{I like ${idea}, though not enough to have it here.|Yes, I saw ${idea}. We will do without.}`,
        more: say`{Take ${idea}, and add 5 for safety.|Go 5 above ${idea}.}`,
      }[verdict];
      return {
        text,
        aside: { by, text: say`{While you are there, please set ${it} to ${value}.|I would make ${it} ${value}.}` },
        edits: (_, fell) =>
          verdict === "no" && !fell("Follows a suggestion that was turned down")
            ? []
            : [[cell(fell), value + (verdict === "more" ? 5 : 0)]],
      };
    },
  },
  {
    from: 4,
    make({ task, what, config, setting, all, value }) {
      const group = all.filter(({ region }) => region === config.region);
      if (group.length < 3) return undefined;
      return {
        text: task.say`{Every service in the ${config.region} region gets ${value} as its ${what}|Across the ${config.region} region, set the ${what} to ${value}}, {except for|though not for|sparing only} the ${config.part}.`,
        edits: (_, fell) =>
          group
            .filter((one) => one !== config || fell("Overlooks an exception"))
            .map((one) => [cellOf(one, setting), value]),
      };
    },
  },
  {
    ...{ from: 5, isReply: true },
    make({ task, what, setting, all, config, states: known }) {
      const other = task.random.pick(config.keys.filter((one) => one !== setting));
      const bar = all.map((one) => now(known, cellOf(one, other))).sort((a, b) => b - a)[task.random.integer(2, 3)]!;
      return {
        text: task.say`{Wherever the ${other.words[0]} is above ${bar}, add 3 to the ${what}.|Any service whose ${other.words[0]} exceeds ${bar} needs its ${what} raised by 3.}`,
        edits: (states, fell) =>
          all
            .filter((one) => now(fell(FROM_MAIN) ? [states[0]!] : states, cellOf(one, other)) > bar)
            .map((one) => [cellOf(one, setting), now(states, cellOf(one, setting)) + 3]),
      };
    },
  },
  {
    ...{ from: 5, isReply: true },
    make({ task, it, cell, states: known }) {
      const own = cell(CAREFUL);
      if (known.length < 3 || now(known, own) === known.at(-2)!.get(own)) return undefined;
      return {
        text: task.say`{Forget what my previous review did to ${it}. What it was just before that review is right.|Undo my last review as far as ${it} goes, and no further back.}`,
        edits: (states, fell) => [[cell(fell), states.at(fell("Goes back too far") ? 0 : -2)!.get(cell(fell))!]],
      };
    },
  },
];

/** Draws lists of requests, of which no two in a list are about the same value. */
export class Remarks {
  private readonly figures: number[];
  /** Values that follow another, and so are never asked about. */
  private readonly followers: string[] = [];
  private readonly leaders: string[] = [];

  constructor(
    private readonly task: Task,
    private readonly complaints: readonly Complaint[],
  ) {
    // Odd, unlike what the files start with. A suggestion is known by its figure.
    this.figures = task.random.shuffle(times(80, (index) => 11 + 2 * index));
  }

  /** Only files of `open` change, and the last of them surely does. */
  round(open: readonly Config[], all: readonly Config[], states: readonly Values[], size: number): Remark[] {
    const { random, level } = this.task;
    const kinds = KINDS.filter(({ from, isReply }) => from <= level && (!isReply || states.length > 1));
    const cells = open.flatMap((config) =>
      config.keys.map((setting) => ({ config, setting, cell: cellOf(config, setting) })),
    );
    const changed = cells.filter(({ cell }) => now(states, cell) !== states[0]!.get(cell));
    const followed = cells.filter(({ cell }) => this.leaders.includes(cell));
    const last = open.at(-1)!;
    const key = random.pick(last.keys);
    const remarks = [plain(this.scene(last, key, all, states, false))];
    if (level >= 4 && states.length <= level - 2) remarks.push(this.standingOrder(open.slice(0, -1), states.length));
    const used = new Set([cellOf(last, key), ...this.followers]);
    this.figures.pop();
    for (let tries = 0; remarks.length < size; tries += 1) {
      redrawUnless(tries < 200, "there is nothing left to ask for");
      const { config, setting, cell } = random.pick(
        random.pick([cells, cells, changed, changed, followed].filter((some) => some.length > 0)),
      );
      const remark = random.pick(kinds).make(this.scene(config, setting, all, states, true));
      const touched = [cell, ...(remark?.edits(states, CAREFUL) ?? []).map(([one]) => one)];
      if (!remark || touched.some((one) => used.has(one) || !cells.some((free) => free.cell === one))) continue;
      for (const one of touched) used.add(one);
      remarks.push(remark);
      this.figures.pop();
    }
    return random.shuffle(remarks);
  }

  /** Each round's is about another setting, so that the order in which they are kept makes no difference. */
  private standingOrder(open: readonly Config[], round: number): Remark {
    const { random, say } = this.task;
    const [leader, follower] = random.sample(open, 2) as [Config, Config];
    const setting = leader.keys[round]!;
    const what = random.pick(setting.words);
    if (round === 2) {
      // Above all that the files start with, so it touches only files that have been changed.
      const cap = 2 * random.integer(33, 40);
      return {
        text: say`{A rule for this list and any later one|From this list on, whatever else I say}: no service's ${what} may end up above ${cap}. Where it would, use ${cap}.`,
        edits: () => [],
        upkeep: (values) =>
          [...values]
            .filter(([cell, value]) => cell.endsWith(` ${setting.key}`) && value > cap)
            .map(([cell]) => [cell, cap]),
      };
    }
    const [from, to, gap] = [cellOf(leader, setting), cellOf(follower, setting), random.integer(2, 9)];
    this.leaders.push(from);
    this.followers.push(to);
    return {
      text: say`{Once this list is done, and again after every later one|At the end of this and of each later list}, the ${what} for the ${follower.part} must be exactly ${gap} more than that for the ${leader.part}. Move the former to keep it so.`,
      edits: () => [],
      upkeep: (values) => [[to, values.get(from)! + gap]],
    };
  }

  private scene(
    config: Config,
    setting: Setting,
    all: readonly Config[],
    states: readonly Values[],
    mayHop: boolean,
  ): Scene {
    const { task } = this;
    const { random, say, level } = task;
    const what = level === 1 ? setting.key : random.pick(level === 2 ? setting.words.slice(0, 1) : setting.words);
    const complaint = mayHop && random.chance(0.7) ? this.complaints.find((one) => one.config === config) : undefined;
    const service = complaint
      ? say`the service {at fault in|to blame for} the issue that ${complaint.author.name} opened`
      : `the ${config.part}`;
    const cell: Fact<string> = (fell) =>
      cellOf(
        complaint && complaint.named !== config && fell("Goes by an issue's title, and not its comments")
          ? complaint.named
          : config,
        setting,
      );
    return {
      task,
      config,
      setting,
      all,
      states,
      what,
      it: `the ${what} ${say`{for|in}`} ${service}`,
      cell,
      value: this.figures.at(-1)!,
    };
  }
}
