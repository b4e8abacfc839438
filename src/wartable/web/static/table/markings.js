/** What is marked on the table itself: zones and other overlays, Objectives, and where models fell. */

import { svg } from "wartable/common/dom.js";
import { capitalised } from "wartable/common/words.js";
import { caption } from "wartable/table/captions.js";
import { at, boundsOf, points } from "wartable/table/geometry.js";

/** @import { Cards, Overlay, Picture, PicturedMarker, PicturedModel, Table } from "wartable/table/types.js" */

const OBJECTIVE_RING = 3;
const ROOM_FOR_A_NAME = 10;

/** @type {(overlay: Overlay, all: Overlay[], cards: Cards) => string} A zone bears its army's name, or its own if the army has several. */
function titleOf({ kind, label = "", player }, all, cards) {
  if (kind !== "zone" || player === undefined) return capitalised(label);
  return all.filter((each) => each.kind === kind && each.player === player).length > 1 ? capitalised(label) : cards.armies[player];
}

/** @type {(overlay: Overlay, table: Table, cards: Cards, all?: Overlay[]) => SVGElement} */
export function drawOverlay(overlay, table, cards, all = []) {
  const { kind, outline, player } = overlay;
  const { west, east, south, north } = boundsOf(outline);
  const fillsTheTable = outline.every(([x, y]) => x % table.width === 0 && y % table.depth === 0) && outline.length === 4;
  const words = fillsTheTable && kind === "zone" ? "" : titleOf(overlay, all, cards); // its name would lie on another's
  const isSouthern = south + north < table.depth;
  const isOutside = ["marker", "token", "objective"].includes(kind) && east - west < ROOM_FOR_A_NAME; // it is too small to hold its name
  return svg(
    "g",
    { class: "overlay", "data-kind": kind, "data-player": player },
    svg("polygon", { points: points(outline) }),
    caption([(west + east) / 2, isSouthern === isOutside ? north : south], "overlay-name", words, (isSouthern ? -1 : 1) * (isOutside ? 16 : 12)),
  );
}

/** @param {PicturedMarker} marker */
export const drawMarker = ({ id, point, holder }) =>
  svg(
    "g",
    { class: "marker", transform: at(point), "data-marker": id, "data-player": holder },
    svg("circle", { r: OBJECTIVE_RING }),
    ...drawNumber(id),
  );

/** @param {Pick<Picture, "units" | "markers">} picture The markers whose numbers models may hide, if it has several. */
export const coveredMarkers = ({ units, markers }) =>
  markers.filter(
    ({ point: [x, y] }) =>
      markers.length > 1 &&
      units.some(({ models }) => models.some(({ position }) => Math.hypot(position[0] - x, position[1] - y) < OBJECTIVE_RING)),
  );

/** @type {(marker: PicturedMarker) => [number, number]} */
export const rimOf = ({ point: [x, y] }) => [x, y + OBJECTIVE_RING + 0.75];

/** @param {PicturedMarker} marker Its number again, on its rim, to be drawn over the models that hide it. */
export const drawMarkerTag = (marker) =>
  svg(
    "g",
    { class: "marker-tag", transform: `${at(rimOf(marker))} scale(.75)`, "data-player": marker.holder },
    ...drawNumber(marker.id),
  );

/** @param {number} id */
const drawNumber = (id) => [
  svg("path", { d: "M0-1L1 0 0 1-1 0z" }),
  svg("text", { "font-size": 10, transform: "scale(.1)" }, String(id + 1)),
];

/** @type {(model: PicturedModel, cards: Cards) => SVGElement} */
export const drawFallen = ({ id, position }, cards) =>
  svg("path", {
    class: "fallen",
    "data-player": cards.units[cards.models[id].unit].player,
    transform: at(position),
    d: "M-.25-.25l.5.5m0-.5l-.5.5",
  });
