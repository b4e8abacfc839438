/** Whole 12" tiles. A piece belongs to the sector that its centre is in. Each function gives a new table. */

import { mapped } from "wartable/lobby/pieces.js";
import { centreOf, clamp } from "wartable/table/geometry.js";
import { TILE } from "wartable/table/ground.js";

/** @import { Outline, Point, Table, Terrain } from "wartable/table/types.js" */

/** @type {(point: Point, table: Table) => Point} The least corner of the whole sector that is nearest a point. */
export function sectorAt([x, y], { width, depth }) {
  const start = (/** @type {number} */ at, /** @type {number} */ edge) => clamp(Math.floor(at / TILE), 0, Math.floor(edge / TILE) - 1) * TILE;
  return [start(x, width), start(y, depth)];
}

/** @type {(sector: Point) => Outline} */
export const edgesOf = ([x, y]) => [[x, y], [x + TILE, y], [x + TILE, y + TILE], [x, y + TILE]];

/** @type {(piece: Terrain, sector: Point) => boolean} */
const isIn = ({ outline }, sector) => centreOf(outline).every((at, axis) => Math.floor(at / TILE) * TILE === sector[axis]);

/** @type {(piece: Terrain, from: Point, to: Point) => Terrain} */
const carried = (piece, from, to) => mapped(piece, ([x, y]) => [x + to[0] - from[0], y + to[1] - from[1]]);

/** @type {(table: Table, sector: Point, walls: Terrain[]) => Table} With a tile in place of all that was in a sector. */
export const withTile = (table, sector, walls) => ({
  ...table,
  terrain: [...walls.map((wall) => carried(wall, [0, 0], sector)), ...table.terrain.filter((piece) => !isIn(piece, sector))],
});

/** @type {(table: Table) => Point} The first sector that has no wall, or else the first of all. */
export function bareSector(table) {
  for (let y = 0; y + TILE <= table.depth; y += TILE) {
    for (let x = 0; x + TILE <= table.width; x += TILE) {
      if (!table.terrain.some((piece) => piece.kind === "wall" && isIn(piece, [x, y]))) return [x, y];
    }
  }
  return [0, 0];
}

/** @type {(table: Table, one: Point, other: Point) => Table} */
export const swapped = (table, one, other) => ({
  ...table,
  terrain: table.terrain.map((piece) => (isIn(piece, one) ? carried(piece, one, other) : isIn(piece, other) ? carried(piece, other, one) : piece)),
});

/** @type {(table: Table, sector: Point, way: number) => Table} By a quarter: anticlockwise if `way` is 1, clockwise if -1. */
export function withSectorTurned(table, sector, way) {
  const [midX, midY] = centreOf(edgesOf(sector));
  const spun = (/** @type {Terrain} */ piece) => mapped(piece, ([x, y]) => [midX - way * (y - midY), midY + way * (x - midX)]);
  return { ...table, terrain: table.terrain.map((piece) => (isIn(piece, sector) ? spun(piece) : piece)) };
}
