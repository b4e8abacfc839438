/** What the dock shows when nothing is being asked: the scene in progress, whose move it is, or the result. */

import { wayBack } from "wartable/campaigns/way-back.js";
import { button, html } from "wartable/common/dom.js";
import { capitalised } from "wartable/common/words.js";
import { drawLine } from "wartable/story/lines.js";

/** @import { Outcome } from "wartable/common/protocol.js" */
/** @import { Page } from "wartable/play/types.js" */
/** @import { Moment } from "wartable/story/types.js" */

/** @type {HTMLElement | undefined} One button serves every scene, so that a click on it is never lost. */
let skipper;

/** @type {(page: Page, moment: Moment, skip: () => void) => void} */
export function announce({ dock }, { lines, picture }, skip) {
  const details = lines.filter(({ kind }) => kind === "detail");
  const heading = lines.findLast(({ kind }) => kind !== "detail");
  skipper ??= button("Skip", skip, { id: "skip", title: "Skip to your next move (Space)" });
  dock.tell(picture.round ? picture.player : undefined, heading && drawLine(heading), details.map(drawLine), skipper);
}

/** @param {Page} page */
export function showWaiting({ dock, seat }) {
  const { answering, connected, finishing } = seat.situation;
  if (answering === null) return;
  const { players, armies, sides } = seat.welcome;
  const { bot, name } = players[answering];
  const isThinking = bot || finishing.includes(answering);
  const away = `${name} does not have the game open. It is saved, and they can answer when they come back.`;
  dock.open("waiting", sides[answering], seat.player === null ? "Spectating" : "");
  dock.prompt({
    title: isThinking ? `The bot is playing ${armies[answering]}` : `Waiting for ${armies[answering]}`,
    hint: isThinking || connected.includes(answering) ? "" : away,
  });
}

/** @type {(page: Page, outcome: Outcome) => void} */
export function showOutcome({ dock, cards, seat }, { winners, vp, verdict }) {
  const held = [...new Set(seat.welcome.held.map((player) => seat.welcome.sides[player]))];
  const tag = !winners.length ? "Draw" : held.length !== 1 ? "Battle over" : winners.includes(held[0]) ? "Victory" : "Defeat";
  const victors = winners.map((winner) => cards.armies[winner]).join(" and ");
  const title = winners.length ? `${capitalised(verdict || "victory")} for ${victors}` : `${vp.length > 2 ? "No" : "Neither"} side wins`;
  const link = (/** @type {string} */ words, /** @type {string} */ path) =>
    html("a", { class: "button", href: `${document.body.dataset.link}/${path}` }, words);
  const back = wayBack() ? [html("a", { class: "button", href: wayBack() }, "Back to the campaign")] : [];
  dock.open("over", winners[0], tag);
  dock.prompt({
    title: `${title}, ${vp.toSorted((a, b) => b - a).join("–")}`,
    options: [...back, link("Watch the replay", "replay"), link("Save the record", "export")],
  });
}
