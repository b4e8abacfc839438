/** What an action looks like: trails, shots, blasts and casualties. The style sheet times them by `--progress`. */

import { svg } from "wartable/common/dom.js";
import { inches } from "wartable/common/words.js";
import { caption } from "wartable/table/captions.js";
import { at, bearing, between, distance, nearestFirst, points } from "wartable/table/geometry.js";
import { drawFootprint } from "wartable/table/models.js";

/** @import { Spot } from "wartable/table/geometry.js" */
/** @import { Action, Cards, Drawn, Position } from "wartable/table/types.js" */

/**
 * @template {Drawn["event"]} Kind
 * @typedef {Extract<Drawn, { event: Kind }>} Of
 */

const MODELS_SHOT_AT = 4; // a volley fans out over this many of the nearest
const CLEAR_OF_A_BASE = 0.7; // an arrow stops this far from a model's centre

/** @type {(spots: Spot[], kind: string) => SVGElement} */
const line = (spots, kind) => svg("polyline", { class: kind, points: points(spots) });

/** @type {(from: Spot, to: Spot, kind: string) => SVGElement} */
const arrow = (from, to, kind) =>
  svg(
    "g",
    { class: `arrow ${kind}` },
    line([from, to], "shaft"),
    svg("path", { transform: `${at(to)} rotate(${-bearing(from, to)})`, d: "M0 0l-.8-.35v.7z" }),
  );

export class Effects {
  /** What lies under the models. */
  below = svg("g", { class: "effects" });
  above = svg("g", { class: "effects" });
  /** @type {Position[]} Where models are marked as covered, hurt or slain. */
  marked = [];
  #cards;
  #markers;
  /** @type {Map<number, Position>} Where each model is, as the events go by. */
  #positions;

  /**
   * @param {Cards} cards
   * @param {Action} action
   */
  constructor(cards, { before, events }) {
    this.#cards = cards;
    this.#markers = before.markers;
    this.#positions = new Map(before.units.flatMap(({ models }) => models.map(({ id, position }) => [id, position])));
    cards.models.forEach(({ unit }, model) => {
      const { place } = cards.units[unit]; // terrain that can be attacked is in no Picture
      if (place) this.#positions.set(model, place);
    });
    for (const event of events) this.#draw(event);
  }

  /** @param {Drawn} event */
  #draw(event) {
    switch (event.event) {
      case "Moved":
        return this.#trails(event);
      case "Declared":
        return event.targets.forEach((target, nth) => this.#aim(event.unit, target, nth ? "" : inches(event.inches)));
      case "Reacted":
        return this.#aim(event.unit, event.against, event.rule ?? "");
      case "WeaponUsed":
        return this.#attacks(event);
      case "AreaCovered":
        return this.#area(event);
      case "Wounded":
        return this.#over(event.model, "struck");
      case "ShieldsChanged":
        return this.#over(event.model, "flared");
      case "Slain":
        return this.#over(event.model, "casualty", svg("path", { d: "M-.4-.4l.8.8m0-.8l-.8.8" }));
      case "Scored":
        return this.#score(event);
    }
  }

  /** @param {Of<"Moved">} event */
  #trails({ unit, steps }) {
    const trails = steps.flatMap(([model, path]) => [line(path, "trail"), this.#ghost(model, path[0], "start")]);
    this.below.append(this.#inColoursOf(unit, trails));
    for (const [model, path] of steps) this.#positions.set(model, path[path.length - 1]);
  }

  /** @type {(unit: number, target: number, words: string) => void} */
  #aim(unit, target, words) {
    const targets = this.#standing(target);
    const pairs = this.#standing(unit).flatMap((from) => targets.map((to) => [from, to]));
    if (!pairs.length) return;
    const [from, to] = pairs.reduce((a, b) => (distance(a[0], a[1]) <= distance(b[0], b[1]) ? a : b));
    const clear = Math.min(CLEAR_OF_A_BASE / distance(from, to), 0.25);
    const aim = arrow(between(from, to, clear), between(to, from, clear), "aim");
    this.above.append(this.#inColoursOf(unit, [aim, caption(between(from, to, 0.5), "said", words)]));
  }

  /** @param {Of<"WeaponUsed">} event */
  #attacks({ unit, target, models, melee }) {
    const targets = this.#standing(target);
    const strokes = models.flatMap((model, nth) => {
      const from = this.#positions.get(model);
      if (!from || !targets.length) return [];
      const to = nearestFirst(targets, from)[melee ? 0 : nth % Math.min(targets.length, MODELS_SHOT_AT)];
      if (melee) return [arrow(between(from, to, 0.25), between(from, to, 0.8), "blow")];
      return [svg("polyline", { class: "shot", pathLength: 1, points: points([from, to]) })];
    });
    (melee ? this.above : this.below).append(this.#inColoursOf(unit, strokes));
  }

  /** @param {Of<"AreaCovered">} event */
  #area({ models, centre, diameter = 0, aimed_at: aim, outline = [] }) {
    if (!centre) {
      this.above.append(svg("polygon", { class: "area", points: points(outline) }));
    } else {
      if (aim && distance(aim, centre) > 0) {
        const aimed = svg("circle", { class: "aimed", transform: at(aim), r: diameter / 2 });
        this.above.append(aimed, arrow(aim, centre, "scatter"));
      }
      this.above.append(svg("circle", { class: "area", transform: at(centre), r: diameter / 2 }));
    }
    for (const model of models) this.#over(model, "covered");
  }

  /** @param {Of<"Scored">} event */
  #score({ player, markers = [] }) {
    const scoring = this.#markers.filter(({ id }) => markers.includes(id));
    const pulses = scoring.map(({ point }) => svg("circle", { class: "scored", transform: at(point), r: 1.6 }));
    this.above.append(svg("g", { "data-player": player }, ...pulses));
  }

  /** @type {(model: number, kind: string, ...parts: SVGElement[]) => void} Marks a model where it stands. */
  #over(model, kind, ...parts) {
    const position = this.#positions.get(model);
    if (!position) return;
    this.above.append(this.#ghost(model, position, kind, ...parts));
    this.marked.push(position);
  }

  /** @type {(model: number, position: Position, kind: string, ...parts: SVGElement[]) => SVGElement} */
  #ghost(model, position, kind, ...parts) {
    const outline = drawFootprint(this.#cards.models[model].footprint, { transform: `rotate(${-position[3]})` });
    return svg("g", { class: kind, transform: at(position) }, outline, ...parts);
  }

  /** @type {(unit: number, parts: SVGElement[]) => SVGElement} */
  #inColoursOf(unit, parts) {
    return svg("g", { "data-player": this.#cards.units[unit].player }, ...parts);
  }

  /** @param {number} unit */
  #standing(unit) {
    return [...this.#positions].filter(([model]) => this.#cards.models[model].unit === unit).map(([, spot]) => spot);
  }
}
