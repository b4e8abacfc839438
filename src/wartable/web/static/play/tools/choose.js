/** Which tool a question calls for. */

import { Activating } from "wartable/play/tools/activating.js";
import { allocating, throwing } from "wartable/play/tools/forms.js";
import { gaitsOf } from "wartable/play/tools/gaits.js";
import { Moving } from "wartable/play/tools/moving.js";
import { Picking } from "wartable/play/tools/picking.js";
import { Pointing } from "wartable/play/tools/pointing.js";
import { Ticking } from "wartable/play/tools/ticking.js";

/** @import { Suggested } from "wartable/play/asking.js" */
/** @import { Course } from "wartable/play/course.js" */
/** @import { Page, Tool } from "wartable/play/types.js" */

/**
 * A tool shows itself as it is made, so this gives the making of one, for a caller who still wants it.
 * @type {(page: Page, course: Course, suggested?: Suggested) => Promise<() => Tool>}
 */
export async function toolFor(page, course, suggested) {
  const [pick, move, point] = [course.as("pick"), course.as("move"), course.as("point")];
  const [allocate, dice] = [course.as("allocate"), course.as("dice")];
  if (move) return () => new Moving(page, course, [{ course: move }], suggested);
  if (point) return () => new Pointing(page, point, suggested);
  if (allocate) return () => allocating(page, allocate, suggested);
  if (dice) return () => throwing(page, dice);
  if (!pick) throw new Error(`There is no tool for a question of the kind ${course.question.kind}.`);

  const { options, least, most } = pick.question;
  if (least !== 1 || most !== 1) return () => new Ticking(page, pick, suggested);
  if (options.some(({ intent }) => intent === "activate")) return () => new Activating(page, pick, toolFor, suggested);
  const gaits = await gaitsOf(pick);
  return () => (gaits.length ? new Moving(page, course, gaits, suggested) : new Picking(page, pick, suggested));
}
