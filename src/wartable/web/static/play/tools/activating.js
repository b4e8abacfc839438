/** Choosing which unit acts next. The choice binds the player only once the unit does something. */

import { button, html } from "wartable/common/dom.js";
import { picked } from "wartable/play/course.js";
import { Aim } from "wartable/play/tools/aim.js";
import { choiceButton, firstPickOf, labelOf, MOST_NAMED, pointsAt } from "wartable/play/tools/choices.js";
import { badgeOf } from "wartable/table/liveries.js";

/** @import { PickQuestion, Suggested } from "wartable/play/asking.js" */
/** @import { Course } from "wartable/play/course.js" */
/** @import { toolFor } from "wartable/play/tools/choose.js" */
/** @import { Drag, Page, Pointer, Tool } from "wartable/play/types.js" */

/** @implements {Tool} */
export class Activating {
  #page;
  #course;
  #toolFor;
  #suggested;
  #aim;
  /** @type {Map<number, HTMLElement>} For each option that activates a unit. */
  #chips = new Map();
  /** @type {Map<number, HTMLElement>} Kept, so that a click on one is never lost. */
  #summonses = new Map();
  /** @type {Set<number>} Those whose unit has nothing that it could do. */
  #idle = new Set();
  /** @type {number | undefined} */
  #selected;
  /** @type {Tool | undefined} The selected unit's own. */
  #tool;
  /** Settles once that is ready. */
  #selecting = Promise.resolve();
  #selections = 0;
  #isClosed = false;

