/** The bare table, with its grid and rulers. */

import { svg } from "wartable/common/dom.js";
import { pinned } from "wartable/table/captions.js";

/** @import { Table } from "wartable/table/types.js" */

const GRID = 6;

/** @param {number} edge */
const marksAlong = (edge) => Array.from({ length: Math.floor(edge / GRID) }, (_, index) => (index + 1) * GRID);

/** @param {Table} table */
export function drawGround({ width, depth }) {
  const [xs, ys] = [marksAlong(width), marksAlong(depth)];
  const grid = [...xs.map((x) => `M${x} 0V${-depth}`), ...ys.map((y) => `M0 ${-y}H${width}`)];
  return svg(
    "g",
    {},
    svg("clipPath", { id: "table-top" }, svg("rect", { y: -depth, width, height: depth })),
    svg("rect", { class: "ground", y: -depth, width, height: depth }),
    svg("rect", { fill: "url(#grit)", y: -depth, width, height: depth }),
    svg("path", { class: "grid", d: grid.join("") }),
    ...xs.map((x) => pinned([x, 0], "ruler", svg("text", { y: 11 }, String(x)))),
    ...ys.map((y) => pinned([0, y], "ruler", svg("text", { x: -11 }, String(y)))),
  );
}
