/** The pieces and tiles that can be added to a table: by a click, in its emptiest part, or by dragging. */

import { html, svg } from "wartable/common/dom.js";
import { capitalised } from "wartable/common/words.js";
import { inTheOpen } from "wartable/lobby/pieces.js";
import { bareSector, edgesOf, sectorAt, withTile } from "wartable/lobby/sectors.js";
import { putAt } from "wartable/lobby/snapping.js";
import { boundsOf, centreOf } from "wartable/table/geometry.js";
import { drawTerrain, nameOf } from "wartable/table/terrain.js";

/** @import { Board } from "wartable/lobby/board.js" */
/** @import { Layout } from "wartable/lobby/layout.js" */
/** @import { Outline, Point, Table, Terrain } from "wartable/table/types.js" */

const MARGIN = 0.8;

/** @type {(specimen: Terrain, layout: Layout, board: Board) => HTMLElement} */
export function paletteButton(specimen, layout, board) {
  const name = `${specimen.allegiance ?? ""} ${nameOf(specimen)}`.trim();
  return placingButton(name, thumbnail([specimen], specimen.outline), layout, board, (table, point) => {
    const piece = putAt(specimen, point ?? centreOf(inTheOpen(specimen, table).outline), table);
    layout.rearrange({ ...table, terrain: [...table.terrain, piece] }, table.terrain.length);
  });
}

/** @type {(name: string, walls: Terrain[], layout: Layout, board: Board) => HTMLElement} */
export const tileButton = (name, walls, layout, board) =>
  placingButton(`${capitalised(name)} tile`, thumbnail(walls, edgesOf([0, 0])), layout, board, (table, point) =>
    layout.rearrange(withTile(table, point ? sectorAt(point, table) : bareSector(table), walls), walls.length ? 0 : undefined),
  );

/**
 * @param {string} name
 * @param {HTMLElement} picture
 * @param {Layout} layout
 * @param {Board} board
 * @param {(table: Table, point?: Point) => void} place Given the table as it was before the drag. A click has no point.
 */
function placingButton(name, picture, layout, board, place) {
  const button = html("button", { type: "button", "aria-label": name }, picture, name.replace(/ tile$/, ""));
  let dragged = false;
  button.addEventListener("pointerdown", (pressed) => {
    const { table } = layout;
    dragged = false;
    board.follow(pressed, (point, { clientX, clientY }) => {
      dragged ||= Boolean(document.elementFromPoint(clientX, clientY)?.closest("#tabletop"));
      if (dragged) place(table, point);
    });
  });
  button.addEventListener("click", () => {
    if (!dragged) place(layout.table);
    dragged = false;
    layout.settle();
  });
  return button;
}

/** @type {(pieces: Terrain[], frame: Outline) => HTMLElement} */
function thumbnail(pieces, frame) {
  const { west, east, south, north } = boundsOf(frame);
  const viewBox = [west - MARGIN, -north - MARGIN, east - west + 2 * MARGIN, north - south + 2 * MARGIN].join(" ");
  return html("span", { class: "tabletop" }, svg("svg", { viewBox, style: "--pixel: 0.1" }, drawTerrain(pieces)));
}
