/** The card that tells of whatever is pointed at. */

import { html, numberAt } from "wartable/common/dom.js";
import { capitalised, inches } from "wartable/common/words.js";
import { doorFacts, isIndoors } from "wartable/table/bulkheads.js";
import { drawDamage } from "wartable/table/damage.js";
import { badgeOf } from "wartable/table/liveries.js";
import { floorsOf, heightOf, nameOf, terrainIn } from "wartable/table/terrain.js";

/** @import { Cards, Picture, PicturedMarker, PicturedModel, PicturedUnit } from "wartable/table/types.js" */
/** @import { Table, Terrain } from "wartable/table/types.js" */

/** @typedef {{ clientX: number, clientY: number, isAbove?: boolean }} Pointing With `isAbove`, nothing below it is covered. */

const OFFSET = 16; // pixels from the pointer
const MM_TO_AN_INCH = 25.4;

/** @type {(...facts: (string | false | undefined)[]) => HTMLElement} */
const row = (...facts) => html("p", {}, facts.filter(Boolean).join(" · "));

export class Details {
  element = html("div", { class: "details", role: "tooltip", hidden: "" });
  #table;
  #cards;
  /** @type {HTMLElement[]} What a page has to say of the thing pointed at, in place of the usual. */
  #note = [];

  /**
   * @param {Table} table
   * @param {Cards} cards
   */
  constructor(table, cards) {
    this.#table = table;
    this.#cards = cards;
  }

  hide() {
    this.element.hidden = true;
  }

  /**
   * Says something else until it is called again.
   * @param {HTMLElement[]} rows None, to go back to the usual.
   * @param {Pointing} [beside]
   */
  note(rows, beside) {
    const wasNoting = this.#note.length > 0;
    this.#note = rows;
    if (beside && rows.length) this.#show(rows, beside);
    else if (wasNoting) this.hide();
  }

  /**
   * @param {PointerEvent} event
   * @param {Picture} picture
   */
  point(event, picture) {
    this.#show(this.#note.length ? this.#note : this.#rowsFor(event, picture), event);
  }

  /** @type {(rows: HTMLElement[], event: Pointing) => void} */
  #show(rows, event) {
    this.element.replaceChildren(...rows);
    this.element.hidden = !rows.length;
    const beside = (/** @type {number} */ pointer, /** @type {number} */ size, /** @type {number} */ room) =>
      `${Math.max(pointer + OFFSET + size < room ? pointer + OFFSET : pointer - OFFSET - size, 0)}px`;
    this.element.style.left = beside(event.clientX, this.element.offsetWidth, innerWidth);
    this.element.style.top = beside(event.clientY, this.element.offsetHeight, event.isAbove ? 0 : innerHeight);
  }

  /** @type {(event: PointerEvent, picture: Picture) => HTMLElement[]} */
  #rowsFor(event, picture) {
    const pointedAt = picture.units.find(({ id }) => id === numberAt(event, "unit"));
    const unit = picture.units.find(({ id }) => id === pointedAt?.joined) ?? pointedAt;
    const model = unit?.models.find(({ id }) => id === numberAt(event, "model"));
    const marker = picture.markers.find(({ id }) => id === numberAt(event, "marker"));
    const piece = numberAt(event, "piece");
    if (unit) return [...this.#unit(unit), ...this.#company(unit, picture), ...(model ? this.#model(model) : [])];
    if (marker) return this.#marker(marker);
    return piece === undefined ? [] : this.#piece(terrainIn(this.#table, picture)[piece]);
  }

  /** @type {(unit: PicturedUnit, picture: Picture) => HTMLElement[]} Those that it carries, or that have joined it. */
  #company({ id }, { units }) {
    return units
      .filter(({ joined, aboard }) => joined === id || aboard === id)
      .map((other) => row(`${other.joined === id ? "With" : "Carrying"} ${this.#cards.units[other.id].name}`));
  }

  /** @param {PicturedUnit} unit */
  #unit({ id, player, models, statuses = [] }) {
    const { name, role, points } = this.#cards.units[id];
    const fielded = this.#cards.models.filter(({ unit }) => unit === id).length;
    const left = models.filter((model) => this.#cards.models[model.id].unit === id).length;
    return [
      html("h3", {}, badgeOf(this.#cards, id), name),
      row(!this.#cards.units[id].neutral && this.#cards.armies[player], role, points > 0 && `${points} points`),
      row(`Models: ${left} of ${fielded}`, ...statuses),
    ];
  }

  /** @param {PicturedModel} model */
  #model(model) {
    const { id, wounds, position: [x, y, z] } = model;
    const card = this.#cards.models[id];
    const { shape, length, width } = card.footprint;
    const sizes = (shape === "round" ? [length] : [length, width]).map((size) => Math.round(size * MM_TO_AN_INCH));
    return [
      html("h4", {}, card.name),
      row(`${card.hull_points ? "Hull Points" : "Wounds"}: ${wounds} of ${card.wounds}`, `${sizes.join(" × ")} mm ${shape}`),
      ...drawDamage(card, model),
      row(`At ${inches(x)}, ${inches(y)}`, z > 0 && `${inches(z)} up`),
    ];
  }

  /** @param {PicturedMarker} marker */
  #marker({ id, holder }) {
    const held = holder === undefined ? "Held by no one" : `Held by ${this.#cards.armies[holder]}`;
    return [html("h3", {}, `Objective ${id + 1}`), row(held)];
  }

  /** @param {Terrain} piece */
  #piece(piece) {
    const [height, floors] = [heightOf(piece), floorsOf(piece)];
    const door = doorFacts(piece);
    if (door) return [html("h3", {}, nameOf(piece)), row(...door)];
    if (piece.rules) return [html("h3", {}, nameOf(piece)), html("p", { class: "rules" }, piece.rules), row(piece.dangerous && "Dangerous")];
    const danger = isIndoors(this.#table.terrain) ? "Hazardous" : "Dangerous";
    const reach = piece.kind === "wall" && this.#table.ceiling ? "Up to the Ceiling" : `${inches(height)} high`;
    return [
      html("h3", {}, nameOf(piece)),
      row(capitalised(piece.kind), piece.dangerous && danger, piece.allegiance, piece.density),
      row(height > 0 && reach, ...floors.map((floor) => `floor at ${inches(floor)}`)),
    ];
  }
}
