/** The walls, doors and fittings of a Zone Mortalis. A door's state shows in its shape as well as its colour. */

import { svg } from "wartable/common/dom.js";
import { capitalised, inches } from "wartable/common/words.js";
import { at, bearing, centreOf, distance, points, shrunk } from "wartable/table/geometry.js";

/** @import { Outline, Terrain } from "wartable/table/types.js" */

/** @typedef {ReturnType<typeof frameOf>} Frame */

const WIDEST_STANDARD_DOOR = 2.005;
const PANEL = 2; // inches of wall
const COLUMNS_APART = 6;
const THRESHOLD = 1.7;

/** @param {Terrain[]} terrain */
export const isIndoors = (terrain) => terrain.some(({ kind }) => kind === "wall");

/** @param {Outline} outline A rectangle's centre, the bearing of its longer sides, and its size. */
export function frameOf(outline) {
  const [a, b, c] = outline;
  const [length, breadth] = [distance(a, b), distance(b, c)].sort((one, other) => other - one);
  return { centre: centreOf(outline), degrees: distance(a, b) === length ? bearing(a, b) : bearing(b, c), length, breadth };
}

/** @param {Terrain} door */
export const isWide = ({ outline }) => frameOf(outline).length > WIDEST_STANDARD_DOOR;

/** @param {Terrain} door */
function stateOf({ kind, solids, control }) {
  if (kind === "doorway") return "destroyed";
  return solids?.length ? (control === "locked" ? "locked" : "closed") : "open";
}

/** @type {(piece: Terrain) => string[] | undefined} What there is to know of a door, if it is one. */
export function doorFacts(piece) {
  if (piece.kind === "doorway") return ["Nothing is left to block the way"];
  if (piece.kind !== "door") return undefined;
  const { length } = frameOf(piece.outline);
  const control = piece.control === "locked" ? "Locked" : piece.control ? `Controlled by the ${capitalised(piece.control)}` : "Accessible";
  return [piece.solids?.length ? "Closed" : "Open", control, `${isWide(piece) ? "Wide" : "Standard"}, ${inches(length)}`];
}

/** @type {(kind: string, x: number, length: number, breadth: number) => SVGElement} Centred on a frame's axis. */
const slab = (kind, x, length, breadth) => svg("rect", { class: kind, x: x - length / 2, y: -breadth / 2, width: length, height: breadth });

/** @type {(kind: string, d: string) => SVGElement} */
const path = (kind, d) => svg("path", { class: kind, d });

/** @type {(kind: string, outline: Outline) => SVGElement} */
const shape = (kind, outline) => svg("polygon", { class: kind, points: points(outline) });

/** @type {(piece: Terrain, draw: (frame: Frame) => SVGElement[]) => SVGElement} What is drawn has its length along x. */
function framed({ outline }, draw) {
  const frame = frameOf(outline);
  return svg("g", { transform: `${at(frame.centre)} rotate(${-frame.degrees})` }, ...draw(frame));
}

/** @type {(length: number, step: number) => number[]} The middles of equal parts of a length, each about a step long. */
function spaced(length, step) {
  const parts = Math.max(1, Math.round(length / step));
  return Array.from({ length: parts }, (_, nth) => ((nth + 0.5) / parts - 0.5) * length);
}

/** @param {Frame} frame Columns stand where the walls of tiles can meet, and panels run between them. */
function panels({ centre, degrees, length, breadth }) {
  const middles = spaced(length, PANEL);
  const each = length / middles.length;
  return middles.flatMap((x) => {
    const place = [Math.cos, Math.sin].map((part, axis) => centre[axis] + x * part((degrees * Math.PI) / 180));
    if (place.every((inch) => Math.round(inch) % COLUMNS_APART === COLUMNS_APART / 2)) {
      return [slab("column", x, each, breadth), slab("cap", x, each * 0.62, breadth * 0.62), path("brace", `M${x - 0.4} -.4l.8 .8m0-.8l-.8 .8`)];
    }
    return [slab("panel-top", x, each * 0.88, breadth * 0.56), path("conduit", `M${x - each / 2} -.2h${each}m0 .4h${-each}`)];
  });
}

/** @param {Terrain} door */
function drawDoor(door) {
  const state = stateOf(door);
  const leaves = (/** @type {Frame} */ { length }) => {
    const half = length / 2;
    const sill = slab("threshold", 0, length, THRESHOLD);
    if (state === "destroyed") {
      const shard = (/** @type {number} */ side) => path("shard", `M${side * half} -.4l${-side * 0.55} -.2 ${side * 0.3} .45 ${-side * 0.35} .4 ${side * 0.6} .15z`);
      return [sill, svg("ellipse", { class: "scorch", rx: half, ry: THRESHOLD * 0.6 }), shard(1), shard(-1)];
    }
    if (state === "open") return [sill, slab("track", 0, length, 0.9), ...[-1, 1].map((side) => slab("leaf", side * (half - 0.15), 0.3, 0.9))];
    return [sill, slab("leaf", 0, length, 0.9), path("seam", "M0 -.45v.25h.2v.4h-.2v.25")];
  };
  const padlock = [svg("circle", { r: 0.56 }), path("padlock", "M-.26 -.06h.52v.4h-.52zM-.15 -.06v-.14a.15 .15 0 0 1 .3 0v.14")];
  const plate = [slab("plate", 0, 2, 0.9), svg("text", { transform: "scale(0.042)" }, door.control?.slice(0, 3).toUpperCase() ?? "")]; // a disc would pass for a model
  return [
    svg("g", { class: "door", "data-state": state }, framed(door, leaves)),
    ...(door.control ? [svg("g", { class: "control", transform: at(centreOf(door.outline)) }, ...(door.control === "locked" ? padlock : plate))] : []),
  ];
}

/** @param {Terrain} piece A box has ribs, and anything rounder has a lid. */
function drawMachine(piece) {
  const { outline } = piece;
  const ribs = (/** @type {Frame} */ { length, breadth }) => spaced(length, 0.5).map((x) => slab("rib", x, 0.16, breadth * 0.72));
  const lid = () => [shape("lid", shrunk(outline, 0.68)), shape("rib", shrunk(outline, 0.22))];
  return [shape("casing", outline), ...(outline.length === 4 ? [framed(piece, ribs)] : lid())];
}

/** @param {Frame} frame */
const rungs = ({ length, breadth }) => [slab("rails", 0, length, breadth), ...spaced(length, 0.25).map((x) => slab("rung", x, 0.08, breadth))];

/** @type {Record<string, ((piece: Terrain) => SVGElement[]) | undefined>} */
const DRAWINGS = {
  wall: (wall) => [shape("bulkhead", wall.outline), ...(wall.outline.length === 4 ? [framed(wall, panels)] : [])],
  door: drawDoor,
  doorway: drawDoor,
  ladder: (ladder) => [framed(ladder, rungs)],
  machinery: (piece) => [
    ...(piece.solids ?? []).flatMap(({ outline }) => drawMachine({ ...piece, outline })),
    ...(piece.floors ?? (piece.solids?.length ? [] : [piece])).map(({ outline }) => shape("gantry", outline)),
  ],
  "promethium tank": drawMachine,
};

/** @param {Terrain} piece */
export const isFitting = ({ kind }) => kind in DRAWINGS;

/** @param {Terrain} piece */
export const drawFitting = (piece) => DRAWINGS[piece.kind]?.(piece) ?? [];
