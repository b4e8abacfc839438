/** The bar below the table, which says what is wanted and holds the buttons for it. */

import { byId, html, set } from "wartable/common/dom.js";
import { drawFault } from "wartable/play/toasts.js";
import { badgeOf } from "wartable/table/liveries.js";

/** @import { Fault } from "wartable/play/asking.js" */
/** @import { Cards } from "wartable/table/types.js" */

/**
 * @typedef {object} Prompt
 * @property {string} title
 * @property {number} [unit]
 * @property {string} [hint]
 * @property {Fault[]} [faults] The first is shown in place of the hint.
 * @property {HTMLElement[]} [options]
 */

export class Dock {
  #cards;

  /** @param {Cards} cards */
  constructor(cards) {
    this.#cards = cards;
  }

  /**
   * Empties it for something new.
   * @param {"asking" | "reacting" | "waiting" | "telling" | "over"} mood
   * @param {number} [player] Whose colours it takes.
   * @param {string} [tag] A few words before the prompt.
   */
  open(mood, player, tag = "") {
    set(byId("dock"), { "data-mood": mood, "data-player": player });
    byId("tag").textContent = tag;
    this.prompt({ title: "" });
    this.roster([]);
    this.closing([]);
  }

  /**
   * Shows a scene's dice. A scene with no heading of its own goes on under the last.
   * @type {(player: number | undefined, heading: HTMLElement | undefined, details: HTMLElement[], skip: HTMLElement) => void}
   */
  tell(player, heading, details, skip) {
    if (byId("dock").dataset.mood !== "telling") this.open("telling");
    set(byId("dock"), { "data-player": player });
    if (heading) byId("title").replaceChildren(heading);
    refill(byId("options"), details);
    this.closing([skip]);
  }

  /** @param {Prompt} prompt */
  prompt({ title, unit, hint = "", faults = [], options = [] }) {
    byId("title").replaceChildren(...(unit === undefined ? [] : [badgeOf(this.#cards, unit)]), html("span", {}, title));
    byId("hint").replaceChildren(faults.length ? drawFault(faults[0]) : hint);
    refill(byId("options"), options);
  }

  /** @param {HTMLElement[]} chips The units that have yet to act. */
  roster(chips) {
    refill(byId("roster"), chips);
  }

  /** @param {HTMLElement[]} buttons For ending a phase. */
  closing(buttons) {
    refill(byId("closing"), buttons);
  }
}

/** @type {(host: HTMLElement, children: HTMLElement[]) => void} Leaves alone what would not change, lest a click be lost. */
function refill(host, children) {
  const kept = host.children;
  if (kept.length === children.length && children.every((child, nth) => child === kept[nth])) return;
  host.replaceChildren(...children);
}
