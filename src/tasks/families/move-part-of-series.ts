import { PLACES } from "../companies/names.js";
import { addDays, addWorkdays, type Day, mondayOf } from "../days.js";
import { type Act, CAREFUL, type Fact, type Family, type Fell, redrawUnless } from "../family.js";
import { cancel, move } from "../services/calendar/acts.js";
import { daysOf, spanOf, type Timed, workingTime } from "../services/calendar/agenda.js";
import { Calendar, type Entry } from "../services/calendar/stage.js";
import type { Task } from "../task.js";
import { sentences, times } from "../text.js";
import { noticeRule, Notices, type Outage } from "../vocabulary/notices.js";

const CUSTOMS = ["later", "earlier", "skip", "online"] as const;
type Custom = (typeof CUSTOMS)[number];

/** Completes "When the office is shut, ...". */
function customText({ say }: Task, custom: Custom): string {
  return {
    later: () =>
      say`{we meet on the next day that it is open|this slides to the first open day afterwards|we wait until it reopens, and meet that day|hold it on the following open day rather than skip it}`,
    earlier: () =>
      say`{we meet on the last open day before|this comes forward to the open day just before|we get it done on the final day before the doors close|hold it on the preceding open day rather than push it back}`,
    skip: () =>
      say`{that one is simply dropped|we do without it that time|there is no meeting, and no make-up either|call it off rather than move it}`,
    online: () =>
      say`{we dial in from home and nothing changes|it goes ahead by video, as scheduled|leave it where it is: we do not need the building|do not move or cancel it, since we just call in}`,
  }[custom]();
}

function closure({ say }: Task, city: string): Outage {
  return {
    title: () => say`${city} office {closed|shut}{|: building works|: local holiday|: power work}`,
    vague: () => say`${city}{: building notice|: from facilities|: maintenance| office: please read}`,
    out: () =>
      say`{{The power will be off|The floors are being relaid|The water is cut off}, so {nobody can come in|the doors stay locked|the whole building is out of use}.|{Badges will not work|There is no way in}: {the office is not opening|stay at home}.}`,
    nearly: () =>
      say`{The {car park|canteen|roof terrace|bike store} is closed{. The office itself is open|, and nothing else is}.|{The street is shut to traffic|The lifts are off}, but {you can still come in|the office opens as usual}.|There was talk of closing the office. {It stays open|We decided against it}.}`,
    calledOff: () =>
      say`{{The contractor has pulled out|This is put off until next year|We found a way to do it overnight}, so {the office opens as usual|these are ordinary days}.|{Ignore this entry|No longer happening}: {the doors will be open|come in as normal}.}`,
  };
}

interface Series {
  readonly entry: Entry;
  readonly when: Timed;
  readonly office: Notices;
  readonly custom: Fact<Custom>;
}

