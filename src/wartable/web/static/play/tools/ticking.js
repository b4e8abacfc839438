/** Picking any number of options, by their buttons or on the table. */

import { button } from "wartable/common/dom.js";
import { picked } from "wartable/play/course.js";
import { labelOf, pointsAt } from "wartable/play/tools/choices.js";
import { drawHandles, pieceAt } from "wartable/play/tools/handles.js";

/** @import { Choice, PickQuestion, Suggested } from "wartable/play/asking.js" */
/** @import { Course } from "wartable/play/course.js" */
/** @import { Page, Pointer, Tool } from "wartable/play/types.js" */

/** @implements {Tool} */
export class Ticking {
  #page;
  #question;
  #ticked;
  #ticks;
  #confirm;
  #handles;

  /**
   * @param {Page} page
   * @param {Course<PickQuestion>} course
   * @param {Suggested} [suggested]
   */
  constructor(page, course, suggested) {
    const question = (this.#question = course.question);
    this.#page = page;
    this.#handles = page.board.tabletop.layer("over");
    this.#ticked = new Set(suggested?.answer.answer === "Picked" ? suggested.answer.options : question.default);
    this.#ticks = question.options.map((choice, option) => {
      const tick = button(labelOf(page, question, choice), () => this.#toggle(option), { class: "choice tick" });
      pointsAt(page, tick, choice);
      return tick;
    });
    this.#confirm = button("", () => course.give(picked(...this.#ticked)), { class: "primary" });
    const { prompt: title, unit, least, most } = question;
    const hint = least === most ? `Choose ${most}.` : least ? `Choose from ${least} to ${most}.` : `Choose up to ${most}.`;
    page.dock.prompt({ title, unit, hint, options: this.#ticks });
    page.dock.closing([this.#confirm]);
    this.#show();
  }

  /** @param {Pointer} pointer */
  click({ model, unit, marker, point }) {
    const isUnder = (/** @type {Choice} */ choice) => {
      if (choice.model !== undefined) return choice.model === model;
      if (choice.marker !== undefined) return choice.marker === marker;
      return unit !== undefined && (choice.target ?? choice.unit) === unit;
    };
    const option = pieceAt(this.#page, this.#question, point) ?? this.#question.options.findIndex(isUnder);
    if (option >= 0) this.#toggle(option);
    return option >= 0;
  }

  /** @param {string} key */
  key(key) {
    if (key === "Enter") this.#confirm.click();
    return key === "Enter";
  }

  close() {
    this.#handles.remove();
    for (const mark of ["eligible", "target"]) this.#page.board.tabletop.mark(mark, []);
  }

  /** @param {number} option */
  #toggle(option) {
    if (!this.#ticked.delete(option)) this.#ticked.add(option);
    this.#show();
  }

  #show() {
    const { options, least, most } = this.#question;
    const { size } = this.#ticked;
    const chosen = options.filter((_, option) => this.#ticked.has(option));
    this.#ticks.forEach((tick, option) => (tick.ariaPressed = String(this.#ticked.has(option))));
    this.#handles.replaceChildren(...drawHandles(this.#page, this.#question, this.#ticked));
    this.#confirm.textContent = size ? `Confirm ${size}` : "None";
    this.#confirm.disabled = size < least || size > most;
    this.#page.board.tabletop.markModels("eligible", chosen.flatMap(({ model }) => model ?? []));
    this.#page.board.tabletop.mark("target", chosen.flatMap(({ target }) => target ?? []));
  }
}
