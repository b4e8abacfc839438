/** An umpire action that is waiting for consent, or for the action in progress to end. */

import { button, byId, html } from "wartable/common/dom.js";

/** @import { Page } from "wartable/play/types.js" */

let shown = "";

/** @param {Page} page */
export function showProposal({ seat }) {
  const { proposal, agreed } = seat.situation;
  const state = JSON.stringify([proposal, agreed]);
  if (state === shown) return;
  shown = state;
  const notices = agreed.map((text) => html("div", {}, html("p", {}, `Agreed, once the action in progress is over: ${text}`)));
  if (proposal) {
    const { number, by, text, why, awaiting } = proposal;
    const { held, armies, sides } = seat.welcome;
    const answer = (/** @type {boolean} */ yes) => () => seat.request({ command: "Consent", proposal: number, agreed: yes });
    const asked = awaiting.map((player) => armies[player]).join(" and ");
    const buttons = awaiting.some((player) => held.includes(player))
      ? [button("Agree", answer(true), { class: "primary" }), button("Refuse", answer(false))]
      : held.includes(by) ? [button("Withdraw", answer(false))] : [];
    const words = [html("b", {}, `${armies[by]} ask ${asked} to agree: `), text, ...(why ? [html("q", {}, why)] : [])];
    notices.push(html("div", { "data-player": sides[by] }, html("p", {}, ...words), ...buttons));
  }
  byId("proposals").replaceChildren(...notices);
}
