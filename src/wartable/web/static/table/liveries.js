/** What tells units apart: a letter that no other unit has, and a shade of their side's colour. */

import { html } from "wartable/common/dom.js";

/** @import { Cards } from "wartable/table/types.js" */

const LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ";
const SHADES = 3;

/** @type {(unit: number) => string} */
export function letterOf(unit) {
  const [lap, letter] = [Math.floor(unit / LETTERS.length), LETTERS[unit % LETTERS.length]];
  return lap ? letterOf(lap - 1) + letter : letter;
}

/**
 * The attributes that give an element a unit's colours.
 * @param {Cards} cards
 * @param {number} unit
 */
export const liveryOf = (cards, unit) => ({
  "data-unit": unit,
  "data-player": cards.units[unit].neutral ? "none" : cards.units[unit].player,
  "data-shade": unit % SHADES,
});

/** @type {(cards: Cards, unit: number) => HTMLElement} */
export const badgeOf = (cards, unit) => html("span", { class: "badge", ...liveryOf(cards, unit) }, letterOf(unit));
