/** The pieces of terrain that a Pick's options are about, on the table. */

import { svg } from "wartable/common/dom.js";
import { boundsOf, contains, points } from "wartable/table/geometry.js";

/** @import { Choice, PickQuestion } from "wartable/play/asking.js" */
/** @import { Page } from "wartable/play/types.js" */
/** @import { Point } from "wartable/table/types.js" */

/** @typedef {Pick<PickQuestion, "options">} Offered */

const MARGIN = 0.25; // inches round a piece within which a click is on it

/** @type {(page: Page, choice: Choice) => Point[] | undefined} */
function handleOf({ board }, { piece }) {
  if (piece === undefined) return undefined;
  const bounds = boundsOf(board.terrain[piece].outline);
  const [west, east, south, north] = [bounds.west - MARGIN, bounds.east + MARGIN, bounds.south - MARGIN, bounds.north + MARGIN];
  return [[west, south], [east, south], [east, north], [west, north]];
}

/** @type {(page: Page, question: Offered, point: Point) => number | undefined} The option for the piece at a point. */
export function pieceAt(page, { options }, point) {
  const option = options.map((choice) => handleOf(page, choice)).findIndex((handle) => handle && contains(handle, point));
  return option < 0 ? undefined : option;
}

/** @type {(page: Page, question: Offered, ticked?: Set<number>) => SVGElement[]} */
export const drawHandles = (page, { options }, ticked) =>
  options.flatMap((choice, option) => {
    const handle = handleOf(page, choice);
    return handle ? [svg("polygon", { class: ticked?.has(option) ? "handle ticked" : "handle", points: points(handle) })] : [];
  });
