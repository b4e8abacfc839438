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

/** @type {(outline: Outline, spot: Spot) => boolean} */
export function contains(outline, [x, y]) {
  const crossed = outline.filter(([ax, ay], corner) => {
    const [bx, by] = outline[(corner + 1) % outline.length];
    return ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay);
  });
  return crossed.length % 2 === 1;
}

/** @type {(footprint: Footprint, position: Position, spot: Spot) => Point} The point of a base nearest a spot. */
export function edgeTowards({ shape, length, width }, [x, y, , facing], spot) {
  const [cos, sin] = [Math.cos, Math.sin].map((part) => part((facing * Math.PI) / 180));
  const [east, north] = [spot[0] - x, spot[1] - y];
  const [ahead, left] = [east * cos + north * sin, north * cos - east * sin];
  const beyond = Math.max(2 * Math.hypot(ahead / length, left / width), 1);
  const [along, across] =
    shape === "hull"
      ? [clamp(ahead, -length / 2, length / 2), clamp(left, -width / 2, width / 2)]
      : [ahead / beyond, left / beyond];
  return [x + along * cos - across * sin, y + along * sin + across * cos];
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
