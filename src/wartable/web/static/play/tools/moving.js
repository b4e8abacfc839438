/** Moving a unit or setting it down: all of it with one drag, or a model at a time. */

import { svg } from "wartable/common/dom.js";
import { picked } from "wartable/play/course.js";
import { preferences } from "wartable/play/preferences.js";
import { drawBerth, drawReach, levelAt, nudged } from "wartable/play/sketches.js";
import { drawFault, toast } from "wartable/play/toasts.js";
import { firstPickOf } from "wartable/play/tools/choices.js";
import { drawHandles, pieceAt } from "wartable/play/tools/handles.js";
import { Draft } from "wartable/play/tools/draft.js";
import { exitFor, gaitFor, ladderOf, reachOf } from "wartable/play/tools/gaits.js";
import { MoveControls, TURN } from "wartable/play/tools/move-controls.js";
import { centreOf, distance, points } from "wartable/table/geometry.js";

/** @import { Suggested } from "wartable/play/asking.js" */
/** @import { Course } from "wartable/play/course.js" */
/** @import { Planning } from "wartable/play/tools/draft.js" */
/** @import { Gait } from "wartable/play/tools/gaits.js" */
/** @import { Drag, Page, Pointer, Tool } from "wartable/play/types.js" */
/** @import { PicturedModel, Point } from "wartable/table/types.js" */

const LEAST_BERTH_DRAWN = 2; // inches; less would only outline each enemy

/** @implements {Tool} */
export class Moving {
  #page;
  #pick;
  #gaits;
  #ladder;
  #draft;
  #controls;
  #reach;
  #handles;
  /** The unit's models, if they are on the table. */
  #starts;
  /** @type {Point | undefined} Where the whole unit was last sent. */
  #goal;
  /** Whether the draft stays where it is put, to be adjusted and confirmed. */
  #isHeld = false;
  /** @type {number | undefined} The one that was last moved by itself. */
  #model;

  /**
   * @param {Page} page
   * @param {Course} course The move itself, or the Pick among its gaits.
   * @param {Gait[]} gaits
   * @param {Suggested} [suggested]
   */
  constructor(page, course, gaits, suggested) {
    const { models, allowance } = gaits[0].course.question;
    const onTable = page.board.picture.units.flatMap((unit) => unit.models).filter(({ id }) => models.includes(id));
    this.#page = page;
    this.#starts = allowance === null ? [] : onTable;
    this.#pick = course.as("pick");
    this.#gaits = gaits;
    this.#ladder = ladderOf(gaits);
    this.#reach = page.board.tabletop.layer("under");
    this.#handles = page.board.tabletop.layer("over");
    if (this.#pick) this.#handles.append(...drawHandles(page, this.#pick.question));
    this.#draft = new Draft(page, gaits[0], () => this.#show());
    this.#controls = new MoveControls(page, course, gaits, this.#starts, suggested, {
      replan: () => this.#replan(),
      turn: (degrees) => this.#turn(degrees),
      confirm: () => this.#confirm(),
    });
    this.#show();
    const gait = gaits.find(({ option }) => option === firstPickOf(suggested));
    if (gait && suggested?.answer.answer === "Arranged") this.#hold(gait, { query: "judge", steps: suggested.answer.steps });
    else if (!this.#starts.length || gaits[0].course.question.suggests_a_move || (!course.isTentative && gaits[0].course === course)) this.#draft.settle(gaits[0], { query: "plan-unit" });
  }

