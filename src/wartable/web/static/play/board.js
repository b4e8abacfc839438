/** The table as something to handle. It turns pointer events into clicks, hovers and drags for the tool in hand. */

import { numberAt } from "wartable/common/dom.js";
import { distance, edgeTowards } from "wartable/table/geometry.js";
import { Tabletop } from "wartable/table/tabletop.js";
import { terrainIn } from "wartable/table/terrain.js";

/** @import { Drag, Pointer, Tool } from "wartable/play/types.js" */
/** @import { Cards, Picture, PicturedModel, Table } from "wartable/table/types.js" */

/** Pixels by which a pointer may miss a base, or wander in a click. */
const SLACK = { mouse: 5, touch: 14 };

export class Board {
  /** @type {Tool | undefined} What the open question makes of gestures. */
  tool;
  /** @type {Tool | undefined} One that comes before it, such as the ruler. */
  instrument;
  /** @type {(pointer: Pointer) => void} For a click that no tool has a use for. */
  onIdleClick = () => {};
  /** @type {(unit: number) => void} For the second button, or a long press. */
  onInspect = () => {};
  /** @type {{ id: number, from: Pointer, drag?: Drag, hasMoved: boolean } | undefined} */
  #press;
  #host;
  #cards;

  /**
   * @param {HTMLElement} host
   * @param {Table} table
   * @param {Cards} cards
   * @param {Picture} picture
   */
  constructor(host, table, cards, picture) {
    this.#host = host;
    this.#cards = cards;
    this.table = table;
    /** The present, which the table may not show yet. */
    this.picture = picture;
    this.tabletop = new Tabletop(host, table, cards);
    host.addEventListener("pointerdown", (event) => this.#down(event), { capture: true });
    host.addEventListener("pointerleave", () => this.#inHand?.hover?.(undefined));
    host.addEventListener("contextmenu", (event) => this.#inspect(event));
    addEventListener("pointermove", (event) => this.#move(event), { capture: true });
    addEventListener("pointerup", (event) => this.#up(event));
    addEventListener("pointercancel", () => this.cancel());
  }

  get terrain() {
    return terrainIn(this.table, this.picture);
  }

  /** @param {number | undefined} unit Its models on the table, with any that have joined it. */
  modelsOf(unit) {
    return this.picture.units.find(({ id }) => id === unit)?.models ?? [];
  }

  /**
   * @template {Pick<PicturedModel, "id" | "position">} Model
   * @param {Model[]} models
   * @param {Pick<Pointer, "point" | "touch">} pointer
   * @returns {Model | undefined} The one that a pointer is on or very near; the highest, if it is on several.
   */
  modelUnder(models, { point, touch }) {
    const slack = SLACK[touch ? "touch" : "mouse"] * this.tabletop.camera.pixel;
    const gapTo = (/** @type {Model} */ { id, position }) =>
      Number(distance(edgeTowards(this.#cards.models[id].footprint, position, point), point).toFixed(3));
    return models
      .map((model) => ({ model, gap: gapTo(model) }))
      .filter(({ gap }) => gap <= slack)
      .sort((a, b) => a.gap - b.gap || b.model.position[2] - a.model.position[2])[0]?.model;
  }

  /** @param {Tool | undefined} instrument It takes the place of any other. */
  takeUp(instrument) {
    this.tool?.hover?.(undefined);
    this.instrument?.close();
    this.instrument = instrument;
  }

  /** Gives up any drag, and says whether there was one. */
  cancel() {
    const press = this.#press;
    this.#press = undefined;
    if (press?.hasMoved) press.drag?.cancel();
    return Boolean(press?.hasMoved && press.drag);
  }

  get #inHand() {
    return this.instrument ?? this.tool;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button !== 0) return;
    if (this.#press) return void this.cancel();
    const from = this.#pointerOf(event);
    const drag = this.#inHand?.grab?.(from);
    this.#press = { id: event.pointerId, from, drag, hasMoved: false };
    if (drag) event.stopPropagation();
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (press?.id === event.pointerId) {
      const wandered = distance([press.from.clientX, press.from.clientY], [event.clientX, event.clientY]);
      press.hasMoved ||= wandered > SLACK[press.from.touch ? "touch" : "mouse"];
      if (press.hasMoved) press.drag?.move(this.#pointerOf(event));
    } else if (!event.buttons && event.target instanceof Node && this.#host.contains(event.target)) {
      this.#inHand?.hover?.(this.#pointerOf(event));
    }
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (press?.id !== event.pointerId) return;
    this.#press = undefined;
    if (press.hasMoved) press.drag?.drop(this.#pointerOf(event));
    else if (!this.#inHand?.click?.(press.from)) return this.onIdleClick(press.from);
    if (press.from.touch) this.tabletop.details.hide(); // no finger will move on and take it away
  }

  /** @param {MouseEvent} event */
  #inspect(event) {
    event.preventDefault();
    const { unit } = this.#pointerOf(event);
    if (unit === undefined || this.#press?.hasMoved) return;
    this.cancel();
    this.onInspect(unit);
  }

  /** @type {(event: MouseEvent) => Pointer} */
  #pointerOf(event) {
    const { clientX, clientY, shiftKey: shift, altKey: alt } = event;
    const point = this.tabletop.camera.pointAt([clientX, clientY]);
    const touch = event instanceof PointerEvent && event.pointerType === "touch";
    const { units } = this.picture;
    const model = this.modelUnder(units.flatMap(({ models }) => models), { point, touch });
    const unit = model ? units.find(({ models }) => models.includes(model))?.id : labelled(event);
    return { point, model: model?.id, unit, marker: numberAt(event, "marker"), touch, shift, alt, clientX, clientY };
  }
}

/** @param {Event} event The unit whose label it is on. A finger's events stay with what it first touched. */
const labelled = (event) =>
  event.type !== "pointerup" && event.target instanceof Element && event.target.closest(".label")
    ? numberAt(event, "unit")
    : undefined;