  /**
   * @param {Page} page
   * @param {Course<PickQuestion>} course
   * @param {typeof toolFor} makeTool
   * @param {Suggested} [suggested]
   */
  constructor(page, course, makeTool, suggested) {
    this.#page = page;
    this.#course = course;
    this.#toolFor = makeTool;
    this.#suggested = suggested;
    this.#aim = new Aim(page, course);
    const { options } = course.question;
    for (const [option, { intent, unit }] of options.entries()) {
      if (intent === "activate" && unit !== undefined) this.#chips.set(option, this.#chip(option, unit));
    }
    const others = [...options.keys()].filter((option) => !this.#chips.has(option));
    page.dock.roster([...this.#chips.values()]);
    page.dock.closing(others.map((option) => choiceButton(page, course, option, suggested)));

    const isDeploying = options.every(({ unit }) => !page.board.modelsOf(unit).length) && !others.length;
    const first = firstPickOf(suggested) ?? (isDeploying ? 0 : undefined);
    const onward = suggested?.picks.length ? { ...suggested, picks: suggested.picks.slice(1) } : undefined;
    this.#select(first !== undefined && this.#chips.has(first) ? first : undefined, onward);
    if (!isDeploying) this.#findTheIdle();
  }

  /** @type {(pointer: Pointer) => Drag | undefined} */
  grab(pointer) {
    const option = this.#optionFor(pointer.unit);
    const own = this.#tool?.grab?.(pointer);
    if (own || option === undefined) return own;
    /** @type {Promise<Drag | undefined> | undefined} */
    let started;
    const drag = () => {
      if (option !== this.#selected) this.#select(option);
      return (started ??= this.#selecting.then(() => this.#tool?.grab?.(pointer)));
    };
    return {
      move: async (to) => (await drag())?.move(to),
      drop: async (to) => (await drag())?.drop(to),
      cancel: async () => (await started)?.cancel(),
    };
  }

  /** @param {Pointer} pointer */
  click(pointer) {
    const option = this.#optionFor(pointer.unit);
    if (pointer.touch) this.#excuse(pointer);
    if (option !== undefined && option !== this.#selected) this.#choose(option);
    else if (this.#selected !== undefined && !this.#tool) this.#selecting.then(() => this.#tool?.click?.(pointer));
    else return this.#tool?.click?.(pointer) ?? false;
    return true;
  }

  /** @param {Pointer | undefined} pointer */
  hover(pointer) {
    this.#tool?.hover?.(pointer);
    this.#excuse(pointer);
  }

  /** @param {Pointer | undefined} pointer */
  #excuse(pointer) {
    if (pointer && this.#isLeftOut(pointer.unit)) this.#aim.excuse(pointer);
    else if (pointer || !this.#aim.isByTouch) this.#aim.lower();
  }

  /** @type {(key: string, shift: boolean) => boolean} */
  key(key, shift) {
    if (this.#tool?.key?.(key, shift)) return true;
    const ready = [...this.#chips.keys()].filter((option) => !this.#idle.has(option));
    const suggested = firstPickOf(this.#suggested);
    if (key === "n") this.#select(ready.find((option) => option > (this.#selected ?? -1)) ?? ready[0]);
    else if (key === "Escape" && this.#selected !== undefined) this.#select(undefined);
    else if (key === "Enter" && suggested !== undefined && !this.#tool) this.#course.give(picked(suggested));
    else return false;
    return true;
  }

  close() {
    this.#isClosed = true;
    this.#aim.close();
    this.#tool?.close();
    for (const mark of ["ready", "selected"]) this.#page.board.tabletop.mark(mark, []);
  }

  /** @type {(option: number, unit: number) => HTMLElement} */
  #chip(option, unit) {
    const choice = this.#course.question.options[option];
    const chip = button([badgeOf(this.#page.cards, unit)], () => this.#choose(option), {
      class: this.#page.board.modelsOf(unit).length ? "chip" : "chip off-table",
      title: choice.label,
      "aria-label": choice.label,
    });
    pointsAt(this.#page, chip, choice);
    return chip;
  }

  /** @param {number | undefined} unit */
  #optionFor(unit) {
    return [...this.#chips.keys()].find((option) => this.#course.question.options[option].unit === unit);
  }

  /** @param {number | undefined} unit Whether it is one of the player's own that cannot act. */
  #isLeftOut(unit) {
    const isOwn = unit !== undefined && this.#page.cards.units[unit].player === this.#course.question.player;
    return isOwn && this.#optionFor(unit) === undefined;
  }

  /** @param {number} option If some unit has to act, and this one has nothing to try out first, it goes ahead. */
  #choose(option) {
    this.#select(option, undefined, this.#chips.size === this.#course.question.options.length);
  }

  /** @type {(option: number | undefined, suggested?: Suggested, goesAhead?: boolean) => void} */
  #select(option, suggested, goesAhead) {
    const { board, unitCard } = this.#page;
    const unit = option === undefined ? undefined : this.#course.question.options[option].unit;
    const selection = ++this.#selections;
    this.#tool?.close();
    this.#tool = undefined;
    this.#selected = option;
    for (const [each, chip] of this.#chips) chip.ariaPressed = String(each === option);
    board.tabletop.mark("selected", unit === undefined ? [] : [unit]);
    this.#markTheReady();
    this.#invite();
    if (option === undefined) return;
    unitCard.follow(unit);
    this.#selecting = this.#course.past(option).then(async ({ course, idle }) => {
      const make = course && (await this.#toolFor(this.#page, course, suggested));
      if (selection !== this.#selections || this.#isClosed) return;
      if (make) this.#tool = make();
      else if (goesAhead) this.#course.give(picked(option));
      else this.#offer(option, idle);
    });
  }

  #invite() {
    const { prompt: title, options } = this.#course.question;
    const ready = [...this.#chips.keys()].filter((option) => !this.#idle.has(option));
    const absent = ready.filter((option) => !this.#page.board.modelsOf(options[option].unit).length);
    const how = absent.length < ready.length ? "Click or drag a unit that is ringed." : "Click a unit's letter.";
    const named = this.#selected === undefined && absent.length <= MOST_NAMED ? absent : [];
    const hint = !ready.length ? "No unit has anything left to do." : named.length < ready.length ? how : "";
    this.#page.dock.prompt({ title, hint, options: named.map((option) => this.#summons(option)) });
  }

  /** @param {number} option A unit that is not on the table cannot be clicked there. */
  #summons(option) {
    const { question } = this.#course;
    const element = this.#summonses.get(option) ?? button(labelOf(this.#page, question, question.options[option]), () => this.#choose(option), { class: "choice" });
    this.#summonses.set(option, element);
    return element;
  }

  /** @type {(option: number, idle?: boolean) => void} For a unit whose action cannot be tried out first. */
  #offer(option, idle) {
    const { label, unit = 0 } = this.#course.question.options[option];
    const goAhead = button([html("span", {}, idle ? "Pass" : label)], () => this.#course.give(picked(option)), { class: "choice primary" });
    const hint = idle ? "It has no target, and nothing else that it can do now." : "What follows cannot be tried out first.";
    this.#page.dock.prompt({ title: this.#page.cards.units[unit].name, unit, hint, options: [goAhead] });
    this.#tool = { key: (key) => key === "Enter" && (goAhead.click(), true), close() {} };
  }

  async #findTheIdle() {
    for (const [option, chip] of this.#chips) {
      const { idle } = await this.#course.past(option);
      if (this.#isClosed) return;
      if (!idle) continue;
      this.#idle.add(option);
      chip.classList.add("idle");
      this.#markTheReady();
      if (this.#selected === undefined) this.#invite();
    }
  }

  #markTheReady() {
    const ready = [...this.#chips.keys()].filter((option) => !this.#idle.has(option));
    this.#page.board.tabletop.mark("ready", ready.flatMap((option) => this.#course.question.options[option].unit ?? []));
  }
}
