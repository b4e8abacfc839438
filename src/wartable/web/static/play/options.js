/** The dialog of standing orders and preferences, in which a player may also concede. */

import { byId, html } from "wartable/common/dom.js";
import { prefer, preferences } from "wartable/play/preferences.js";

/** @import { StandingOrder } from "wartable/common/protocol.js" */
/** @import { Page } from "wartable/play/types.js" */

/** @param {string} id */
const inputOf = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {(order: StandingOrder, before?: StandingOrder) => HTMLElement[]} */
const headingOf = ({ heading }, before) => (heading === (before?.heading ?? "") ? [] : [html("h3", {}, heading || "Others")]);

export class Options {
  #seat;
  #shown = "";

  /** @param {Page} page */
  constructor({ seat }) {
    this.#seat = seat;
    for (const name of /** @type {const} */ (["confirmMoves", "chooseWeapons"])) {
      inputOf(name).checked = preferences[name];
      inputOf(name).addEventListener("change", () => prefer({ [name]: inputOf(name).checked }));
    }
    inputOf("speed").value = String(preferences.speed);
    inputOf("speed").addEventListener("change", () => prefer({ speed: Number(inputOf("speed").value) }));
    inputOf("own-dice").addEventListener("change", () => {
      if (seat.speaker !== null) seat.request({ command: "SetOwnDice", player: seat.speaker, on: inputOf("own-dice").checked });
    });
    byId("concede").addEventListener("click", () => (byId("really").hidden = false));
    byId("really-concede").addEventListener("click", () => {
      if (seat.speaker !== null) seat.request({ command: "Concede", player: seat.speaker });
      /** @type {HTMLDialogElement} */ (byId("options-dialog")).close();
    });
    byId("options-dialog").addEventListener("close", () => (byId("really").hidden = true));
  }

  show() {
    const { orders, speaker: player, own_dice: ownDice, outcome } = this.#seat.situation;
    for (const part of document.querySelectorAll(".for-players")) part.toggleAttribute("hidden", player === null || outcome !== null);
    if (player === null) return;
    inputOf("own-dice").checked = ownDice.includes(player);
    byId("conceding").textContent = this.#seat.welcome.cards.armies[this.#seat.welcome.sides[player]];
    const listed = JSON.stringify([player, orders.map(({ rule }) => rule)]);
    if (listed !== this.#shown) byId("orders").replaceChildren(...orders.flatMap((order, nth) => [...headingOf(order, orders[nth - 1]), this.#order(player, order)]));
    this.#shown = listed;
    byId("orders").querySelectorAll("input").forEach((input, nth) => (input.checked = orders[nth].on));
  }

  /** @type {(player: number, order: StandingOrder) => HTMLElement} */
  #order(player, { rule, does }) {
    const input = html("input", { type: "checkbox" });
    input.addEventListener("change", () => this.#seat.request({ command: "SetOrder", player, rule, on: input.checked }));
    return html("label", {}, input, html("span", {}, rule, html("small", {}, does)));
  }
}
