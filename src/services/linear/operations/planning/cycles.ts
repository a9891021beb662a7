import { refused } from "../../errors.js";
import type { Args } from "../../model/entity.js";
import { between, check, upTo } from "../../model/inputs.js";
import { archive, list, names, one, onRow, updates, type Operations } from "../../model/operation.js";
import { changesTo, type Values } from "../../model/writer.js";
import { DAY_MS, fromWallTime, localDate, resolveTime, wallTime } from "../../rules/time.js";
import type { Session } from "../../session.js";
import { cyclesOf, isOver, isUpcoming, releaseIssues, type Cycle } from "./cycle-schedule.js";

const startOfToday = async ({ read, now }: Session, teamId: string): Promise<string> => {
  const { timezone } = await read.get("teams", teamId);
  return fromWallTime(localDate(now, timezone), timezone);
};

/** Shortens the cycles beside `cycle` so that none overlaps it. */
async function makeRoom(session: Session, cycle: Cycle, { startsAt, endsAt }: Cycle): Promise<void> {
  for (const other of await cyclesOf(session, cycle.teamId)) {
    if (other.id === cycle.id || other.endsAt <= startsAt || other.startsAt >= endsAt) continue;
    const shorter = other.startsAt < cycle.startsAt ? { ...other, endsAt: startsAt } : { ...other, startsAt: endsAt };
    if (Date.parse(shorter.endsAt) - Date.parse(shorter.startsAt) < DAY_MS)
      throw refused("The change would leave another cycle less than a day long.");
    await session.write.update("cycles", other, {}, shorter);
  }
}

async function updateCycle(cycle: Cycle, values: Values<"cycles">, session: Session): Promise<Cycle> {
  await session.requireTeamOwner(cycle.teamId);
  const { startsAt, endsAt } = changesTo(cycle, values);
  if (startsAt || endsAt) {
    const next = { ...cycle, ...values };
    if (isOver(cycle, session.now)) throw refused("The dates of a completed cycle cannot be changed.");
    if (startsAt && !isUpcoming(cycle, session.now)) throw refused("The start of an active cycle cannot be changed.");
    if (next.endsAt <= next.startsAt) throw refused("A cycle must end after it starts.");
    if ((startsAt ?? next.endsAt) < (await startOfToday(session, cycle.teamId)))
      throw refused("A cycle's dates cannot be moved to before today.");
    await makeRoom(session, cycle, next);
  }
  return session.write.update("cycles", cycle, values);
}

async function shiftAll(session: Session, { id, daysToShift }: Args): Promise<Cycle> {
  const { read, write, now } = session;
  check("daysToShift", daysToShift, between(-365, 365).int("must be an integer"));
  const first = await read.find("cycles", id as string);
  await session.requireTeamOwner(first.teamId);
  if (first.archivedAt || !isUpcoming(first, now)) throw refused("Only an upcoming cycle can be shifted.");
  const team = await read.get("teams", first.teamId);
  const shift = (time: string): string =>
    fromWallTime(
      resolveTime("daysToShift", `P${daysToShift as number}D`, wallTime(time, team.timezone)),
      team.timezone,
    );
  const startsAt = shift(first.startsAt);
  if (startsAt < (await startOfToday(session, team.id)))
    throw refused("A cycle's dates cannot be moved to before today.");

  const shifted = (await cyclesOf(session, team.id)).filter((cycle) => cycle.startsAt >= first.startsAt);
  for (const cycle of shifted)
    await write.update("cycles", cycle, { startsAt: shift(cycle.startsAt), endsAt: shift(cycle.endsAt) });
  const moved = await read.get("cycles", first.id);
  if (startsAt < first.startsAt) await makeRoom(session, moved, moved);
  await write.update("teams", team, {}, { cycleStartDay: new Date(localDate(startsAt, team.timezone)).getUTCDay() });
  return moved;
}

async function startToday(cycle: Cycle, session: Session): Promise<Cycle> {
  const { write, now } = session;
  await session.requireTeamOwner(cycle.teamId);
  const cycles = await cyclesOf(session, cycle.teamId);
  if (cycles.find((other) => isUpcoming(other, now))?.id !== cycle.id)
    throw refused("Only the team's next cycle can be started today.");
  const startsAt = await startOfToday(session, cycle.teamId);
  for (const active of cycles.filter((other) => !isOver(other, now) && !isUpcoming(other, now))) {
    await write.update("cycles", active, {}, { completedAt: now, endsAt: active.startsAt < startsAt ? startsAt : now });
    const unfinished = { cycleId: active.id, completedAt: null, canceledAt: null, archivedAt: null };
    await write.updateAll("issues", unfinished, {
      cycleId: cycle.id,
      addedToCycleAt: now,
      uncompletedInCycleUponCloseId: active.id,
    });
  }
  return write.update("cycles", cycle, { startsAt });
}

export const queries: Operations = { cycle: one("cycles"), cycles: list("cycles") };

export const mutations: Operations = {
  // Linear has this mutation, and always refuses it.
  cycleCreate: {
    takes: names("input"),
    run() {
      throw refused("Cycle creation is not supported. Cycles are generated from the team's cycle settings.");
    },
  },
  cycleUpdate: updates(
    "cycles",
    { inputs: "name description startsAt endsAt completedAt", rules: { name: upTo(80) } },
    updateCycle,
  ),
  cycleShiftAll: { run: ({ input }, session) => shiftAll(session, input as Args) },
  cycleStartUpcomingCycleToday: onRow("cycles", startToday),
  cycleArchive: onRow("cycles", async (cycle, session) => {
    await session.requireTeamOwner(cycle.teamId);
    await releaseIssues(session, [cycle.id]);
    return archive(session, "cycles", cycle);
  }),
};
