/** What a player sees as they point at a unit to attack: the range, and the odds or the reason why not. */

import { html } from "wartable/common/dom.js";
import { inches } from "wartable/common/words.js";
import { Latest } from "wartable/play/latest.js";
import { drawOdds } from "wartable/play/odds.js";
import { drawTape, nearestEdges } from "wartable/play/sketches.js";
import { drawFault } from "wartable/play/toasts.js";
import { distance } from "wartable/table/geometry.js";
import { badgeOf } from "wartable/table/liveries.js";

/** @import { PickQuestion } from "wartable/play/asking.js" */
/** @import { Course } from "wartable/play/course.js" */
/** @import { Page, Pointer } from "wartable/play/types.js" */

export class Aim {
  /** @type {number | undefined} */
  target;
  isByTouch = false;
  #page;
  #course;
  #layer;
  #latest = new Latest();

  /**
   * @param {Page} page
   * @param {Course<PickQuestion>} course
   */
  constructor(page, course) {
    this.#page = page;
    this.#course = course;
    this.#layer = page.board.tabletop.layer("over");
  }

  /** @type {(unit: number | undefined, pointer: Pointer, option?: number) => void} With no option, it is not a legal target. */
  at(unit, pointer, option) {
    const { board, cards } = this.#page;
    const target = pointer.unit;
    if (target === this.target || target === undefined) return;
    this.lower();
    [this.target, this.isByTouch] = [target, pointer.touch];
    const edges = nearestEdges(cards, board.modelsOf(unit), board.modelsOf(target));
    if (edges) this.#layer.append(drawTape(...edges, option === undefined ? "barred" : "aimed-at"));
    this.#latest.run(async () => {
      const rows = option === undefined ? await this.#whyNot(unit, target) : await this.#odds(option, pointer.touch);
      if (edges) rows[0].append(html("small", {}, inches(distance(...edges))));
      if (target === this.target) board.tabletop.details.note(rows, pointer);
    });
  }

  /** @param {Pointer} pointer It is on a unit of the player's own that has nothing on offer. */
  excuse(pointer) {
    const { unit } = pointer;
    if (unit === this.target || unit === undefined) return;
    this.lower();
    [this.target, this.isByTouch] = [unit, pointer.touch];
    this.#latest.run(async () => {
      const fault = (await this.#course.ask({ query: "why-not", unit }))?.fault;
      if (fault && unit === this.target) this.#page.board.tabletop.details.note(this.#explained(unit, drawFault(fault)), pointer);
    });
  }

  lower() {
    if (this.target === undefined) return;
    this.target = undefined;
    this.#layer.replaceChildren();
    this.#page.board.tabletop.details.note([]);
  }

  close() {
    this.lower();
    this.#layer.remove();
  }

  /** @type {(option: number, touch: boolean) => Promise<HTMLElement[]>} */
  async #odds(option, touch) {
    const choice = this.#course.question.options[option];
    const weighed = choice.weighed ? await this.#course.weigh(option) : undefined;
    const rows = weighed ? drawOdds(this.#page.cards, choice, weighed) : [html("h3", {}, choice.label)];
    return touch ? [...rows, html("h4", {}, "Tap it again to go ahead")] : rows;
  }

  /** @type {(unit: number | undefined, target: number) => Promise<HTMLElement[]>} */
  async #whyNot(unit, target) {
    const fault = unit !== undefined && (await this.#course.ask({ query: "why-not", unit, target }))?.fault;
    return this.#explained(target, fault ? drawFault(fault) : "It is not among the targets.");
  }

  /** @type {(unit: number, reason: HTMLElement | string) => HTMLElement[]} */
  #explained(unit, reason) {
    const { cards } = this.#page;
    return [html("h3", {}, badgeOf(cards, unit), cards.units[unit].name), html("p", {}, reason)];
  }
}
