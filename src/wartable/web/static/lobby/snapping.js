/** The pieces of a Zone Mortalis keep to its 2" plates, and a door fills the gap that it is put in. */

import { centredOn, mapped, scaled, turned } from "wartable/lobby/pieces.js";
import { frameOf, isFitting, isWide } from "wartable/table/bulkheads.js";
import { boundsOf, centreOf, clamp } from "wartable/table/geometry.js";

/** @import { Outline, Point, Table, Terrain } from "wartable/table/types.js" */

const PLATE = 2;
const FINE = 0.5;
const LONGEST_WALL = 12;
const WIDEST_GAP = 6;
const ANGLE = 45;

/** @type {(value: number, step: number) => number} */
const rounded = (value, step) => Math.round(value / step) * step;

/** @param {Terrain} piece The least that it can be moved. */
export const stepOf = ({ kind }) => (kind === "wall" || kind === "door" ? PLATE : FINE);

/** @type {(piece: Terrain, to: Point, table: Table) => Terrain} As near a point as it may stand. */
export function putAt(piece, to, table) {
  const moved = centredOn(piece, to, table);
  if (!isFitting(piece)) return moved;
  if (piece.kind === "door") return inGap(moved, table) ?? moved;
  const [{ west, south }, [x, y], step] = [boundsOf(moved.outline), centreOf(moved.outline), stepOf(piece)];
  return centredOn(moved, [x + rounded(west, step) - west, y + rounded(south, step) - south], table);
}

/** @type {(piece: Terrain, degrees: number, table: Table) => Terrain} Anticlockwise, by as nearly so much as it may. */
export function turnedBy(piece, degrees, table) {
  if (!isFitting(piece)) return turned(piece, degrees, table);
  return putAt(turned(piece, rounded(degrees, ANGLE), table), centreOf(piece.outline), table);
}

/** @type {(piece: Terrain, factor: number, table: Table) => Terrain} A wall gains or loses a plate, and stays as thick. */
export function resized(piece, factor, table) {
  if (piece.kind !== "wall") return scaled(piece, factor, table);
  const { centre, degrees, length } = frameOf(piece.outline);
  const growth = clamp(length + Math.sign(factor - 1) * PLATE, PLATE, Math.max(length, LONGEST_WALL)) / length - 1;
  const [cos, sin] = [Math.cos, Math.sin].map((part) => part((degrees * Math.PI) / 180));
  const stretched = mapped(piece, ([x, y]) => {
    const further = growth * ((x - centre[0]) * cos + (y - centre[1]) * sin);
    return [x + further * cos, y + further * sin];
  });
  return putAt(stretched, centre, table);
}

/** @type {(door: Terrain, table: Table) => Terrain | undefined} Across the narrower gap between walls where it stands. */
function inGap(door, table) {
  const { centre, breadth } = frameOf(door.outline);
  const walls = table.terrain.filter(({ kind }) => kind === "wall").map(({ outline }) => boundsOf(outline));
  const spans = walls.map(({ west, east, south, north }) => [[west, east], [south, north]]);
  const gaps = [0, 1].map((axis) => {
    const line = rounded(centre[1 - axis] - PLATE / 2, PLATE) + PLATE / 2;
    const inLine = spans.filter((wall) => wall[1 - axis][0] < line && line < wall[1 - axis][1]).map((wall) => wall[axis]);
    const from = Math.max(...inLine.filter(([start]) => start < centre[axis]).map(([, end]) => end));
    const to = Math.min(...inLine.filter(([, end]) => end > centre[axis]).map(([start]) => start));
    const [near, far] = [line - breadth / 2, line + breadth / 2].map((side) => Number(side.toFixed(3)));
    const corners = [[from, near], [to, near], [to, far], [from, far]];
    return { width: to - from, outline: /** @type {Outline} */ (axis ? corners.map((corner) => corner.toReversed()) : corners) };
  });
  const [gap] = gaps.filter(({ width }) => width > 0 && width <= WIDEST_GAP).sort((a, b) => a.width - b.width);
  if (!gap) return undefined;
  const fitted = { ...door, outline: gap.outline, solids: door.solids?.map((solid) => ({ ...solid, outline: gap.outline })) };
  return /^(Wide door|Door)$/.test(door.name ?? "") ? { ...fitted, name: isWide(fitted) ? "Wide door" : "Door" } : fitted;
}
