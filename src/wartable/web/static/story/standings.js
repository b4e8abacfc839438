/** How the battle stands at a moment: whose turn it is, the score, and what is left of each unit. */

import { html } from "wartable/common/dom.js";
import { capitalised } from "wartable/common/words.js";
import { drawDamage } from "wartable/table/damage.js";
import { badgeOf, letterOf } from "wartable/table/liveries.js";

/** @import { Cards, Picture, PicturedUnit } from "wartable/table/types.js" */

/** @type {(picture: Picture, cards: Cards) => string} */
export function describe({ round, player, phase, statuses = [] }, cards) {
  const when = round ? [`Round ${round}`, cards.armies[player], capitalised(phase)] : [capitalised(phase || "muster")];
  return [...when, ...statuses].join(" · ");
}

/** @type {(picture: Picture, cards: Cards) => HTMLElement[]} */
export const drawScores = ({ round, player: active, vp }, cards) =>
  cards.armies.map((army, player) =>
    html(
      "div",
      { class: round && player === active ? "army active" : "army", "data-player": player },
      html("span", { class: "name" }, army),
      html("b", { title: "Victory points" }, String(vp[player]), html("small", {}, " VP")),
    ),
  );

/** @type {(picture: Picture, cards: Cards) => HTMLElement[]} */
export const drawForces = (picture, cards) =>
  cards.armies.flatMap((army, player) => [
    html("h2", { class: "name", "data-player": player }, army),
    ...cards.units.flatMap((card, unit) => (card.player === player && !card.neutral ? drawUnit(unit, picture, cards) : [])),
  ]);

/** @type {(picture: Picture, cards: Cards) => HTMLElement[]} One for each Titan on the table, with the effects in force on it. */
export const drawDamagePanels = ({ units }, cards) =>
  units.flatMap(({ id, player, models, statuses = [] }) =>
    models
      .filter(({ parts }) => parts)
      .map((model) =>
        html(
          "article",
          { "data-unit": id, "data-player": player },
          html("h3", {}, badgeOf(cards, id), html("span", {}, cards.units[id].name)),
          ...drawDamage(cards.models[model.id], model),
          html("p", { class: "loss" }, statuses.join(" · ")),
        ),
      ),
  );

/** @type {(unit: number, picture: Picture, cards: Cards) => HTMLElement} */
function drawUnit(unit, picture, cards) {
  const pictured = picture.units.find(({ id }) => id === unit);
  const fielded = cards.models.filter((model) => model.unit === unit).length;
  const standing = pictured?.models.filter(({ id }) => cards.models[id].unit === unit).length;
  const strength = pictured ? (standing ? `${standing} of ${fielded}` : whereabouts(pictured)) : "destroyed";
  return html(
    "div",
    { class: pictured ? "unit" : "unit destroyed", "data-unit": unit },
    badgeOf(cards, unit),
    html("span", {}, cards.units[unit].name, html("small", { class: "loss" }, pictured?.statuses?.join(" · ") ?? "")),
    html("span", { class: "strength" }, strength),
  );
}

/** @param {PicturedUnit} unit One that has no models of its own on the table. */
function whereabouts({ joined, aboard, models }) {
  if (joined !== undefined) return `with ${letterOf(joined)}`;
  if (aboard !== undefined) return `aboard ${letterOf(aboard)}`;
  return models.length ? "none left" : "off the table";
}
