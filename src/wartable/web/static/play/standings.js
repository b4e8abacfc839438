/** The heading, the score, the ruleset's panels and the list of forces. */

import { byId, html } from "wartable/common/dom.js";
import { capitalised } from "wartable/common/words.js";
import { drawDamagePanels, drawForces, drawScores } from "wartable/story/standings.js";

/** @import { Page } from "wartable/play/types.js" */
/** @import { Panel, Picture } from "wartable/table/types.js" */

/** @type {Set<number | undefined>} The players whose hands have been clicked open, or shut. */
const turnedOver = new Set();

/** @type {(page: Page, picture: Picture) => void} */
export function showStandings({ cards, seat }, picture) {
  const { round, phase, player, statuses = [] } = picture;
  const { panels = [] } = seat.situation.picture;
  const when = round > seat.welcome.rounds ? `Round ${round}` : round ? `Round ${round} of ${seat.welcome.rounds}` : "Set-up";
  const isOver = seat.situation.outcome !== null && picture === seat.situation.picture;
  const turn = html("span", { class: "name", "data-player": player }, phase ? `${capitalised(phase)} · ${cards.armies[player]}` : cards.armies[player]);
  byId("moment").replaceChildren(
    html("b", {}, when),
    ...(isOver ? [html("span", {}, "The battle is over")] : round ? [turn] : []),
    ...statuses.map((status) => html("span", { class: "status" }, status)),
  );
  byId("scores").replaceChildren(...drawScores(picture, cards).map((score, army) => withPlayer(score, seat, army)));
  byId("panels").replaceChildren(...panels.map((panel) => (panel.cards ? drawHand(panel, panel.player === (seat.player ?? player)) : drawPanel(panel))));
  byId("damage").replaceChildren(...drawDamagePanels(picture, cards));
  byId("forces").replaceChildren(...drawForces(picture, cards));
}

/** @type {(score: HTMLElement, seat: Page["seat"], army: number) => HTMLElement} Says who plays an army, and if they are here. */
function withPlayer(score, { welcome: { players, held, sides }, situation }, army) {
  const team = players.flatMap(({ name, bot }, player) => {
    const presence = situation.connected.includes(player) ? "here" : "away";
    const who = bot ? `${name} bot` : !held.includes(player) ? `${name} · ${presence}` : held.length === 1 ? "You" : name;
    return sides[player] === army ? [capitalised(who)] : [];
  });
  score.firstElementChild?.append(html("small", {}, team.join(", ")));
  return score;
}

/** @param {Panel} panel */
const drawPanel = ({ title, rows, player }) => html("div", { class: "panel", "data-player": player }, html("h3", {}, title), ...rows.map(drawCounter));

/** @type {(hand: Panel, isOwn: boolean) => HTMLElement} Another's cards show only their names, until the hand is clicked. */
function drawHand({ title, rows, player }, isOwn) {
  const hand = html("div", { class: "hand", "data-player": player, role: "group", "aria-label": `${title}: cards` }, ...rows.map(drawCard));
  const fold = () => hand.classList.toggle("folded", isOwn === turnedOver.has(player));
  hand.addEventListener("click", () => (turnedOver.delete(player) || turnedOver.add(player), fold()));
  fold();
  return hand;
}

/** @param {[string, string]} row */
const drawCounter = ([label, value]) => html("p", {}, html("span", {}, label), html("b", {}, value));

/** @param {[string, string]} row */
const drawCard = ([name, text]) => html("article", { title: text }, html("h4", {}, name), " ", html("p", {}, text));
