/** The patterns by which the ground and each kind of terrain are known, whatever their colours look like. */

import { svg } from "wartable/common/dom.js";

/** @type {(id: string, size: number, turn: number, ...parts: SVGElement[]) => SVGElement} */
const pattern = (id, size, turn, ...parts) =>
  svg(
    "pattern",
    { id, width: size, height: size, patternUnits: "userSpaceOnUse", patternTransform: `rotate(${turn})` },
    ...parts,
  );

/** @type {(d: string, stroke: string, width: number) => SVGElement} */
const strokes = (d, stroke, width) =>
  svg("path", { d, stroke, "stroke-width": width, "stroke-linecap": "round", fill: "none" });

/** @type {(cx: number, cy: number, r: number) => SVGElement} */
const tree = (cx, cy, r) =>
  svg(
    "g",
    {},
    svg("circle", { cx: cx + r / 6, cy: cy + r / 6, r, fill: "#1d3320" }),
    svg("circle", { cx, cy, r, fill: "#3d6b3d" }),
    svg("circle", { cx: cx - r / 4, cy: cy - r / 4, r: r / 2, fill: "#4c7d47" }),
  );

export function drawTextures() {
  const stones = "M.2 .3l.5-.1.2.4-.5.2zM1.3 1.1l.6.2-.3.5zM.4 1.4l.3-.1.1.3-.3.1zM1.4 .3l.3.1-.2.3z";
  const rivets = [0, 2].map((corner) => `M${corner + 0.25} ${corner + 0.25}h0m1.5 0h0m0 1.5h0m-1.5 0h0`).join("");
  const vent = "M2.5 .55h1m0 .3h-1m0 .3h1m0 .3h-1";
  return svg(
    "defs",
    {},
    pattern("grit", 5, 23, strokes("M1 1h0M3.2 .6h0M2.1 2.7h0M4.3 3.3h0M.6 4.1h0M3 4.5h0", "#ffffff12", 0.16)),
    pattern("trees", 4, 17, tree(1, 1, 0.8), tree(2.9, 1.5, 0.7), tree(1.3, 3, 0.65), tree(3.1, 3.25, 0.55)),
    pattern("stones", 2, 31, svg("path", { d: stones, fill: "#8d8678" })),
    pattern("stumps", 3, 17, strokes("M.5 .6l.7 .3M.8 .4v.7M2.2 1.2l.3 .8M2 1.8l.7-.3M.7 2.5l.8-.3", "#1a1410", 0.16), strokes("M1.9 .3h0M.4 1.6h0M2.3 2.7h0", "#d9772e", 0.2)),
    pattern("girders", 1.1, 0, strokes("M.25 .25l.6 .6M.85 .25l-.6 .6", "#c3c7cf", 0.13)),
    pattern("wire", 0.6, 0, strokes("M0 .3a.3 .22 0 1 0 .6 0a.3 .22 0 1 0-.6 0M.3 .1v.4", "#c9c2b0", 0.04)),
    pattern("flagstones", 1.5, 45, strokes("M0 0H1.5M0 0V1.5", "#00000030", 0.1)),
    pattern("ribs", 0.9, 0, strokes("M.45 0V.9", "#1b2026", 0.2)),
    pattern("planks", 0.5, 0, strokes("M0 .25H.5", "#00000038", 0.06)),
    pattern("ripples", 1.6, 0, strokes("M.2 .5q.2-.3.4 0t.4 0M.8 1.3q.2-.3.4 0t.3 0", "#8fb0ab", 0.07)),
    pattern("hatching", 0.6, 45, strokes("M.3 0V.6", "#00000055", 0.14)),
    pattern("deck", 4, 0, strokes("M0 0H4M0 2H4M0 4H4M0 0V4M2 0V4M4 0V4", "#00000048", 0.07), strokes(rivets, "#ffffff1c", 0.1), strokes(vent, "#00000038", 0.1)),
    pattern("grating", 0.4, 45, strokes("M0 .2H.4M.2 0V.4", "#9aa3ab", 0.06)),
    pattern("chevrons", 0.56, 45, strokes("M.28 0V.56", "#15171a", 0.6), strokes("M.28 0V.56", "#d9a821", 0.28)),
    pattern("hazard", 1.2, -45, strokes("M.6 0V1.2", "#e5484d55", 0.35)),
  );
}
