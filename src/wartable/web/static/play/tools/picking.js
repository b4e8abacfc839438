/** Picking one option: by its button, or by clicking the unit, model or marker that it is about. */

import { button, html } from "wartable/common/dom.js";
import { picked } from "wartable/play/course.js";
import { Aim } from "wartable/play/tools/aim.js";
import { choiceButton, firstPickOf, MOST_NAMED, pointsAt } from "wartable/play/tools/choices.js";
import { drawHandles, pieceAt } from "wartable/play/tools/handles.js";
import { badgeOf } from "wartable/table/liveries.js";

/** @import { Choice, PickQuestion, Suggested } from "wartable/play/asking.js" */
/** @import { Course } from "wartable/play/course.js" */
/** @import { Drag, Page, Pointer, Tool } from "wartable/play/types.js" */

/** With more options aimed at units than this, those that share a target are behind one button. */
const MOST_LISTED = 6;

/** @implements {Tool} */
export class Picking {
  #page;
  #course;
  #suggested;
  #aim;
  /** @type {number[]} If the options are several units' attacks, those units. */
  #attackers;
  /** @type {number | undefined} The unit whose options are on offer. */
  #unit;
  /** @type {Map<number | undefined, number[]>} The options that are aimed at each unit on the table. */
  #byTarget = new Map();
  /** @type {number | undefined} A target that has been clicked, and has several options to choose among. */
  #opened;
  /** @type {Map<number | undefined, number>} */
  #byModel;
  #handles;
  /** @type {Choice[]} The options, with no piece of terrain but for those that are on offer. */
  #offered = [];

