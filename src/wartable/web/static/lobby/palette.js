/** The pieces that can be added to a table: by a click, in its emptiest part, or by dragging. */

import { html, svg } from "wartable/common/dom.js";
import { centredOn, inTheOpen } from "wartable/lobby/pieces.js";
import { boundsOf } from "wartable/table/geometry.js";
import { drawTerrain, nameOf } from "wartable/table/terrain.js";

/** @import { Board } from "wartable/lobby/board.js" */
/** @import { Layout } from "wartable/lobby/layout.js" */
/** @import { Terrain } from "wartable/table/types.js" */

const MARGIN = 0.8;

/** @type {(specimen: Terrain, layout: Layout, board: Board) => HTMLElement} */
export function paletteButton(specimen, layout, board) {
  const name = `${specimen.allegiance ?? ""} ${nameOf(specimen)}`.trim();
  const button = html("button", { type: "button", "aria-label": name }, thumbnail(specimen), name);
  let dragged = false;
  button.addEventListener("pointerdown", (pressed) => {
    dragged = false;
    board.follow(pressed, (point, { clientX, clientY }) => {
      const piece = centredOn(specimen, point, layout.table);
      if (dragged) return layout.alter(piece);
      dragged = Boolean(document.elementFromPoint(clientX, clientY)?.closest("#tabletop"));
      if (dragged) layout.add(piece);
    });
  });
  button.addEventListener("click", () => {
    if (!dragged) layout.add(inTheOpen(specimen, layout.table));
    dragged = false;
    layout.settle();
  });
  return button;
}

/** @param {Terrain} piece */
function thumbnail(piece) {
  const { west, east, south, north } = boundsOf(piece.outline);
  const viewBox = [west - MARGIN, -north - MARGIN, east - west + 2 * MARGIN, north - south + 2 * MARGIN].join(" ");
  return html("span", { class: "tabletop" }, svg("svg", { viewBox, style: "--pixel: 0.1" }, drawTerrain([piece])));
}
