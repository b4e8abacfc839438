/** Draws a Table, the armies' cards and a Picture. It knows no rule, and nothing of where its Pictures come from. */

import { numberAt, svg } from "wartable/common/dom.js";
import { Camera } from "wartable/table/camera.js";
import { Details } from "wartable/table/details.js";
import { Effects } from "wartable/table/effects.js";
import { along } from "wartable/table/geometry.js";
import { drawGround } from "wartable/table/ground.js";
import { Labels } from "wartable/table/labels.js";
import { coveredMarkers, drawFallen, drawMarker, drawMarkerTag, drawOverlay, rimOf } from "wartable/table/markings.js";
import { Models } from "wartable/table/models.js";
import { drawTerrain, terrainIn } from "wartable/table/terrain.js";
import { drawTextures } from "wartable/table/textures.js";

/** @import { Action, Cards, Picture, PicturedModel, Position, Table } from "wartable/table/types.js" */

/** How far through an action its blows land. The style sheet's `--landed` agrees. */
const IMPACT = 0.6;
const ON_TOP = ["token", "objective"];

export class Tabletop {
  #table;
  #cards;
  #view = svg("svg", { role: "img", "aria-label": "The table" });
  #overlays = svg("g");
  #tokens = svg("g");
  #terrain = svg("g");
  /** How the pieces in `#terrain` have been altered, as JSON. */
  #altered = "[]";
  #markings = svg("g");
  #chalk = svg("g", { "clip-path": "url(#table-top)" });
  #below = svg("g");
  #above = svg("g");
  #tags = svg("g");
  #models;
  #labels;
  details;
  /** @type {Picture | undefined} */
  #picture;
  /** @type {Action | undefined} */
  #action;
  /** @type {Map<number, Position[]>} The way that each model goes in the action. */
  #paths = new Map();
  /** @type {number[]} */
  #involved = [];
  /** @type {Position[]} Where the action marks models. */
  #marked = [];
  #namesAll = true;
  #progress = 1;

  /**
   * @param {HTMLElement} host
   * @param {Table} table
   * @param {Cards} cards
   */
  constructor(host, table, cards) {
    this.#table = table;
    this.#cards = cards;
    this.#models = new Models(cards);
    this.#labels = new Labels(table, cards);
    this.details = new Details(table, cards);
    this.#terrain.append(drawTerrain(table.terrain));
    this.#view.append(drawTextures(), drawGround(table), this.#overlays, this.#terrain, this.#tokens, this.#markings);
    this.#view.append(this.#chalk, this.#below, this.#models.element, this.#tags, this.#above, this.#labels.element);
    host.classList.add("tabletop");
    host.append(this.#view, this.details.element);
    this.camera = new Camera(this.#view, table, () => this.seek(this.#progress));
    this.camera.fit();

    this.#view.addEventListener("pointermove", (event) => this.#point(event));
    this.#view.addEventListener("pointerup", (event) => this.#point(event));
    this.#view.addEventListener("pointerleave", (event) => {
      if (event.pointerType === "touch") return;
      this.details.hide();
      this.pickOut(undefined);
    });
  }

