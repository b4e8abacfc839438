/** Moving pieces of terrain. A piece is never changed: each function gives a new one. */

import { between, boundsOf, centreOf, clamp, distance } from "wartable/table/geometry.js";

/** @import { Outline, Point, Table, Terrain } from "wartable/table/types.js" */

const SEARCH_STEP = 2;

/** @type {(piece: Terrain, move: (corner: Point) => Point) => Terrain} */
export function mapped(piece, move) {
  const stored = (/** @type {number} */ length) => Math.round(length * 1000) / 1000;
  /** @type {<Part extends { outline: Outline }>(part: Part) => Part} */
  const moved = (part) => ({ ...part, outline: part.outline.map(move).map(([x, y]) => [stored(x), stored(y)]) });
  return { ...moved(piece), solids: piece.solids?.map(moved), floors: piece.floors?.map(moved) };
}

/** @type {(piece: Terrain, to: Point, table: Table) => Terrain} With its centre as near a point as the edges allow. */
export function centredOn(piece, [x, y], table) {
  const [fromX, fromY] = centreOf(piece.outline);
  const { west, east, south, north } = boundsOf(piece.outline);
  const [dx, dy] = [clamp(x - fromX, -west, table.width - east), clamp(y - fromY, -south, table.depth - north)];
  return mapped(piece, (corner) => [corner[0] + dx, corner[1] + dy]);
}

/** @type {(piece: Terrain, degrees: number, table: Table) => Terrain} Anticlockwise about its centre. */
export function turned(piece, degrees, table) {
  const [x, y] = centreOf(piece.outline);
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const spun = mapped(piece, ([east, north]) => {
    const [dx, dy] = [east - x, north - y];
    return [x + dx * cos - dy * sin, y + dx * sin + dy * cos];
  });
  return centredOn(spun, [x, y], table);
}

/** @type {(piece: Terrain, factor: number, table: Table) => Terrain} Longer and broader, but no taller. */
export function scaled(piece, factor, table) {
  const centre = centreOf(piece.outline);
  return centredOn(mapped(piece, (corner) => between(centre, corner, factor)), centre, table);
}

/** @type {(piece: Terrain, table: Table) => Terrain} Opposite through the table's centre. */
export const mirrored = (piece, table) => mapped(piece, ([x, y]) => [table.width - x, table.depth - y]);

/** @param {Terrain} piece The radius of a circle about its centre that holds it. */
export const radiusOf = ({ outline }) => Math.max(...outline.map((corner) => distance(corner, centreOf(outline))));

/** @type {(piece: Terrain, table: Table) => Terrain} In the emptiest part of a table. */
export function inTheOpen(piece, table) {
  const others = table.terrain.map((other) => ({ centre: centreOf(other.outline), radius: radiusOf(other) }));
  let best = { room: -Infinity, x: 0, y: 0 };
  for (let x = 0; x < table.width; x += SEARCH_STEP) {
    for (let y = 0; y < table.depth; y += SEARCH_STEP) {
      const gaps = others.map(({ centre, radius }) => distance([x, y], centre) - radius);
      const room = Math.min(x, y, table.width - x, table.depth - y, ...gaps);
      if (room > best.room) best = { room, x, y };
    }
  }
  return centredOn(piece, [best.x, best.y], table);
}
