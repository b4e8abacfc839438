/** An option's prospects, in a few words or as a card. */

import { html } from "wartable/common/dom.js";
import { capitalised, inches, percent } from "wartable/common/words.js";
import { badgeOf } from "wartable/table/liveries.js";

/** @import { Choice, Losses, Odds, Weighed } from "wartable/play/asking.js" */
/** @import { Cards } from "wartable/table/types.js" */

const UNLIKELY = 0.005;
const MOST_BARS = 12;

/** @param {number[]} chances */
const mean = (chances) => chances.reduce((sum, chance, count) => sum + chance * count, 0).toFixed(1);

/** @type {(figure: string, meaning: string) => HTMLElement} */
const drawFigure = (figure, meaning) => html("p", {}, html("b", {}, figure), meaning);

/** @type {(cards: Cards, target: number | undefined, losses: Losses) => [chances: number[], meaning: string]} */
function tollOf({ models }, target, { slain, wounds_lost: wounds, wounds_name: name }) {
  const own = models.filter(({ unit }) => unit === target);
  if (own.some((model) => model.hull_points)) return [wounds, "Hull Points"];
  const isAlone = target === undefined ? slain.length <= 2 : own.length === 1;
  return isAlone ? [wounds, name] : [slain, "slain"];
}

/** @type {(cards: Cards, choice: Choice, weighed: Weighed) => string} */
export function briefOdds(cards, { target }, { inflicted, suffered, odds }) {
  if (odds?.charge) return `${percent(odds.charge.chance)} to reach`;
  if (!odds) return inflicted >= 0.5 ? `≈ ${Math.round(inflicted)} pts` : suffered <= -0.5 ? `saves ≈ ${Math.round(-suffered)} pts` : "";
  const [chances, meaning] = tollOf(cards, target, odds);
  return `≈ ${mean(chances)} ${meaning}`;
}

/** @type {(cards: Cards, choice: Choice, weighed: Weighed) => HTMLElement[]} */
export function drawOdds(cards, choice, weighed) {
  const { label, target } = choice;
  const heading = html("h3", {}, ...(target === undefined ? [] : [badgeOf(cards, target)]), label);
  return [heading, ...(weighed.odds ? drawExact(cards, choice, weighed.odds) : drawEstimate(weighed))];
}

/** @param {Weighed} weighed */
function drawEstimate({ inflicted, suffered, lacking }) {
  const parts = [
    inflicted >= 0.5 && `gain ${Math.round(inflicted)} points' worth`,
    suffered >= 0.5 && `lose ${Math.round(suffered)} points' worth`,
    suffered <= -0.5 && `save ${Math.round(-suffered)} points' worth`,
  ].filter(Boolean);
  const estimate = `The bot expects it to ${parts.join(" and ") || "make little difference"}.`;
  return [html("p", {}, estimate), ...(lacking ? [html("p", {}, lacking)] : [])];
}

/** @type {(cards: Cards, choice: Choice, odds: Odds) => HTMLElement[]} */
function drawExact(cards, { unit, target }, odds) {
  const { charge, combat, own_losses: own, destroyed, rolls, approximations, assumptions } = odds;
  const [chances, meaning] = tollOf(cards, target, odds);
  const [ownChances, ownMeaning] = own ? tollOf(cards, unit, own) : [[1], ""];
  const figures = [
    charge && drawFigure(percent(charge.chance), `to charge ${inches(charge.inches)}`),
    drawFigure(mean(chances), `${meaning}, mean`),
    combat ? drawFigure(percent(combat.attacker.wins), "to win the round") : drawFigure(percent(destroyed), "destroyed"),
  ];
  const notes = [
    ...odds.milestones.map(([that, chance]) => chance >= UNLIKELY && `Chance that ${that}: ${percent(chance)}.`),
    ownChances[0] < 1 - UNLIKELY && `Its own losses: ${mean(ownChances)} ${ownMeaning}.`,
    charge && ["The other figures are for a charge that gets there.", ...assumptions].join(" "),
    ...approximations.map(capitalised),
  ];
  return [
    html("div", { class: "figures" }, ...figures.flatMap((figure) => figure ?? [])),
    ...(chances[0] < 1 - UNLIKELY ? [drawChart(chances)] : []),
    ...(rolls.length ? [drawRolls(rolls)] : []),
    ...notes.flatMap((note) => (note ? html("p", {}, note) : [])),
  ];
}

/** @param {number[]} chances A bar for each likely count; if those are many, for each few of them. */
function drawChart(chances) {
  const [least, most] = [chances.findIndex((chance) => chance >= UNLIKELY), chances.findLastIndex((chance) => chance >= UNLIKELY)];
  const width = Math.ceil((most - least + 1) / MOST_BARS);
  const bars = Array.from({ length: Math.ceil((most - least + 1) / width) }, (_, bar) => {
    const from = least + bar * width;
    const chance = chances.slice(from, from + width).reduce((a, b) => a + b);
    return { chance, label: width > 1 ? `${from}–${from + width - 1}` : String(from) };
  });
  const tallest = Math.max(...bars.map(({ chance }) => chance));
  const drawBar = (/** @type {(typeof bars)[0]} */ { chance, label }) =>
    html("div", {}, percent(chance), html("i", { style: `--share: ${chance / tallest}` }), html("b", {}, label));
  return html("div", { class: "chart" }, ...bars.map(drawBar));
}

/** @param {Odds["rolls"]} rolls */
function drawRolls(rolls) {
  const row = (/** @type {string[]} */ cells) => html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));
  const rows = rolls.map((each) => row([`${each.models} × ${each.weapon}`, each.to_hit, each.to_wound, each.saves]));
  return html("table", {}, html("thead", {}, row(["", "Hit", "Wound", "Save"])), html("tbody", {}, ...rows));
}
