/** An option as a button. */

import { button, byId, html } from "wartable/common/dom.js";
import { picked } from "wartable/play/course.js";
import { briefOdds, drawOdds } from "wartable/play/odds.js";
import { badgeOf } from "wartable/table/liveries.js";

/** @import { Choice, PickQuestion, Suggested } from "wartable/play/asking.js" */
/** @import { Course } from "wartable/play/course.js" */
/** @import { Page } from "wartable/play/types.js" */

/** More targets than this have only their badges in the dock, and their odds only on hover. */
export const MOST_NAMED = 3;

/** @type {Record<string, string | undefined>} */
const FORGONE = { shoot: "shooting", charge: "charge" };

/** @param {Choice} choice What it gives up, in words. */
export const costOf = ({ forgoes = [] }) =>
  forgoes.length ? `no ${forgoes.map((intent) => FORGONE[intent] ?? intent).join(" or ")}` : "";

/** @param {Suggested | undefined} suggested The option that it starts with. */
export const firstPickOf = (suggested) =>
  suggested?.picks[0] ?? (suggested?.answer.answer === "Picked" ? suggested.answer.options[0] : undefined);

/** @type {(page: Page, question: { unit?: number, options?: Choice[] }, choice: Choice) => HTMLElement[]} */
export function labelOf({ cards, board }, question, choice) {
  const about = [choice.unit, choice.target].find((unit) => unit !== undefined && unit !== question.unit);
  const model = board.picture.units.flatMap(({ models }) => models).find(({ id }) => id === choice.model);
  const isAmongModels = question.options?.some((other) => other.model !== choice.model);
  const isHurt = model && isAmongModels && model.wounds < cards.models[model.id].wounds;
  return [
    ...(about === undefined ? [] : [badgeOf(cards, about)]),
    html("span", {}, choice.label),
    html("small", { class: "cost" }, costOf(choice) || (isHurt ? `${model.wounds} of ${cards.models[model.id].wounds} left` : "")),
  ];
}

/** @type {(page: Page, element: HTMLElement, choice: Choice) => void} Pointing at it picks out what it is about. */
export function pointsAt({ board: { tabletop } }, element, { unit, target, model }) {
  const light = (/** @type {boolean} */ on) => {
    if (model === undefined) tabletop.mark("picked", on ? [unit ?? [], target ?? []].flat() : []);
    else tabletop.markModels("picked", on ? [model] : []);
  };
  for (const event of ["pointerenter", "focus"]) element.addEventListener(event, () => light(true));
  for (const event of ["pointerleave", "blur", "click"]) element.addEventListener(event, () => light(false));
}

/** @type {(page: Page, course: Course<PickQuestion>, option: number, suggested?: Suggested) => HTMLElement} */
export function choiceButton(page, course, option, suggested) {
  const { options } = course.question;
  const choice = options[option];
  const element = button(labelOf(page, course.question, choice), () => course.give(picked(option)), {
    class: firstPickOf(suggested) === option ? "choice suggested" : "choice",
    "data-intent": choice.intent,
  });
  pointsAt(page, element, choice);
  if (!choice.weighed) return element;
  showOddsOnHover(page, course, option, element);
  if (options.filter(({ weighed, unit }) => weighed && unit === choice.unit).length <= MOST_NAMED) {
    course.weigh(option).then((weighed) => weighed && element.append(html("small", {}, briefOdds(page.cards, choice, weighed))));
  }
  return element;
}

/** @type {(page: Page, course: Course<PickQuestion>, option: number, element: HTMLElement) => void} */
function showOddsOnHover({ cards, board }, course, option, element) {
  const { details } = board.tabletop;
  element.addEventListener("pointerenter", async () => {
    const weighed = await course.weigh(option);
    if (!weighed || !element.matches(":hover")) return;
    const [clientX, clientY] = [element.getBoundingClientRect().left, byId("dock").getBoundingClientRect().top];
    details.note(drawOdds(cards, course.question.options[option], weighed), { clientX, clientY, isAbove: true });
  });
  for (const event of ["pointerleave", "click"]) element.addEventListener(event, () => details.note([]));
}
