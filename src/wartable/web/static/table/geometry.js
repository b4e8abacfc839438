/** Measuring, and the step from the table, where y runs north, to SVG, where it runs down. */

/** @import { Footprint, Outline, Point, Position } from "wartable/table/types.js" */

/** @typedef {Point | Position} Spot */

/** @param {Spot} spot */
export const at = ([x, y]) => `translate(${x} ${-y})`;

/** @param {Spot[]} spots */
export const points = (spots) => spots.map(([x, y]) => `${x},${-y}`).join(" ");

/** @type {(a: Spot, b: Spot) => number} */
export const distance = (a, b) => Math.hypot(b[0] - a[0], b[1] - a[1]);

/** @type {(a: Spot, b: Spot) => number} Degrees, anticlockwise from east. */
export const bearing = (a, b) => (Math.atan2(b[1] - a[1], b[0] - a[0]) * 180) / Math.PI;

/** @type {(a: Spot, b: Spot, share: number) => Point} */
export const between = (a, b, share) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @param {Footprint} footprint Half its greater dimension. */
export const reach = ({ length, width }) => Math.max(length, width) / 2;

/** @type {(spots: Spot[]) => Point} */
export function centreOf(spots) {
  const mean = (/** @type {0 | 1} */ axis) => spots.reduce((sum, spot) => sum + spot[axis], 0) / spots.length;
  return [mean(0), mean(1)];
}

/** @param {Spot[]} spots */
export function boundsOf(spots) {
  const xs = spots.map(([x]) => x);
  const ys = spots.map(([, y]) => y);
  return { west: Math.min(...xs), east: Math.max(...xs), south: Math.min(...ys), north: Math.max(...ys) };
}

/** @type {(outline: Outline, share: number) => Outline} An outline drawn in towards its centre. */
export function shrunk(outline, share) {
  const centre = centreOf(outline);
  return outline.map((corner) => between(centre, corner, share));
}

/** @type {<S extends Spot>(spots: S[], to: Spot) => S[]} */
export const nearestFirst = (spots, to) => spots.toSorted((a, b) => distance(a, to) - distance(b, to));

/** @type {(path: Position[], share: number) => Position} Where a model is when it has gone a share of its way. */
export function along(path, share) {
  const legs = path.slice(1).map((end, leg) => distance(path[leg], end) + Math.abs(end[2] - path[leg][2]));
  let left = share * legs.reduce((sum, length) => sum + length, 0);
  for (const [leg, length] of legs.entries()) {
    const [from, to] = [path[leg], path[leg + 1]];
    if (left < length) return [...between(from, to, left / length), from[2], to[3]];
    left -= length;
  }
  return path[path.length - 1];
}
