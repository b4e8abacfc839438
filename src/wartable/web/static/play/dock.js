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
  /** @type {Element | null} */
  #lastPressed = null;
  /** @type {HTMLElement | undefined} */
  #heading;

  /** @param {Cards} cards */
  constructor(cards) {
    this.#cards = cards;
    const dock = byId("dock");
    dock.addEventListener("click", (event) => this.#refuseEcho(event), { capture: true });
    const overlap = () => dock.offsetHeight - (dock.parentElement?.offsetHeight ?? 0);
    new ResizeObserver(() => document.body.style.setProperty("--overlap", `${overlap()}px`)).observe(dock);
  }

  /**
   * Empties it for something new.
   * @param {"asking" | "reacting" | "waiting" | "telling" | "over"} mood
   * @param {number} [player] Whose colours it takes.
   * @param {string} [tag] A few words before the prompt.
   */
  open(mood, player, tag = "") {
    set(byId("dock"), { "data-mood": mood, "data-player": player, "aria-busy": undefined });
    byId("tag").textContent = tag;
    this.prompt({ title: "" });
    this.roster([]);
    this.closing([]);
  }

  /** What it shows is out of date, and cannot be pressed. */
  expire() {
    byId("dock").ariaBusy = "true";
  }

  /**
   * Shows a scene's dice. A scene with no heading of its own goes on under the last. Dice and losses are the last to lose their room.
   * @type {(player: number | undefined, heading: HTMLElement | undefined, details: HTMLElement[], skip: HTMLElement) => void}
   */
  tell(player, heading, details, skip) {
    if (byId("dock").dataset.mood !== "telling") this.open("telling");
    set(byId("dock"), { "data-player": player, "aria-busy": undefined });
    this.#heading = heading ?? this.#heading;
    byId("title").replaceChildren(this.#heading ?? "");
    const options = byId("options");
    options.replaceChildren(...(heading ? [] : options.children), ...details);
    while (options.scrollWidth > options.clientWidth && options.children.length > 1) {
      (options.querySelector("p:not(:has(.die, .failed-die, .loss))") ?? options.firstElementChild)?.remove();
    }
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

  /** @param {MouseEvent} event The second half of a double click must not press what has taken a button's place. */
  #refuseEcho(event) {
    const pressed = event.target instanceof Element ? event.target.closest("button") : null;
    if (event.detail > 1 && pressed !== this.#lastPressed) event.stopPropagation();
    else this.#lastPressed = pressed;
  }
}

/** @type {(host: HTMLElement, children: HTMLElement[]) => void} Leaves alone what would not change, lest a click be lost. */
function refill(host, children) {
  const kept = host.children;
  if (kept.length === children.length && children.every((child, nth) => child === kept[nth])) return;
  host.replaceChildren(...children);
}
