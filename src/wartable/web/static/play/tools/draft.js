/** A move that is being tried out: the plan for it, kept up to date by the server and drawn on the table. */

import { svg } from "wartable/common/dom.js";
import { inches } from "wartable/common/words.js";
import { Latest } from "wartable/play/latest.js";
import { costOf } from "wartable/play/tools/choices.js";
import { caption } from "wartable/table/captions.js";
import { at, boundsOf, centreOf, points, reach } from "wartable/table/geometry.js";
import { Models } from "wartable/table/models.js";

/** @import { Plan, Query, Steps } from "wartable/play/asking.js" */
/** @import { Gait } from "wartable/play/tools/gaits.js" */
/** @import { Page } from "wartable/play/types.js" */

/** @typedef {Extract<Query, { query: "plan-unit" | "plan-model" | "plan-turn" | "judge" }>} Planning */

export class Draft {
  /** @type {Plan | undefined} */
  plan;
  #page;
  #onChange;
  #ghosts;
  #under;
  #over;
  #latest = new Latest();
  /** @type {Promise<unknown> | undefined} */
  #settling;
  /** Counts the times that it has been wiped, so that a plan asked for before one is not drawn after it. */
  #wipes = 0;

  /**
   * @param {Page} page
   * @param {Gait} gait
   * @param {() => void} onChange
   */
  constructor(page, gait, onChange) {
    this.#page = page;
    this.#onChange = onChange;
    /** The one that the plan is for. */
    this.gait = gait;
    this.#ghosts = new Models(page.cards);
    this.#ghosts.element.classList.add("ghosts");
    this.#under = page.board.tabletop.layer("under");
    this.#over = page.board.tabletop.layer("over");
  }

  /** The models as the plan leaves them. */
  get models() {
    const { board, cards } = this.#page;
    const now = board.picture.units.flatMap(({ models }) => models);
    const asItIs = (/** @type {number} */ id) => now.find((model) => model.id === id) ?? { wounds: cards.models[id].wounds };
    return this.plan?.standing.map(([id, position]) => ({ ...asItIs(id), id, position })) ?? [];
  }

  /** @type {(gait: Gait, query: Planning) => void} For a stream of changes, of which only the last matters. */
  follow(gait, query) {
    this.#latest.run(() => this.#plan(gait, query));
  }

  /** @type {(gait: Gait, query: Planning) => Promise<Plan | undefined>} */
  settle(gait, query) {
    this.#latest.drop();
    return (this.#settling = this.#plan(gait, query));
  }

  /** @type {(gait: Gait | undefined, change: (steps: Steps) => Planning) => void} It builds on any change still on its way. */
  amend(gait, change) {
    this.#latest.drop();
    this.#settling = this.settled().then((plan) => this.#plan(gait ?? this.gait, change(plan?.steps ?? [])));
  }

  /** The plan, once every change that has been asked for is in it. */
  async settled() {
    await this.#settling;
    return this.plan;
  }

  wipe() {
    this.#wipes++;
    this.#latest.drop();
    this.plan = undefined;
    this.#under.replaceChildren();
    this.#over.replaceChildren();
    this.#page.board.tabletop.markModels("leaving", []);
  }

  close() {
    this.wipe();
    this.#under.remove();
    this.#over.remove();
  }

  /** @type {(gait: Gait, query: Planning) => Promise<Plan | undefined>} */
  async #plan(gait, query) {
    const wipes = this.#wipes;
    const plan = await gait.course.ask(query);
    if (!plan || wipes !== this.#wipes) return undefined;
    [this.plan, this.gait] = [plan, gait];
    this.#draw(plan);
    this.#onChange();
    return plan;
  }

  /** @param {Plan} plan */
  #draw({ steps, standing, links, strays, faults, opens, inches: length }) {
    const { board, cards } = this.#page;
    const { player, allowance } = this.gait.course.question;
    const places = new Map(standing);
    const line = (/** @type {number[]} */ models) => points(models.flatMap((model) => [places.get(model) ?? []].filter((it) => it.length === 4)));
    const trails = steps.map(([, path]) => svg("polyline", { class: "way", points: points(path) }));
    const bonds = links.map((pair) => svg("polyline", { class: "bond", points: line(pair) }));
    const rings = standing
      .filter(([model]) => strays.includes(model))
      .map(([model, end]) => svg("circle", { class: "stray", transform: at(end), r: reach(cards.models[model].footprint) + 0.35 }));
    this.#ghosts.draw([{ models: this.models }]);
    this.#under.replaceChildren(svg("g", { "data-player": player }, ...trails));
    const kind = faults.length ? "draft illegal" : "draft";
    this.#over.replaceChildren(svg("g", { class: kind }, ...bonds, this.#ghosts.element, ...rings));
    board.tabletop.markModels("leaving", [...places.keys()]);
    if (allowance === null || !steps.length) return;
    const ends = [...places.values()];
    const widest = Math.max(...standing.map(([model]) => reach(cards.models[model].footprint)));
    const cost = this.gait.choice ? costOf(this.gait.choice) : "";
    const doors = opens > 1 ? `opens ${opens} doors` : opens ? "opens a door" : "";
    const words = [`${inches(length)} of ${inches(allowance)}`, this.gait.choice?.label.replace(/,? up to .*/, ""), doors, cost];
    const tone = faults.length ? "said illegal" : cost ? "said costly" : "said";
    this.#over.append(caption([centreOf(ends)[0], boundsOf(ends).north + widest], tone, words.filter(Boolean).join(" · "), -12));
  }
}
