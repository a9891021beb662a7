// Linear makes a team's cycles from its settings. They are bookkeeping.
import { invalidArgument } from "../../errors.js";
import type { Values } from "../../model/writer.js";
import { addDays, fromWallTime, localDate } from "../../rules/time.js";
import type { Session } from "../../session.js";
import type { Stored } from "../../tables/index.js";

type Team = Stored<"teams">;
export type Cycle = Stored<"cycles">;

export async function cyclesOf({ read }: Session, teamId: string): Promise<Cycle[]> {
  return (await read.where("cycles", { teamId })).sort((a, b) => Date.parse(a.startsAt) - Date.parse(b.startsAt));
}

export const isUpcoming = (cycle: Values<"cycles">, now: string): boolean =>
  !cycle.completedAt && (cycle.startsAt as string) > now;
export const isOver = (cycle: Cycle, now: string): boolean => cycle.completedAt !== null || cycle.endsAt <= now;

/** The latest day, today included, on which the team's cycles start. */
function latestStartDay({ cycleStartDay }: Team, today: string): string {
  return addDays(today, -((new Date(today).getUTCDay() - Math.trunc(cycleStartDay) + 7) % 7));
}

/** Adds cycles until the team has as many upcoming ones as it wants. */
export async function scheduleCycles(session: Session, team: Team, start?: string): Promise<void> {
  const { now, read, write } = session;
  const { timezone, id: teamId } = team;
  const [length, cooldown] = [
    Math.max(1, Math.round(team.cycleDuration * 7)),
    Math.max(0, Math.round(team.cycleCooldownTime * 7)),
  ];
  const today = localDate(now, timezone);
  if (start && localDate(start, timezone) < addDays(today, -length))
    throw invalidArgument("cycleEnabledStartDate", "must not be more than a cycle ago");

  const current = (await cyclesOf(session, teamId)).filter((cycle) => !isOver(cycle, now));
  const last = current.at(-1);
  let day = last
    ? addDays(localDate(last.endsAt, timezone), cooldown)
    : start
      ? localDate(start, timezone)
      : latestStartDay(team, today);
  let number = Math.max(
    0,
    ...(await read.where("cycles", { teamId }, { archivedToo: true })).map((cycle) => cycle.number),
  );
  const added: Values<"cycles">[] = [];
  const wanted = Math.min(team.upcomingCycleCount, 15);
  while ([...current, ...added].filter((cycle) => isUpcoming(cycle, now)).length < wanted) {
    const [begins, endsAt] = [fromWallTime(day, timezone), fromWallTime(addDays(day, length), timezone)];
    // A seeded cycle need not end at the team's midnight.
    added.push({ teamId, number: ++number, startsAt: last && begins < last.endsAt ? last.endsAt : begins, endsAt });
    day = addDays(day, length + cooldown);
  }
  await write.createAll("cycles", added, "effect");
}

export async function releaseIssues({ write }: Session, cycleIds: readonly string[]): Promise<void> {
  await write.updateAll("issues", { cycleId: cycleIds }, { cycleId: null, addedToCycleAt: null });
}

/** Completes the active cycle and archives the upcoming ones. */
export async function endCycles(session: Session, team: Team): Promise<void> {
  const { now, write } = session;
  const open = (await cyclesOf(session, team.id)).filter((cycle) => !isOver(cycle, now));
  const idsOf = (upcoming: boolean): string[] =>
    open.filter((cycle) => isUpcoming(cycle, now) === upcoming).map(({ id }) => id);
  await write.updateAll("cycles", { id: idsOf(false) }, { completedAt: now });
  await write.updateAll("cycles", { id: idsOf(true) }, { archivedAt: now });
  await releaseIssues(session, idsOf(true));
}
