/** The pieces that players place during a mission: Grav-mines, Dropship Hulks and Sunken Bastions. */

import { svg } from "wartable/common/dom.js";
import { at, centreOf, points, shrunk } from "wartable/table/geometry.js";

/** @import { Outline, Terrain } from "wartable/table/types.js" */

const MINE_RADIUS = 0.5;

/** @type {(outline: Outline, look: string) => SVGElement} */
const shape = (outline, look) => svg("polygon", { class: look, points: points(outline) });

/** @type {(outline: Outline, ...parts: SVGElement[]) => SVGElement} */
const atTheMiddle = (outline, ...parts) => svg("g", { transform: at(centreOf(outline)) }, ...parts);

/** @type {Record<string, ((piece: Terrain) => SVGElement[]) | undefined>} */
const DRAWINGS = {
  "grav-mine": ({ outline }) => [
    svg("g", { class: "pull", "clip-path": "url(#table-top)" }, ...[1, 0.6, 0.3].map((share) => shape(shrunk(outline, share), ""))),
    shape(shrunk(outline, 0.15), "grip"),
    atTheMiddle(outline, svg("path", { class: "spikes", d: "M-.9 0h1.8M0-.9v1.8M-.64-.64l1.28 1.28m0-1.28l-1.28 1.28" }), svg("circle", { class: "mine", r: MINE_RADIUS })),
  ],
  "dropship hulk": ({ outline, dangerous }) => [
    shape(outline, dangerous ? "base dangerous" : "base"),
    svg("polygon", { fill: `url(#${dangerous ? "hazard" : "ribs"})`, points: points(outline) }),
    shape(shrunk(outline, 0.62), "hold"),
  ],
  "sunken bastion": ({ outline }) => [
    shape(outline, "base"),
    shape(shrunk(outline, 0.72), "hatch"),
    atTheMiddle(outline, svg("path", { class: "seam", d: "M-1.05 0h2.1M0-1.05v2.1" })),
  ],
};

/** @param {Terrain} piece Nothing, unless it is one of these. */
export const drawMissionPiece = (piece) => DRAWINGS[piece.kind]?.(piece);
