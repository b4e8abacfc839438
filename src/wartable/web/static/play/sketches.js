/** Measuring and marking that several tools share. */

import { svg } from "wartable/common/dom.js";
import { inches } from "wartable/common/words.js";
import { caption } from "wartable/table/captions.js";
import { at, between, contains, distance, edgeTowards, points, reach } from "wartable/table/geometry.js";
import { drawFootprint } from "wartable/table/models.js";

/** @import { Cards, PicturedModel, Point, Position, Terrain } from "wartable/table/types.js" */

const ROUNDNESS = 90; // corners to a ring
const REFINEMENTS = 8;
/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @type {(point: Point, key: string, fine: boolean) => Point | undefined} None if the key is not an arrow. */
export function nudged([x, y], key, fine) {
  const [step, by] = [ARROWS[key], fine ? 0.2 : 1];
  return step && [x + step[0] * by, y + step[1] * by];
}

/** @type {(terrain: Terrain[], point: Point, highest: number) => number} The top floor over a point, up to a height. */
export function levelAt(terrain, point, highest) {
  const floors = terrain.flatMap((piece) => piece.floors ?? []);
  return Math.max(0, ...floors.filter(({ outline, height }) => height <= highest && contains(outline, point)).map(({ height }) => height));
}

/** @type {(cards: Cards, some: PicturedModel[], others: PicturedModel[]) => [Position, Position] | undefined} */
export function nearestEdges(cards, some, others) {
  const edge = (/** @type {PicturedModel} */ { id, position }, /** @type {Position} */ to) =>
    /** @type {Position} */ ([...edgeTowards(cards.models[id].footprint, position, to), position[2], 0]);
  const pairs = some.flatMap((one) =>
    others.map((other) => {
      let [from, to] = [one.position, other.position];
      for (let round = 0; round < REFINEMENTS; round++) from = edge(one, (to = edge(other, from)));
      return /** @type {[Position, Position]} */ ([from, to]);
    }),
  );
  return pairs.sort((a, b) => distance(...a) - distance(...b))[0];
}

/** @type {(from: Position, to: Position, kind: string) => SVGElement} A line with its length across the table. */
export function drawTape(from, to, kind) {
  const rise = Math.abs(to[2] - from[2]);
  const words = inches(distance(from, to)) + (rise ? ` across, ${inches(rise)} up` : "");
  const line = svg("polyline", { points: points([from, to]) });
  return svg("g", { class: `tape ${kind}` }, line, caption(between(from, to, 0.5), "said", words, -10));
}

/** @type {(cards: Cards, models: PicturedModel[], far: number) => SVGElement} All the ground within a distance of any. */
export function drawBerth(cards, models, far) {
  const around = (/** @type {PicturedModel} */ { id, position }) =>
    drawFootprint(cards.models[id].footprint, { transform: `${at(position)} rotate(${-position[3]})` });
  return svg("g", { class: "berth", "stroke-width": 2 * far }, ...models.map(around));
}

/** @type {(cards: Cards, models: PicturedModel[], far: number, costly: boolean) => SVGElement} Over open ground. */
export function drawReach(cards, models, far, costly) {
  const outline = Array.from({ length: models.length && ROUNDNESS }, (_, corner) => {
    const [east, north] = [Math.cos, Math.sin].map((part) => part((2 * Math.PI * corner) / ROUNDNESS));
    const tips = models.map(({ id, position: [x, y] }) => {
      const out = far + reach(cards.models[id].footprint);
      return /** @type {Point} */ ([x + east * out, y + north * out]);
    });
    return tips.reduce((a, b) => (a[0] * east + a[1] * north >= b[0] * east + b[1] * north ? a : b));
  });
  return svg("polygon", { class: costly ? "reach costly" : "reach", points: points(outline) });
}
