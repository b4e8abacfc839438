/** Terrain from above. A solid's shadow grows with its height. */

import { svg } from "wartable/common/dom.js";
import { capitalised, inches } from "wartable/common/words.js";
import { drawFitting, isFitting, isIndoors } from "wartable/table/bulkheads.js";
import { caption } from "wartable/table/captions.js";
import { boundsOf, centreOf, points, shrunk } from "wartable/table/geometry.js";
import { drawMissionPiece } from "wartable/table/mission-pieces.js";

/** @import { Outline, Picture, Table, Terrain } from "wartable/table/types.js" */

const LOW = 1.25; // a solid no taller than this is drawn dull
const SHADOW = 0.11; // inches of shadow to an inch of height

/** @type {Record<string, string | undefined>} */
const TEXTURES = {
  woods: "trees",
  rubble: "stones",
  debris: "stones",
  ruins: "flagstones",
  rough: "ripples",
  battlescape: "stumps",
  "tank traps": "girders",
  tanglewire: "wire",
};

/** @type {(outline: Outline, kind: string) => SVGElement} */
const shape = (outline, kind) => svg("polygon", { class: kind, points: points(outline) });

/** @type {(outline: Outline, texture: string) => SVGElement} */
const textured = (outline, texture) => svg("polygon", { fill: `url(#${texture})`, points: points(outline) });

/** @param {Terrain} piece */
export const nameOf = (piece) => piece.name || capitalised(piece.kind);

/** @param {Terrain} piece */
export const heightOf = (piece) => Math.max(0, ...(piece.solids ?? []).map(({ top }) => top));

/** @param {Terrain} piece The heights of its floors, lowest first. */
export const floorsOf = (piece) => [...new Set(piece.floors?.map(({ height }) => height))].sort((a, b) => a - b);

/** @type {(table: Table, picture: Picture) => Terrain[]} Every piece as it stands at a moment, by its index. */
export function terrainIn(table, picture) {
  const altered = new Map(picture.altered_terrain);
  return [...table.terrain.map((piece, index) => altered.get(index) ?? piece), ...(picture.terrain ?? [])];
}

/**
 * @param {Terrain[]} terrain
 * @param {number} first The index of the first piece among all those on the table.
 */
export function drawTerrain(terrain, first = 0) {
  const blocks = terrain.filter((piece) => isFitting(piece) && piece.kind !== "door").flatMap(({ solids }) => solids ?? []);
  const shadows = svg("g", { class: "deck-shadows" }, ...blocks.map(({ outline, top }) => shadowOf(outline, top)));
  const named = isIndoors(terrain) ? terrain.filter(({ floors }) => floors?.length) : terrain; // the rest would crowd it
  return svg("g", {}, shadows, ...terrain.map((piece, nth) => drawPiece(piece, first + nth)), ...named.flatMap(captionsOf));
}

/** @type {(piece: Terrain, index: number) => SVGElement} */
function drawPiece(piece, index) {
  const { kind, outline, solids = [], floors = [] } = piece;
  const attributes = { class: "piece", "data-kind": kind, "data-piece": index };
  if (isFitting(piece)) return svg("g", attributes, ...drawFitting(piece));
  const drawing = drawMissionPiece(piece);
  if (drawing) return svg("g", attributes, ...drawing);
  const texture = piece.dangerous && kind === "rough" ? undefined : TEXTURES[kind];
  const raised = [
    ...floors.map((floor) => ({ outline: floor.outline, top: floor.height, look: kind === "hill" ? "slope" : "floor" })),
    ...(kind === "hill" ? [] : solids).map((solid) => ({ ...solid, look: solid.top > LOW ? "solid" : "solid low" })),
  ];
  if (kind === "hill") raised.sort((a, b) => a.top - b.top);
  return svg(
    "g",
    attributes,
    shape(outline, piece.dangerous ? "base dangerous" : "base"),
    ...(texture ? [textured(outline, texture)] : []),
    ...(piece.dangerous ? [textured(outline, "hazard")] : []),
    ...(piece.building ? [shape(outline, "plot")] : []),
    ...(kind === "road" ? centreLine(outline) : []),
    ...(kind === "crater" ? [shape(shrunk(outline, 0.76), "bowl"), shape(shrunk(outline, 0.42), "bowl")] : []),
    svg("g", { class: "shadows" }, ...raised.map((part) => shadowOf(part.outline, part.top))),
    ...raised.flatMap((part) => [
      shape(part.outline, part.look),
      ...(part.look === "floor" ? [textured(part.outline, "planks")] : []),
      ...(part.look === "slope" ? [shape(shrunk(part.outline, 0.88), "summit")] : []),
    ]),
    ...(kind === "impassable" || kind === "debris" ? [textured(outline, "hatching")] : []),
  );
}

/** @param {Outline} outline The markings of a road that has four corners, between the middles of its ends. */
function centreLine(outline) {
  if (outline.length !== 4) return [];
  const [a, b, c, d] = outline.map((corner, nth) => centreOf([corner, outline[(nth + 1) % 4]]));
  const isLonger = Math.hypot(a[0] - c[0], a[1] - c[1]) > Math.hypot(b[0] - d[0], b[1] - d[1]);
  return [svg("polyline", { class: "centre-line", points: points(isLonger ? [a, c] : [b, d]) })];
}

/** @type {(outline: Outline, height: number) => SVGElement} What a prism's sides sweep, to the south-east. */
function shadowOf(outline, height) {
  const cast = height * SHADOW;
  const sides = outline.map(([x, y], corner) => {
    const [nextX, nextY] = outline[(corner + 1) % outline.length];
    return shape([[x, y], [nextX, nextY], [nextX + cast, nextY - cast], [x + cast, y - cast]], "");
  });
  return svg("g", {}, ...sides);
}

/** @param {Terrain} piece */
function captionsOf(piece) {
  if (piece.kind === "road") return [];
  const [x, y] = centreOf(piece.outline);
  const height = heightOf(piece);
  const brief = piece.kind === "debris" ? capitalised(piece.kind) : nameOf(piece); // wrecks lie thick, and have long names
  const name = height && piece.kind !== "hill" ? `${brief} ${inches(height)}` : brief;
  const floors = floorsOf(piece);
  const foot = piece.kind === "grav-mine" ? y - 1 : boundsOf(piece.outline).south;
  return [
    caption([x, piece.building ? y : foot], "terrain-name", name, 10),
    ...(piece.floors ?? [])
      .slice(-1)
      .map(({ outline }) => caption(centreOf(outline), "floor-height", `▲ ${floors.map(inches).join(", ")}`)),
  ];
}