  /**
   * Shows a moment, with the marks of the action that led to it. `seek` goes back into that action.
   * @param {Picture} picture
   * @param {{ action?: Action, fallen?: PicturedModel[], involved?: number[] }} extras `involved` units stand out.
   */
  show(picture, { action, fallen = [], involved = [] } = {}) {
    const [table, cards] = [this.#table, this.#cards];
    const effects = new Effects(cards, action ?? { before: picture, events: [] });
    this.#picture = picture;
    this.#action = action;
    this.#paths = pathsOf(action);
    const overlays = (picture.overlays ?? []).map((overlay, _, all) => drawOverlay(overlay, table, cards, all));
    this.#overlays.replaceChildren(...overlays);
    this.#tokens.replaceChildren(...overlays.filter(({ dataset }) => ON_TOP.includes(dataset.kind ?? ""))); // they lie on the terrain
    this.#alterTerrain(picture);
    this.#markings.replaceChildren(drawTerrain(picture.terrain ?? [], table.terrain.length));
    this.#markings.append(...fallen.map((model) => drawFallen(model, cards)));
    this.#markings.append(...picture.markers.map(drawMarker));
    this.#tags.replaceChildren(...coveredMarkers(picture).map(drawMarkerTag));
    this.#below.replaceChildren(effects.below);
    this.#above.replaceChildren(effects.above);
    this.details.hide();
    this.#involved = involved;
    this.#marked = effects.marked;
    this.seek(1);
  }

  /** @param {number} progress How far through the action to be, from 0 to 1. */
  seek(progress) {
    if (!this.#picture) return;
    this.#progress = progress;
    const { units, markers } = progress < IMPACT && this.#action ? this.#action.before : this.#picture;
    const eased = progress * progress * (3 - 2 * progress);
    const underWay = (/** @type {PicturedModel} */ model) => {
      const path = progress < 1 && this.#paths.get(model.id);
      return path ? { ...model, position: along(path, eased) } : model;
    };
    const moving = units.map((unit) => ({ ...unit, models: unit.models.map(underWay) }));
    this.#models.draw(moving);
    const named = units.filter(({ statuses }) => this.#namesAll || statuses?.length).map(({ id }) => id);
    const keptClear = [...markers.map(({ point }) => point), ...coveredMarkers({ units, markers }).map(rimOf), ...this.#marked];
    this.#labels.draw(moving, keptClear, [...this.#involved, ...named], this.camera.pixel);
    this.mark("involved", this.#involved);
    for (const layer of [this.#below, this.#above]) layer.style.setProperty("--progress", String(progress));
  }

  /** @param {number | undefined} unit The one unit to light up, or none. */
  pickOut(unit) {
    this.mark("picked", unit === undefined ? [] : [unit]);
  }

  /** @param {boolean} shown Whether every unit is named, or only those that stand out or have a status. */
  showNames(shown) {
    this.#namesAll = shown;
    this.seek(this.#progress);
  }

  /**
   * A new layer for a page's own drawings, in the table's inches.
   * @param {"under" | "over"} side Of the models. What is under them ends at the table's edge.
   */
  layer(side) {
    const layer = svg("g", { class: "layer" });
    if (side === "under") this.#chalk.append(layer);
    else this.#view.append(layer);
    return layer;
  }

  /** @type {(mark: string, models: number[]) => void} Gives a class to these models, and to no others. */
  markModels(mark, models) {
    this.#models.mark(mark, models);
  }

  /** @type {(mark: string, units: number[]) => void} Gives a class to these units, and to no others. */
  mark(mark, units) {
    const marked = this.#picture?.units.filter(({ id }) => units.includes(id)) ?? [];
    const joined = marked.flatMap(({ models }) => models.map(({ id }) => id));
    const own = this.#cards.models.flatMap(({ unit }, model) => (units.includes(unit) ? model : []));
    this.#models.mark(mark, [...own, ...joined]);
    this.#labels.mark(mark, units);
  }

  /** @param {Picture} picture The table's own pieces are drawn again only when one of them changes. */
  #alterTerrain(picture) {
    const altered = JSON.stringify(picture.altered_terrain ?? []);
    if (altered !== this.#altered) this.#terrain.replaceChildren(drawTerrain(terrainIn(this.#table, { ...picture, terrain: [] })));
    this.#altered = altered;
  }

  /** @param {PointerEvent} event */
  #point(event) {
    this.pickOut(numberAt(event, "unit"));
    if (this.#picture && !event.buttons) this.details.point(event, this.#picture);
    else this.details.hide();
  }
}

/** @param {Action | undefined} action */
function pathsOf(action) {
  /** @type {Map<number, Position[]>} */
  const paths = new Map();
  const steps = action?.events.flatMap((event) => (event.event === "Moved" ? event.steps : [])) ?? [];
  for (const [model, path] of steps) paths.set(model, [...(paths.get(model) ?? []), ...path]);
  return paths;
}
