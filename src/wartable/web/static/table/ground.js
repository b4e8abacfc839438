/** The bare table, with its grid and rulers. */

import { svg } from "wartable/common/dom.js";
import { isIndoors } from "wartable/table/bulkheads.js";
import { pinned } from "wartable/table/captions.js";

/** @import { Table } from "wartable/table/types.js" */

const GRID = 6;
export const TILE = 12;

/** @param {number} edge */
const marksAlong = (edge) => Array.from({ length: Math.floor(edge / GRID) }, (_, index) => (index + 1) * GRID);

/** @param {Table} table */
export function drawGround({ width, depth, terrain }) {
  const indoors = isIndoors(terrain);
  const isRuled = (/** @type {number} */ mark) => !indoors || mark % TILE === 0;
  const [xs, ys] = [marksAlong(width), marksAlong(depth)];
  const grid = [...xs.filter(isRuled).map((x) => `M${x} 0V${-depth}`), ...ys.filter(isRuled).map((y) => `M0 ${-y}H${width}`)];
  return svg(
    "g",
    { class: indoors ? "deck" : undefined },
    svg("clipPath", { id: "table-top" }, svg("rect", { y: -depth, width, height: depth })),
    svg("rect", { class: "ground", y: -depth, width, height: depth }),
    svg("rect", { fill: indoors ? "url(#deck)" : "url(#grit)", y: -depth, width, height: depth }),
    svg("path", { class: "grid", d: grid.join("") }),
    ...xs.map((x) => pinned([x, 0], "ruler", svg("text", { y: 11 }, String(x)))),
    ...ys.map((y) => pinned([0, y], "ruler", svg("text", { x: -11 }, String(y)))),
  );
}
