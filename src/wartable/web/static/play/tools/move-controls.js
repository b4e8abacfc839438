/** The dock's part in a move: its gaits, floors and turns, and whatever else the unit could do instead. */

import { button, html } from "wartable/common/dom.js";
import { inches } from "wartable/common/words.js";
import { choiceButton, labelOf } from "wartable/play/tools/choices.js";
import { reachOf } from "wartable/play/tools/gaits.js";
import { distance } from "wartable/table/geometry.js";

/** @import { Plan, Suggested } from "wartable/play/asking.js" */
/** @import { Course } from "wartable/play/course.js" */
/** @import { Gait } from "wartable/play/tools/gaits.js" */
/** @import { Page } from "wartable/play/types.js" */
/** @import { PicturedModel } from "wartable/table/types.js" */

/** @typedef {{ replan: () => void, turn: (degrees: number) => void, confirm: () => void }} Mover */

export const TURN = 15;
const WIDEST_FLOOR = 6; // inches from a floor's corner within which a model may be standing on it

/** @type {(label: string, ...buttons: HTMLElement[]) => HTMLElement} */
const group = (label, ...buttons) => html("div", { class: "group", role: "group", "aria-label": label }, ...buttons);

export class MoveControls {
  /** @type {Gait | undefined} One that the player has fixed on. Otherwise the length of a drag decides. */
  gait;
  /** The highest floor to go to. */
  level;
  isByModel = false;
  #page;
  #gaits;
  #levels;
  #isOnTable;
  #isByDoors;
  #byModel;
  #confirm;
  #elements;

  /**
   * @param {Page} page
   * @param {Course} course
   * @param {Gait[]} gaits
   * @param {PicturedModel[]} starts
   * @param {Suggested | undefined} suggested
   * @param {Mover} mover
   */
  constructor(page, course, gaits, starts, suggested, mover) {
    const change = (/** @type {() => void} */ how) => () => (how(), mover.replan());
    this.#page = page;
    this.#isOnTable = starts.length > 0;
    this.level = starts[0]?.position[2] ?? 0;
    this.#gaits = new Map(
      gaits.flatMap((gait) => {
        const fix = change(() => (this.gait = this.gait === gait ? undefined : gait));
        const label = gait.choice && labelOf(page, course.question, { ...gait.choice, target: undefined });
        return label ? [[gait, button(label, fix, { class: "choice" })]] : [];
      }),
    );
    this.#levels = new Map(
      levelsNear(page, starts, Math.max(...gaits.map(reachOf))).map((level) => [
        level,
        button(level ? `▲ ${inches(level)}` : "Ground", change(() => (this.level = level)), { title: "Floor (F)" }),
      ]),
    );
    this.#byModel = button("By model", change(() => (this.isByModel = !this.isByModel)), { title: "Drag one model at a time (M, or hold Alt)" });
    this.#confirm = button("", mover.confirm, { class: "choice primary", title: "Enter" });
    const turns = [
      button("↺", () => mover.turn(TURN), { class: "turn", title: "Turn left (Q)", "aria-label": "Turn left" }),
      button("↻", () => mover.turn(-TURN), { class: "turn", title: "Turn right (E)", "aria-label": "Turn right" }),
    ];
    const pick = course.as("pick");
    const others = pick?.question.options.flatMap((_, option) =>
      gaits.some((gait) => gait.option === option) ? [] : choiceButton(page, pick, option, suggested),
    );
    this.#isByDoors = pick?.question.options.some(({ intent }) => intent === "open" || intent === "shut");
    this.question = gaits[0].course.question;
    this.#elements = [
      this.#confirm,
      ...(this.#gaits.size ? [group("Gait", ...this.#gaits.values())] : []),
      group("Turn", ...turns),
      ...(this.#levels.size > 1 ? [group("Floor", ...this.#levels.values())] : []),
      this.#byModel,
      ...(others ?? []),
    ];
  }

  /** @param {string} key */
  key(key) {
    const levels = [...this.#levels.keys()];
    if (key === "m") this.#byModel.click();
    else if (key === "f") this.#levels.get(levels[(levels.indexOf(this.level) + 1) % levels.length])?.click();
    return key === "m" || key === "f";
  }

  /** @type {(plan: Plan | undefined, planned: Gait | undefined, isHeld: boolean) => void} */
  show(plan, planned, isHeld) {
    const { prompt: title, unit, steerable } = this.question;
    for (const [gait, element] of this.#gaits) {
      element.ariaPressed = String(gait === this.gait);
      element.classList.toggle("in-use", gait === planned);
    }
    for (const [level, element] of this.#levels) element.ariaPressed = String(level === this.level);
    this.#byModel.ariaPressed = String(this.isByModel || !steerable);
    const goes = plan ? plan.steps.length > 0 : this.question.suggests_a_move;
    this.#confirm.textContent = !this.#isOnTable ? "Place here" : goes ? "Confirm move" : "Stay put";
    this.#confirm.classList.toggle("primary", Boolean(plan) && !plan?.faults.length);
    this.#page.dock.prompt({ title, unit, hint: this.#hint(isHeld), faults: plan?.faults, options: this.#elements });
  }

  /** @param {boolean} isHeld */
  #hint(isHeld) {
    if (this.isByModel || !this.question.steerable) return "Drag any model, and then confirm.";
    if (isHeld) return "Adjust it, and then confirm.";
    if (this.#isByDoors) return "Drag it, through a door if you like, or click a marked door to open or shut it.";
    return this.#isOnTable ? "Drag it, or click a place to try it there first." : "Click where it goes. Shift-click to adjust it first.";
  }
}

/** @type {(page: Page, starts: PicturedModel[], reach: number) => number[]} The ground, and the floors that may be in reach. */
function levelsNear({ board }, starts, reach) {
  const floors = board.terrain.flatMap((piece) => piece.floors ?? []);
  const isNear = (/** @type {(typeof floors)[0]} */ { outline }) =>
    !starts.length || outline.some((corner) => starts.some(({ position }) => distance(corner, position) < reach + WIDEST_FLOOR / 2));
  return [...new Set([0, ...floors.filter(isNear).map(({ height }) => height)])].sort((a, b) => a - b);
}
