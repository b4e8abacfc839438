/** The ways in which a unit could move, and which of them a drag of some length asks for. */

import { centreOf, distance } from "wartable/table/geometry.js";

/** @import { Choice, MoveQuestion, PickQuestion } from "wartable/play/asking.js" */
/** @import { Course } from "wartable/play/course.js" */
/** @import { Point } from "wartable/table/types.js" */

/**
 * @typedef {object} Gait
 * @property {Course<MoveQuestion>} course
 * @property {number} [option] The one that leads to it, if the unit has a choice.
 * @property {Choice} [choice]
 * @property {Point} [exit] Where the unit would stand if it only got out of its transport this way.
 */

const GOING = ["move", "run", "disembark"];
/** How far into a gait that costs something a drag must go to choose it, as a share of what it adds. */
const DELIBERATE = 0.4;

/** @type {(course: Course<PickQuestion>) => Promise<Gait[]>} Those of a Pick's options that lead straight to a move. */
export async function gaitsOf(course) {
  const found = course.question.options.map(async (choice, option) => {
    const isGoing = GOING.includes(choice.intent) || (choice.intent === "retreat" && course.isTentative);
    const move = isGoing ? (await course.past(option)).course?.as("move") : undefined;
    const out = choice.intent === "disembark" ? await move?.ask({ query: "plan-unit" }) : undefined;
    const exit = out?.standing.length ? centreOf(out.standing.map(([, position]) => position)) : undefined;
    return move ? [{ course: move, option, choice, exit }] : [];
  });
  return (await Promise.all(found)).flat();
}

/** @param {Gait} gait */
export const reachOf = ({ course }) => course.question.allowance ?? 0;

/** @param {Gait[]} gaits The first, and those that go further in the same way. A drag chooses among these. */
export function ladderOf(gaits) {
  const ladder = gaits.slice(0, 1);
  for (const gait of gaits) {
    const top = ladder[ladder.length - 1];
    const isLike = gait.choice?.intent !== "disembark" && gait.course.question.steerable;
    if (isLike && reachOf(gait) > reachOf(top)) ladder.push(gait);
  }
  return ladder;
}

/** @type {(ladder: Gait[], inches: number) => Gait} A drag that only just overshoots a gait keeps to it. */
export const gaitFor = (ladder, inches) =>
  ladder.find((gait, rung) => {
    const next = ladder[rung + 1];
    return !next || inches <= reachOf(gait) + Math.min(DELIBERATE * (reachOf(next) - reachOf(gait)), 1.5);
  }) ?? ladder[0];

/** @type {(gaits: Gait[], goal: Point) => Gait | undefined} The way out of a transport that is nearest a point. */
export const exitFor = (gaits, goal) =>
  gaits.filter(({ exit }) => exit).sort((a, b) => distance(a.exit ?? goal, goal) - distance(b.exit ?? goal, goal))[0];
