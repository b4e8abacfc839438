/** What is marked on the table itself: zones and other overlays, Objectives, and where models fell. */

import { svg } from "wartable/common/dom.js";
import { capitalised } from "wartable/common/words.js";
import { caption } from "wartable/table/captions.js";
import { at, boundsOf, points } from "wartable/table/geometry.js";

/** @import { Cards, Overlay, PicturedMarker, PicturedModel, Table } from "wartable/table/types.js" */

const OBJECTIVE_RING = 3;

/** @type {(overlay: Overlay, table: Table, cards: Cards) => SVGElement} */
export function drawOverlay({ kind, outline, label = "", player }, table, cards) {
  const { west, east, south, north } = boundsOf(outline);
  const words = kind === "zone" && player !== undefined ? cards.armies[player] : capitalised(label);
  const isSouthern = south + north < table.depth;
  const isOutside = kind === "marker"; // it is too small to hold its name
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
    svg("path", { d: "M0-1L1 0 0 1-1 0z" }),
    svg("text", { "font-size": 10, transform: "scale(.1)" }, String(id + 1)),
  );

/** @type {(model: PicturedModel, cards: Cards) => SVGElement} */
export const drawFallen = ({ id, position }, cards) =>
  svg("path", {
    class: "fallen",
    "data-player": cards.units[cards.models[id].unit].player,
    transform: at(position),
    d: "M-.25-.25l.5.5m0-.5l-.5.5",
  });
