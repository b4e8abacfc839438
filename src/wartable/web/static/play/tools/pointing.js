/** Placing a marker or a template, or choosing a point to aim at. */

import { button, svg } from "wartable/common/dom.js";
import { counted } from "wartable/common/words.js";
import { Latest } from "wartable/play/latest.js";
import { nudged } from "wartable/play/sketches.js";
import { drawFault, toast } from "wartable/play/toasts.js";
import { at, points } from "wartable/table/geometry.js";

/** @import { PointQuestion, Suggested, Tried } from "wartable/play/asking.js" */
/** @import { Course } from "wartable/play/course.js" */
/** @import { Page, Pointer, Tool } from "wartable/play/types.js" */
/** @import { Point } from "wartable/table/types.js" */

/** @implements {Tool} */
export class Pointing {
  #page;
  #course;
  #dots;
  #layer;
  #latest = new Latest();
  /** @type {Point} The point that the button confirms. A mouse that leaves the table gives it back. */
  #held;
  #confirm = button("Place it here", () => this.#place(this.#held), { class: "choice primary" });
  #isClosed = false;

  /**
   * @param {Page} page
   * @param {Course<PointQuestion>} course
   * @param {Suggested} [suggested]
   */
  constructor(page, course, suggested) {
    const { candidates } = course.question;
    this.#page = page;
    this.#course = course;
    this.#held = suggested?.answer.answer === "Pointed" ? suggested.answer.point : candidates[0];
    this.#dots = page.board.tabletop.layer("under");
    this.#dots.append(svg("path", { class: "candidates", d: candidates.map(([x, y]) => `M${x} ${-y}h0`).join("") }));
    this.#layer = page.board.tabletop.layer("over");
    this.#prompt();
    this.#try(this.#held);
  }

  /** @param {Pointer | undefined} pointer */
  hover(pointer) {
    this.#try(pointer?.point ?? this.#held);
  }

  /** @param {Pointer} pointer A finger cannot hover, so it only tries a point. */
  click({ point, touch }) {
    if (touch) this.#try((this.#held = point));
    else this.#place(point);
    return true;
  }

  /** @type {(key: string, shift: boolean) => boolean} */
  key(key, shift) {
    const point = nudged(this.#held, key, shift);
    if (point) this.#try((this.#held = point));
    else if (key === "Enter") this.#place(this.#held);
    return Boolean(point) || key === "Enter";
  }

  close() {
    this.#isClosed = true;
    this.#dots.remove();
    this.#layer.remove();
    this.#page.board.tabletop.markModels("eligible", []);
  }

  /** @param {Point} point */
  async #place(point) {
    const tried = await this.#course.ask({ query: "try-point", point });
    if (tried?.faults.length) toast(drawFault(tried.faults[0]));
    else if (tried) this.#course.give({ answer: "Pointed", point });
  }

  /** @param {Point} point */
  #try(point) {
    this.#latest.run(async () => {
      const tried = await this.#course.ask({ query: "try-point", point });
      if (!tried || this.#isClosed) return;
      const cross = svg("g", { transform: at(point) }, svg("circle", { r: 0.6 }), svg("path", { d: "M-1 0h2M0-1v2" }));
      const shape = svg("polygon", { points: points(tried.outline) });
      this.#layer.replaceChildren(svg("g", { class: tried.faults.length ? "spot illegal" : "spot" }, shape, cross));
      this.#page.board.tabletop.markModels("eligible", tried.beneath);
      this.#prompt(tried);
    });
  }

  /** @param {Tried} [tried] */
  #prompt(tried) {
    const { prompt: title, unit } = this.#course.question;
    const hint = tried?.outline.length ? `It covers ${counted(tried.beneath.length, "model")}.` : "Click the table. The dots are some of the legal places.";
    this.#page.dock.prompt({ title, unit, hint, faults: tried?.faults, options: [this.#confirm] });
  }
}
