/** Bases and hulls, to scale. */

import { set, svg } from "wartable/common/dom.js";
import { Giant } from "wartable/table/giants.js";
import { at, reach } from "wartable/table/geometry.js";
import { letterOf, liveryOf } from "wartable/table/liveries.js";

/** @import { Attributes } from "wartable/common/dom.js" */
/** @import { Cards, Footprint, PicturedModel, PicturedUnit } from "wartable/table/types.js" */

const RIM = 0.1;
const GAP = 0.22; // between the parts of a rim that count Wounds
const SHIELD_GAP = 0.16;
const PARAPET = 0.4;
const MERLONS = 16;
const GLYPH = 10; // browsers space very small type badly, so it is set at this size and scaled down

/**
 * A footprint about the origin, facing east.
 * @param {Footprint} footprint
 * @param {Attributes} attributes
 * @param {number} inset
 */
export function drawFootprint({ shape, length, width }, attributes, inset = 0) {
  const [rx, ry] = [length / 2 - inset, width / 2 - inset];
  if (shape === "hull") return svg("rect", { x: -rx, y: -ry, width: 2 * rx, height: 2 * ry, ...attributes });
  return svg("ellipse", { rx, ry, ...attributes });
}

/** @type {(words: string, size: number) => SVGTextElement} */
const lettering = (words, size) => svg("text", { "font-size": GLYPH, transform: `scale(${size / GLYPH})` }, words);

/** @type {(footprint: Footprint, wounds: number) => Attributes} */
function brokenRim(footprint, wounds) {
  if (wounds === 1) return {};
  const gap = Math.min(GAP / ((2 * Math.PI * reach(footprint)) / wounds), 0.4);
  return { pathLength: wounds, "stroke-dasharray": `${1 - gap} ${gap}` };
}

/** @type {(footprint: Footprint, nth: number) => SVGElement} */
const drawShield = ({ length, width }, nth) => svg("circle", { class: "shield", r: Math.hypot(length, width) / 2 + SHIELD_GAP * nth });

/**
 * A roof, with battlements round it.
 * @param {Footprint} footprint
 */
const drawBuilding = (footprint) => [
  drawFootprint(footprint, { class: "roof" }, PARAPET),
  drawFootprint(footprint, { class: "battlements", "stroke-width": PARAPET, pathLength: 2 * MERLONS }, PARAPET / 2),
];

/** One model's drawing, which is made once and then moved about. */
class Figure {
  #card;
  #body;
  #giant;
  #shields;
  #woundsLeft = lettering("", 0.62);

  /**
   * @param {Cards} cards
   * @param {number} model
   */
  constructor(cards, model) {
    const { footprint, unit, wounds, leader, parts, shields } = (this.#card = cards.models[model]);
    const [nose, letter] = [footprint.length / 2 - RIM, letterOf(unit)];
    const { building } = cards.units[unit];
    const corner = Math.min(footprint.length, footprint.width) * 0.4;
    this.#giant = parts.length ? new Giant(this.#card) : undefined;
    const markings = this.#giant ? [this.#giant.element] : [
      drawFootprint(footprint, { class: "rim", "stroke-width": RIM, ...brokenRim(footprint, wounds) }, RIM / 2),
      ...(leader ? [drawFootprint(footprint, { class: "leader" }, RIM * 2)] : []),
      ...(building ? drawBuilding(footprint) : []),
      ...(building || footprint.shape === "round" ? [] : [svg("path", { class: "nose", d: `M${nose} 0l-.5 -.4v.8z` })]),
    ];
    this.#shields = Array.from({ length: shields }, (_, nth) => drawShield(footprint, nth));
    this.#body = svg(
      "g",
      {},
      ...this.#shields,
      drawFootprint(footprint, { class: "halo" }, -0.18),
      drawFootprint(footprint, { class: "base" }),
      ...markings,
    );
    this.element = svg(
      "g",
      { class: this.#giant ? "model giant" : "model", "data-model": model, ...liveryOf(cards, unit) },
      this.#body,
      lettering(letter, Math.min(corner * (letter.length > 1 ? 1.15 : 1.6), 1.5)),
      svg("path", { class: "level", transform: at([-corner, corner]), d: "M0-.36l.36.6h-.72z" }),
      svg("g", { class: "wounds", transform: at([corner, corner]) }, svg("circle", { r: 0.4 }), this.#woundsLeft),
    );
  }

  /** @param {number} [player] Whose colours it wears, since a building may change hands. */
  serve(player) {
    const { dataset } = this.element;
    if (player !== undefined && !["none", String(player)].includes(dataset.player ?? "")) dataset.player = String(player);
  }

  /** @param {PicturedModel} model */
  stand({ position, wounds, parts = [], shields = 0 }) {
    this.#giant?.show(parts);
    this.#shields.forEach((ring, nth) => ring.classList.toggle("down", nth >= shields));
    set(this.element, { transform: at(position) });
    set(this.#body, { transform: this.#card.footprint.shape === "round" ? undefined : `rotate(${-position[3]})` });
    this.element.classList.toggle("upstairs", position[2] > 0);
    this.element.classList.toggle("hurt", !this.#giant && wounds !== this.#card.wounds);
    if (this.#woundsLeft.textContent !== String(wounds)) this.#woundsLeft.textContent = String(wounds);
  }
}

export class Models {
  element = svg("g");
  #figures;

  /** @param {Cards} cards */
  constructor(cards) {
    this.#figures = cards.models.map((_, model) => new Figure(cards, model));
  }

  /** @type {(mark: string, models: number[]) => void} */
  mark(mark, models) {
    this.#figures.forEach(({ element }, model) => element.classList.toggle(mark, models.includes(model)));
  }

  /** @param {(Pick<PicturedUnit, "models"> & { player?: number })[]} units Their models are drawn lowest first, and no others. */
  draw(units) {
    for (const { models, player } of units) for (const { id } of models) this.#figures[id].serve(player);
    const models = units.flatMap((unit) => unit.models).sort((a, b) => a.position[2] - b.position[2]);
    for (const model of models) this.#figures[model.id].stand(model);
    const elements = models.map(({ id }) => this.#figures[id].element);
    const drawn = this.element.children;
    if (drawn.length !== elements.length || elements.some((element, index) => element !== drawn[index])) {
      this.element.replaceChildren(...elements);
    }
  }
}