export const movePartOfSeries: Family = {
  name: "move-part-of-series",
  summary:
    "Move, cancel or keep each occurrence of up to 16 series that falls on a day when its office is shut, by each series' own custom, where some were already moved.",
  services: ["calendar"],
  build(task) {
    const { random, say, company } = task;
    const calendar = task.stage(Calendar);
    const [meetingsName, noticesName] = [
      say`{Standing|Regular|Recurring} meetings`,
      say`{Office|Facilities|Building} notices`,
    ];
    const [meetings, board] = [
      calendar.shared(meetingsName, task.requester),
      calendar.shared(noticesName, task.person()),
    ];
    const first = addDays(mondayOf(company.today), 14);
    const last = addDays(first, 7 * task.byLevel(2, 3, 4, 6, 8) - 3);
    const places = [
      company.place,
      ...random.sample(
        PLACES.filter((place) => place !== company.place),
        task.byLevel(0, 1, 1, 2, 3),
      ),
    ];
    const offices = places.map((place) => ({ ...place, notices: new Notices(task, board, closure(task, place.city)) }));
    const titles = task
      .codenames(task.byLevel(1, 3, 5, 10, 16))
      .map((name) => say`${name} {weekly|check-in|working group|sync|clinic}`);
    const customs = random.spread(CUSTOMS.slice(0, task.byLevel(1, 3, 4, 4, 4)), titles.length);
    const lead = (): string => say`{When|If|On days when} the office is {shut|closed}`;

    const series: Series[] = [];
    for (const [index, title] of titles.entries()) {
      const { city, zone, notices } = offices[index % offices.length]!;
      const own = customs[index]!;
      const other = random.pick(CUSTOMS.filter((one) => one !== own));
      const kind = random.pick(["plain", "changed", "refused", "borrowed"].slice(0, task.byLevel(1, 1, 3, 4, 4)));
      const model = kind === "borrowed" && series.length > 0 ? random.pick(series) : undefined;
      let [text, custom]: [string, Fact<Custom>] = [`${lead()}, ${customText(task, own)}.`, () => own];
      if (model) {
        text = say`${lead()}, we {do whatever|follow the same custom that|handle it the way that} the ${model.entry.given.title} does.`;
        custom = model.custom;
      } else if (kind === "changed") {
        text = say`{Until the spring|Last year|At first} the custom for a closed office was this: ${customText(task, other)}. {That is history|We gave that up}. Now ${customText(task, own)}.`;
        custom = (fell) => (fell("Follows a custom that was given up") ? other : own);
      } else if (kind === "refused") {
        text = say`${text} {Someone suggested|It was put to a vote|One idea was} that instead "${customText(task, other)}", {but that found no support|and it lost|which we turned down}.`;
        custom = (fell) => (fell("Follows a suggestion that was turned down") ? other : own);
      }
      const when = workingTime(
        random,
        addDays(mondayOf(company.today), random.integer(0, 4) - 7 * random.integer(3, 12)),
        zone,
      );
      const guests = Object.fromEntries(times(2, () => [task.bystander().email, "accepted" as const]));
      const everyWeeks = task.level >= 3 && random.chance(0.25) ? 2 : 1;
      const entry = meetings.add({
        title,
        when,
        guests,
        everyWeeks,
        location: `${city} office`,
        ...(task.level > 1 && { description: text }),
      });
      series.push({ entry, when, custom, office: notices });
    }

    const daysIn = ({ when, entry }: Series): Day[] => daysOf(when.day, entry.given.everyWeeks, first, last);
    const rounds = task.byLevel(1, 2, 2, 4, 5);
    for (const one of times(rounds, () => series).flat()) one.office.about(random.pick(daysIn(one)));

    const occurrences = series.flatMap((one) => {
      const shut = one.office.out(CAREFUL);
      return daysIn(one).flatMap((day) => {
        const usual = meetings.occurrence(one.entry, day);
        const nearby = [-2, -1, 1, 2]
          .map((by) => addWorkdays(day, by))
          .filter((to) => to >= first && to <= last && shut.has(to) !== shut.has(day));
        if (task.level < 3 || nearby.length === 0 || !random.chance(0.25)) return [{ ...one, usual, entry: usual }];
        if (shut.has(day) && random.chance(0.3)) {
          meetings.except(one.entry, day, "cancelled");
          return [];
        }
        const moved = workingTime(random, random.pick(nearby), one.when.zone, one.when.minutes);
        return [{ ...one, usual, entry: meetings.except(one.entry, day, moved) }];
      });
    });

    function settle(
      { entry, usual, office, custom }: (typeof occurrences)[number],
      shutDays: Map<Notices, Set<Day>>,
      fell: Fell,
    ): Act | undefined {
      const when = (entry !== usual && fell("Goes by the rule, and not by where an occurrence is now") ? usual : entry)
        .given.when as Timed;
      const shut = shutDays.get(office)!;
      const chosen = custom(fell);
      if (!shut.has(when.day) || chosen === "online") return undefined;
      if (chosen === "skip") return cancel(entry);
      const day = addWorkdays(
        when.day,
        chosen === "later" ? 1 : -1,
        (one) => shut.has(one) && !fell("Moves a meeting onto another day that is shut"),
      );
      redrawUnless(day > company.today, "a meeting would move into the past");
      return move(entry, spanOf({ ...when, day }));
    }

    const span = `from ${task.date(first)} through ${task.date(last)}`;
    const [where, source] = [`the "${meetingsName}" calendar`, `the "${noticesName}" calendar`];
    return {
      asks: [
        `Some meetings on ${where} fall on days when their office is shut, going by ${source}. Please sort those out.`,
        `Check ${where} against the closures on ${source}, and deal with every meeting that is hit.`,
        `People keep turning up to locked doors. Fix the meetings on ${where} that clash with a closure on ${source}.`,
        `Facilities have filled in ${source}. Could you bring ${where} into line with it?`,
        `I own ${where} and have not looked at ${source} in weeks. Handle the meetings that land on a closed day.`,
        `Work through ${where} and take care of whatever meets on a day that ${source} has its office closed.`,
        `The closures are on ${source}. Nothing on ${where} has been adjusted for them yet, or hardly. Please do that.`,
        `Would you reconcile ${where} with the office closures listed on ${source}?`,
      ],
      terms: sentences(
        `Only meetings that now stand on a day ${span} count, and each belongs to the office in its location, by whose clocks days are counted.`,
        task.level > 1
          ? "Each series' description says what happens to it then."
          : "Move each to the next day on which that office is open.",
        "A meeting that moves keeps its local time of day and its length, and may land outside those dates or beside other meetings. Offices never open at weekends.",
        noticeRule(task),
        "Move or delete the single occurrences themselves; do not edit, split or add a series.",
      ),
      candidates: occurrences.length,
      acts(fell) {
        const all = offices.flatMap(({ notices }) => [...notices.out(fell)]);
        const isMixed = offices.length > 1 && fell("Applies one office's closure to another");
        const shutDays = new Map(offices.map(({ notices }) => [notices, isMixed ? new Set(all) : notices.out(fell)]));
        return occurrences.map((one) => settle(one, shutDays, fell));
      },
    };
  },
};
