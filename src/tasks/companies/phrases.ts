// How people decide things. A company's history and a task's facts share these, so no turn of phrase finds the facts.
import type { Say } from "../random.js";
import { capitalise } from "../text.js";

export const decree = (say: Say, clause: string): string =>
  say`{{From now on|As of today|Starting now|Going forward}, ${clause}.|{I have thought about this some more|After talking it over|Having looked at how it is going}: ${clause}.|{Decided|Heads up|Small change|For the record}: ${clause}.|${capitalise(clause)}. {That is a change, I know.|This replaces what we had.|Effective immediately.}}`;

export const proposal = (say: Say, clause: string): string =>
  say`{{Could we agree|Shall we say|Would anyone mind if we said|Can I suggest} that ${clause}?|{I think it would be better if we said|My proposal is|I would like it to be the case} that ${clause}.|{Idea|Thought|Suggestion}: ${clause}.}`;

export const agreement = (say: Say): string =>
  say`{Yes, let us do that.|Fine by me, consider it changed.|I was going to say no, but you are right. Go ahead.|No objection. That is how it is from now on.|Cannot argue with that. Adopted.|I cannot think of a reason not to. Done.|Not what I would have picked, but all right: so be it.}`;

export const rejection = (say: Say): string =>
  say`{I see the appeal, but no.|Good thought. We are leaving it as it is, though.|Yes, I wondered about that too, and decided against it.|Let me sleep on it. Nothing changes unless I say so.|Agreed that it is not ideal, but I am not changing it.|I would have said yes a month ago. Not now.|Happy to look at it again next quarter, and not before.}`;

export const secondThoughts = (say: Say): string =>
  say`{On second thoughts, ignore what I just said.|Scrap that, I had the wrong numbers in front of me.|I spoke too soon and take that back.} {Things stay as they were.|No change after all.}`;

/** `about` is a noun: "who gets crashes". */
export const handover = (say: Say, to: string, about: string, span = ""): string =>
  say`{${to}, {would you|could you} {take over|take on} deciding ${about}${span}?|I would like to hand the question of ${about} to ${to}${span}. {Will you take it?|All right with you?}|${to}, the say on ${about} is yours${span}, if you want it.}`;

export const acceptance = (say: Say): string =>
  say`{Happy to.|I can hardly say no. Leave it with me.|Not that I have the time, but yes, I will take it.|Consider it mine.|No problem, I have it.}`;

export const excuse = (say: Say): string =>
  say`{Flattered, but no.|I would be happy to, if I had the time. I do not, sorry.|Yes, someone should. It cannot be me, though.|Better that it stays where it is.|Ask me again next year.}`;

/** `trial` is a noun: "dry run". */
export const outcome = (say: Say, trial: string, wentWell: boolean): string =>
  wentWell
    ? say`{My ${trial} {went well|came out fine|passed}.|I expected my ${trial} to fail, and it did not.|Nothing went wrong in my ${trial}, for once.}`
    : say`{My ${trial} {went badly|failed|fell over halfway}.|I had hoped to say that my ${trial} went well. It did not.|My ${trial} passed every step but the last, so that is a fail.}`;