  /**
   * @param {Page} page
   * @param {Course<PickQuestion>} course
   * @param {Suggested} [suggested]
   */
  constructor(page, course, suggested) {
    this.#page = page;
    this.#course = course;
    this.#suggested = suggested;
    const { options, unit } = course.question;
    this.#aim = new Aim(page, course);
    this.#handles = page.board.tabletop.layer("over");
    const deeds = options.filter(({ intent }) => intent !== "pass");
    const charges = unit === undefined && deeds.every(({ intent }) => intent === "charge") ? deeds : [];
    this.#attackers = [...new Set(charges.flatMap((choice) => choice.unit ?? []))];
    this.#byModel = standingAlone(options, ({ model, target }) => (target === undefined || page.cards.models[model ?? -1]?.unit === target ? model : undefined));
    if (this.#byModel.size < 2) this.#byModel.clear();
    page.board.tabletop.markModels("eligible", [...this.#byModel.keys()].flatMap((model) => model ?? []));
    page.board.tabletop.mark("ready", this.#attackers);
    const lone = this.#attackers.length === 1 ? this.#attackers[0] : undefined;
    this.#choose(unit ?? (charges.length ? (options[firstPickOf(suggested) ?? -1]?.unit ?? lone) : undefined));
  }

  /** @type {(pointer: Pointer) => Drag | undefined} An attacker may be dragged onto its target. */
  grab({ unit }) {
    if (unit === undefined || !(this.#attackers.includes(unit) || (unit === this.#unit && this.#byTarget.size))) return;
    return {
      move: (pointer) => {
        if (unit !== this.#unit) this.#choose(unit);
        this.hover(pointer);
      },
      drop: (pointer) => this.click(pointer),
      cancel: () => this.hover(undefined),
    };
  }

  /** @param {Pointer} pointer A finger cannot hover, so its first tap on a target shows the odds. */
  click(pointer) {
    const { unit, model, marker, touch, point } = pointer;
    const onMarker = this.#course.question.options.findIndex((choice) => marker !== undefined && choice.marker === marker);
    const onPiece = unit === undefined ? pieceAt(this.#page, { options: this.#offered }, point) : undefined;
    const aimed = this.#byTarget.get(unit) ?? [];
    const option = aimed[0] ?? this.#byModel.get(model) ?? (onMarker < 0 ? onPiece : onMarker);
    if (unit !== undefined && this.#attackers.includes(unit)) this.#choose(unit);
    else if (aimed.length > 1) this.#choose(this.#unit, unit);
    else if (touch && this.#byTarget.has(unit) && this.#aim.target !== unit) this.hover(pointer);
    else if (option !== undefined) this.#course.give(picked(option));
    else if (this.#isBarred(unit) || this.#isLeftOut(unit)) this.hover(pointer);
    else return false;
    return true;
  }

  /** @param {Pointer | undefined} pointer */
  hover(pointer) {
    const option = this.#byTarget.get(pointer?.unit)?.[0];
    if (pointer && (option !== undefined || this.#isBarred(pointer.unit))) this.#aim.at(this.#unit, pointer, option);
    else if (pointer && this.#isLeftOut(pointer.unit)) this.#aim.excuse(pointer);
    else if (pointer || !this.#aim.isByTouch) this.#aim.lower();
  }

  /** @param {string} key */
  key(key) {
    const option = firstPickOf(this.#suggested);
    if (key === "Escape" && this.#opened !== undefined) this.#choose(this.#unit);
    else if (key === "Enter" && option !== undefined) this.#course.give(picked(option));
    else return false;
    return true;
  }

  close() {
    const { tabletop } = this.#page.board;
    this.#aim.close();
    this.#handles.remove();
    for (const mark of ["target", "barred", "eligible", "picked"]) tabletop.mark(mark, []);
    if (!this.#course.isTentative) for (const mark of ["ready", "selected"]) tabletop.mark(mark, []);
  }

  /** @param {number | undefined} unit Whether it is an enemy that cannot be attacked, when others can. */
  #isBarred(unit) {
    const { cards } = this.#page;
    const targets = [...this.#byTarget.keys()].map((target) => cards.units[target ?? 0].player);
    const isAttack = this.#course.question.options.some(({ intent }) => intent === "shoot" || intent === "charge");
    return unit !== undefined && isAttack && targets.includes(cards.units[unit].player);
  }

  /** @param {number | undefined} unit Whether it is one of the player's own that cannot attack, when others can. */
  #isLeftOut(unit) {
    const isOwn = unit !== undefined && this.#page.cards.units[unit].player === this.#course.question.player;
    return isOwn && this.#attackers.length > 0 && !this.#attackers.includes(unit);
  }

  /** @type {(unit: number | undefined, opened?: number) => void} */
  #choose(unit, opened) {
    const { board, dock, cards } = this.#page;
    const { options, prompt } = this.#course.question;
    const isOwn = (/** @type {Choice} */ choice) => unit !== undefined && choice.unit === unit;
    const isOnTable = (/** @type {Choice} */ { target }) => board.modelsOf(target).length > 0;
    this.#unit = unit;
    this.#opened = opened;
    if (opened !== undefined) this.#aim.lower();
    this.#byTarget = grouped(options, (choice) => (isOwn(choice) && isOnTable(choice) && !this.#byModel.has(choice.model) ? choice.target : undefined));
    for (const [target, aimed] of this.#byTarget) {
      if (aimed.length > 1 && aimed.some((option) => options[option].intent !== "shoot")) this.#byTarget.delete(target);
    }
    board.tabletop.mark("target", [...this.#byTarget.keys()].flatMap((target) => target ?? []));
    const hosts = board.picture.units.filter(({ models }) => models.length).map(({ id }) => id);
    board.tabletop.mark("barred", hosts.filter((other) => !this.#byTarget.has(other) && this.#isBarred(other)));
    board.tabletop.mark("selected", unit === undefined ? [] : [unit]);

    const isClosing = (/** @type {Choice} */ { intent }) => this.#attackers.length > 0 && intent === "pass";
    const isOffered = (/** @type {Choice} */ choice) => !this.#attackers.length || isOwn(choice);
    this.#offered = options.map((choice) => (isOffered(choice) ? choice : { ...choice, piece: undefined }));
    this.#handles.replaceChildren(...drawHandles(this.#page, { options: this.#offered }));
    const buttonsFor = (/** @type {(choice: Choice) => boolean} */ isWanted) =>
      options.flatMap((choice, option) => (isWanted(choice) ? this.#button(option) : []));
    const title = unit === undefined || prompt.includes(cards.units[unit].name) ? prompt : `${cards.units[unit].name}: ${prompt}`;
    dock.prompt({ title, unit, hint: this.#hint(), options: opened === undefined ? buttonsFor(isOffered) : this.#buttonsAt(opened) });
    if (!this.#attackers.length) return;
    dock.roster(this.#attackers.map((attacker) => this.#chip(attacker)));
    dock.closing(buttonsFor(isClosing));
  }

  #hint() {
    if (this.#opened !== undefined) return "";
    if (this.#byTarget.size > 1 || (this.#byTarget.size && this.#attackers.length)) return "Click a marked unit.";
    if (this.#handles.childElementCount) return "Click a marked piece of terrain.";
    if (this.#attackers.length) return "Click a unit that is ringed, and then its target.";
    return this.#byModel.size ? "Click a marked model." : "";
  }

  /** @param {number} target */
  #buttonsAt(target) {
    const aimed = this.#byTarget.get(target) ?? [];
    const back = button("Another target", () => this.#choose(this.#unit), { title: "Esc" });
    return [...aimed.map((option) => choiceButton(this.#page, this.#course, option, this.#suggested)), back];
  }

  /** @param {number} target It stands for all the options that are aimed at a unit. */
  #opener(target) {
    const { cards } = this.#page;
    const { name } = cards.units[target];
    const isSuggested = this.#byTarget.get(target)?.includes(firstPickOf(this.#suggested) ?? -1);
    const look = `choice${this.#byTarget.size > MOST_NAMED ? " brief" : ""}${isSuggested ? " suggested" : ""}`;
    const element = button([badgeOf(cards, target), html("span", {}, `${name}…`)], () => this.#choose(this.#unit, target), { class: look, title: name, "aria-label": name });
    pointsAt(this.#page, element, { label: name, intent: "shoot", target });
    return element;
  }

  /** @type {(option: number) => HTMLElement | HTMLElement[]} */
  #button(option) {
    const { label, target, unit } = this.#course.question.options[option];
    const aimed = this.#byTarget.get(target) ?? [];
    const isCrowded = this.#byTarget.size > 1 && [...this.#byTarget.values()].flat().length > MOST_LISTED;
    if (target !== undefined && isCrowded && aimed.length > 1 && aimed.includes(option)) return aimed[0] === option ? this.#opener(target) : [];
    const element = choiceButton(this.#page, this.#course, option, this.#suggested);
    if (aimed.length > 1 || aimed[0] !== option || target === undefined) return element;
    if (unit !== this.#course.question.unit) element.firstElementChild?.replaceWith(badgeOf(this.#page.cards, target));
    if (this.#byTarget.size > MOST_NAMED && target !== unit) {
      element.classList.add("brief");
      element.title = element.ariaLabel = label;
    }
    return element;
  }

  /** @param {number} unit */
  #chip(unit) {
    const { name } = this.#page.cards.units[unit];
    const attributes = { class: "chip", title: name, "aria-label": name, "aria-pressed": String(unit === this.#unit) };
    const chip = button([html("span", {}, badgeOf(this.#page.cards, unit))], () => this.#choose(unit), attributes);
    pointsAt(this.#page, chip, { label: name, intent: "activate", unit });
    return chip;
  }
}

/** @typedef {(choice: Choice) => number | undefined} About */

/** @type {(options: Choice[], about: About) => Map<number | undefined, number[]>} The options that are about each subject. */
function grouped(options, about) {
  const groups = new Map();
  for (const [option, subject] of options.map(about).entries()) {
    if (subject !== undefined) groups.set(subject, [...(groups.get(subject) ?? []), option]);
  }
  return groups;
}

/** @type {(options: Choice[], about: About) => Map<number | undefined, number>} */
const standingAlone = (options, about) =>
  new Map([...grouped(options, about)].flatMap(([subject, group]) => (group.length === 1 ? [[subject, group[0]]] : [])));
