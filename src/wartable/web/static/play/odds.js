/** An option's prospects, in a few words or as a card. */

import { html } from "wartable/common/dom.js";
import { badgeOf } from "wartable/table/liveries.js";

/** @import { Choice, Weighed } from "wartable/play/asking.js" */
/** @import { Cards } from "wartable/table/types.js" */

/** @param {Weighed} weighed */
export const briefOdds = ({ inflicted, suffered }) =>
  inflicted > 0 ? `${Math.round(inflicted)} pts` : suffered < 0 ? `saves ${Math.round(-suffered)} pts` : "";

/** @type {(cards: Cards, choice: Choice, weighed: Weighed) => HTMLElement[]} */
export function drawOdds(cards, { label, target }, { inflicted, suffered }) {
  const cost = suffered < 0 ? `saves ${Math.round(-suffered)}` : `costs ${Math.round(suffered)}`;
  return [
    html("h3", {}, ...(target === undefined ? [] : [badgeOf(cards, target)]), label),
    html("p", {}, `In points, it is expected to destroy ${Math.round(inflicted)}, and ${cost}.`),
  ];
}
