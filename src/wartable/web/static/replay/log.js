/** The report, kept in step with the table. */

import { html, numberAt } from "wartable/common/dom.js";
import { drawLine } from "wartable/story/lines.js";

/** @import { Moment } from "wartable/story/types.js" */

export class Log {
  #host;
  #entries;
  /** @type {HTMLElement | undefined} */
  #current;

  /**
   * @param {HTMLElement} host
   * @param {Moment[]} moments
   * @param {(index: number) => void} onPick
   */
  constructor(host, moments, onPick) {
    this.#host = host;
    this.#entries = moments.map(({ lines }, index) => html("div", { "data-moment": index }, ...lines.map(drawLine)));
    host.append(...this.#entries);
    host.addEventListener("click", (event) => {
      const index = numberAt(event, "moment");
      if (index !== undefined) onPick(index);
    });
    new ResizeObserver(() => this.#reveal()).observe(host);
  }

  /** @param {number} index */
  show(index) {
    this.#current?.removeAttribute("aria-current");
    this.#current = this.#entries[index];
    this.#current.setAttribute("aria-current", "step");
    this.#reveal();
  }

  /** Scrolls only if the current entry is not wholly in sight, so that the log holds still under a click. */
  #reveal() {
    if (!this.#current) return;
    const [entry, pane] = [this.#current.getBoundingClientRect(), this.#host.getBoundingClientRect()];
    if (entry.top < pane.top || entry.bottom > pane.bottom) {
      this.#host.scrollTop += entry.top - pane.top - Math.max(pane.height - entry.height, 0) / 3;
    }
  }
}