  /** @type {(pointer: Pointer) => Drag | undefined} */
  grab(pointer) {
    const ghost = this.#isFollowing && !pointer.touch ? undefined : this.#page.board.modelUnder(this.#draft.models, pointer);
    const real = this.#starts.find(({ id }) => id === pointer.model);
    const { steerable, unit } = this.#draft.gait.course.question;
    const model = ghost ?? real;
    if (model && (this.#controls.isByModel || pointer.alt || !steerable)) return this.#dragModel(model, pointer);
    if (!steerable || !(model || (pointer.unit === unit && this.#starts.length))) return undefined;
    const [x, y] = centreOf((ghost ? this.#draft.models : this.#starts).map(({ position }) => position));
    const goalOf = (/** @type {Pointer} */ { point }) => /** @type {Point} */ ([x + point[0] - pointer.point[0], y + point[1] - pointer.point[1]]);
    return {
      move: (to) => this.#draft.follow(...this.#towards(goalOf(to))),
      drop: (to) => this.#send(goalOf(to), to.shift),
      cancel: () => this.#reset(),
    };
  }

  /** @param {Pointer} pointer A click on the ground sets a unit down, or tries a move there. One on a door works it. */
  click({ point, shift, touch, unit }) {
    const door = this.#pick && unit === undefined ? pieceAt(this.#page, this.#pick.question, point) : undefined;
    if (door !== undefined) {
      this.#pick?.give(picked(door));
      return true;
    }
    if (!this.#draft.gait.course.question.steerable || (unit !== undefined && this.#starts.length)) return false;
    if (this.#isHeld && this.#page.board.modelUnder(this.#draft.models, { point, touch })) return true;
    this.#send(point, shift || touch || this.#starts.length > 0);
    return true;
  }

  /** @param {Pointer | undefined} pointer */
  hover(pointer) {
    if (pointer && this.#isFollowing) this.#draft.follow(...this.#towards(pointer.point));
  }

  /** @type {(key: string, shift: boolean) => boolean} */
  key(key, shift) {
    const goal = nudged(this.#goal ?? this.#centre(), key, shift);
    if (goal && this.#draft.gait.course.question.steerable) this.#send(goal, true);
    else if (key === "q" || key === "e") this.#turn((key === "q" ? 1 : -1) * (shift ? TURN / 3 : TURN));
    else if (key === "Enter") this.#confirm();
    else if (key === "Escape" && this.#isHeld) this.#reset();
    else return this.#controls.key(key);
    return true;
  }

  close() {
    this.#draft.close();
    this.#reach.remove();
    this.#handles.remove();
  }

  /** A unit that is not on the table follows the mouse until it is put somewhere. */
  get #isFollowing() {
    return !this.#starts.length && !this.#isHeld && this.#draft.gait.course.question.steerable && !this.#controls.isByModel;
  }

  #centre() {
    return centreOf((this.#draft.plan ? this.#draft.models : this.#starts).map(({ position }) => position));
  }

  /** @type {(inches: number) => Gait} */
  #gaitFor(inches) {
    return this.#controls.gait ?? gaitFor(this.#ladder, inches);
  }

  /** @type {(goal: Point) => [Gait, Planning]} */
  #towards(goal) {
    const far = this.#starts.length ? distance(centreOf(this.#starts.map(({ position }) => position)), goal) : 0;
    const level = levelAt(this.#page.board.terrain, goal, this.#controls.level);
    this.#goal = goal;
    this.#model = undefined;
    return [this.#controls.gait ?? exitFor(this.#gaits, goal) ?? this.#gaitFor(far), { query: "plan-unit", goal, level }];
  }

  /** @type {(goal: Point, hold: boolean) => Promise<void>} */
  async #send(goal, hold) {
    const wasAdjusting = this.#isHeld;
    const plan = await this.#hold(...this.#towards(goal));
    if (plan && !plan.steps.length && this.#starts.length && !hold) toast("It has no legal way to get nearer to there.");
    else if (plan && !hold && !wasAdjusting && !preferences.confirmMoves) this.#confirm();
  }

  /** @type {(model: PicturedModel, from: Pointer) => Drag} */
  #dragModel({ id, position: [x, y] }, from) {
    const [before, gait] = [this.#draft.plan?.steps ?? [], this.#controls.gait ?? this.#draft.gait];
    /** @type {(to: Pointer) => Planning} */
    const query = ({ point }) => {
      /** @type {Point} */
      const goal = [x + point[0] - from.point[0], y + point[1] - from.point[1]];
      return { query: "plan-model", steps: before, model: id, goal, level: levelAt(this.#page.board.terrain, goal, this.#controls.level) };
    };
    return {
      move: (to) => this.#draft.follow(gait, query(to)),
      drop: (to) => {
        [this.#goal, this.#model] = [undefined, id];
        this.#hold(gait, query(to));
      },
      cancel: () => this.#hold(gait, { query: "judge", steps: before }),
    };
  }

  /** @type {Draft["settle"]} */
  #hold(gait, query) {
    this.#isHeld = true;
    return this.#draft.settle(gait, query);
  }

  /** @param {number} degrees */
  #turn(degrees) {
    this.#isHeld = true;
    this.#draft.amend(this.#controls.gait, (steps) => ({ query: "plan-turn", steps, degrees, model: this.#model }));
  }

  /** The gait or the floor has been changed. */
  #replan() {
    const [gait, steps] = [this.#controls.gait ?? this.#draft.gait, this.#draft.plan?.steps];
    const moved = this.#draft.models.find(({ id }) => id === this.#model);
    if (steps && moved) {
      /** @type {Point} */
      const goal = [moved.position[0], moved.position[1]];
      const level = levelAt(this.#page.board.terrain, goal, this.#controls.level);
      this.#draft.settle(gait, { query: "plan-model", steps, model: moved.id, goal, level });
    } else if (this.#goal) {
      this.#draft.settle(...this.#towards(this.#goal));
    } else if (this.#starts.length && this.#controls.level !== this.#starts[0].position[2]) {
      this.#send(this.#centre(), true);
    } else if (steps) {
      this.#draft.settle(gait, this.#starts.length ? { query: "judge", steps } : { query: "plan-unit" });
    }
    this.#show();
  }

  async #confirm() {
    const plan = (await this.#draft.settled()) ?? (await this.#hold(this.#gaitFor(0), { query: "plan-unit" }));
    if (plan?.faults.length) toast(drawFault(plan.faults[0]));
    else if (plan) this.#draft.gait.course.give({ answer: "Arranged", steps: plan.steps });
  }

  #reset() {
    this.#isHeld = false;
    this.#goal = this.#model = undefined;
    this.#draft.wipe();
    if (!this.#starts.length || this.#gaitFor(0).course.question.suggests_a_move) this.#draft.settle(this.#gaitFor(0), { query: "plan-unit" });
    this.#show();
  }

  #show() {
    const { gait, plan } = this.#draft;
    const { area, player, berth = 0 } = gait.course.question;
    const shown = this.#controls.gait ? [this.#controls.gait] : this.#ladder;
    const rings = shown.map((each) => drawReach(this.#page.cards, this.#starts, reachOf(each), Boolean(each.choice?.forgoes?.length)));
    const allowed = svg("polygon", { class: "allowed", points: points(area) });
    const enemies = this.#page.board.picture.units.flatMap((unit) => (unit.player === player ? [] : unit.models));
    const keptClear = berth > LEAST_BERTH_DRAWN ? [drawBerth(this.#page.cards, enemies, berth)] : [];
    this.#reach.replaceChildren(svg("g", { "data-player": player }, allowed, ...(this.#starts.length ? rings : keptClear)));
    this.#controls.show(plan, plan && gait, this.#isHeld);
  }
}
