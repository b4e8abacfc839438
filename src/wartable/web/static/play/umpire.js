/** The pane from which a player proposes what the rules do not provide for. */

import { byId, html } from "wartable/common/dom.js";
import { toast } from "wartable/play/toasts.js";
import { centreOf } from "wartable/table/geometry.js";
import { letterOf } from "wartable/table/liveries.js";
import { Models } from "wartable/table/models.js";

/** @import { Intervention, Lasts } from "wartable/common/protocol.js" */
/** @import { Page } from "wartable/play/types.js" */
/** @import { PicturedModel, Point, Position } from "wartable/table/types.js" */

/** @param {string} id */
const valueOf = (id) => /** @type {HTMLInputElement} */ (byId(`umpire-${id}`)).value;

/** @type {(id: string, options: [value: string | number, label: string][]) => void} Keeps the choice, if it is still offered. */
function offer(id, options) {
  const select = /** @type {HTMLSelectElement} */ (byId(`umpire-${id}`));
  const [was, offered] = [select.value, JSON.stringify(options)];
  if (select.dataset.offered === offered) return;
  select.dataset.offered = offered;
  select.replaceChildren(...options.map(([value, label]) => html("option", { value }, label)));
  if (options.some(([value]) => String(value) === was)) select.value = was;
}

export class Umpire {
  #page;

  /** @param {Page} page */
  constructor(page) {
    const { cards, seat, board } = (this.#page = page);
    const form = byId("umpire-form");
    offer("player", [...cards.armies.entries()]);
    if (!cards.models.some(({ shields }) => shields)) byId("umpire-shielded").remove();
    byId("umpire-modifiers").replaceChildren(...seat.welcome.modifiers.map((value) => html("option", { value })));
    form.addEventListener("change", () => this.show());
    form.addEventListener("submit", (event) => (event.preventDefault(), this.#submit()));
    form.addEventListener("pointerleave", () => board.tabletop.markModels("eligible", []));
    form.addEventListener("pointermove", () => board.tabletop.markModels("eligible", this.#subjects().map(({ id }) => id)));
    byId("umpire-point").addEventListener("click", () => this.#pointOut());
  }

  show() {
    const { cards, board } = this.#page;
    const action = valueOf("action");
    for (const field of byId("umpire-form").querySelectorAll("[data-for]")) {
      field.toggleAttribute("hidden", !field.getAttribute("data-for")?.split(" ").includes(action));
    }
    const standing = board.picture.units.flatMap(({ models }) => models);
    const isAbsent = (/** @type {number} */ model) => !standing.some(({ id }) => id === model);
    const isFit = (/** @type {number} */ model) => action !== "SetShields" || cards.models[model].shields > 0;
    const modelsOf = (/** @type {number} */ unit) =>
      action === "RestoreModel" ? [...cards.models.keys()].filter((id) => cards.models[id].unit === unit && isAbsent(id)) : board.modelsOf(unit).map(({ id }) => id).filter(isFit);
    const isOffered = (/** @type {number} */ unit) => (action.endsWith("Modifier") ? board.picture.units.some(({ id }) => id === unit) : modelsOf(unit).length);
    offer("unit", [...cards.units.keys()].filter(isOffered).map((unit) => [unit, `${letterOf(unit)} · ${cards.units[unit].name}`]));
    const unit = Number(valueOf("unit"));
    offer("model", modelsOf(unit).map((id) => [id, `${cards.models[id].name} #${id}`]));
    const { hull_points: isArmoured = false, parts = [] } = cards.models[Number(valueOf("model"))] ?? {};
    offer("part", parts.map(([part]) => [part, part]));
    byId("umpire-parts").hidden = action !== "SetWounds" || !parts.length;
    byId("umpire-measure").textContent = `${isArmoured ? "Hull Points" : "Wounds"} left`;
    offer("status", board.picture.units.find(({ id }) => id === unit)?.statuses?.map((status) => [status, status]) ?? []);
  }

  /** The models on the table that the form is about. */
  #subjects() {
    const [action, models] = [valueOf("action"), this.#page.board.modelsOf(Number(valueOf("unit")))];
    if (action === "ChangeScore") return [];
    return action === "MoveUnit" || action.endsWith("Modifier") ? models : models.filter(({ id }) => id === Number(valueOf("model")));
  }

  #submit() {
    const [unit, model] = ["unit", "model"].map((id) => Number(valueOf(id)));
    const action = valueOf("action");
    if (action !== "ChangeScore" && !valueOf("unit")) return toast("There is no unit that this could be done to.");
    switch (action) {
      case "SetWounds":
        return this.#propose({ action, model, wounds: Number(valueOf("wounds")), part: valueOf("part") });
      case "SetShields":
        return this.#propose({ action, model, shields: Number(valueOf("shields")) });
      case "RemoveModel":
        return this.#propose({ action, model });
      case "AddModifier":
        return this.#propose({ action, unit, modifier: valueOf("modifier"), lasts: /** @type {Lasts} */ (valueOf("lasts")) });
      case "RemoveModifier":
        return this.#propose({ action, unit, modifier: valueOf("status") });
      case "ChangeScore":
        return this.#propose({ action, player: Number(valueOf("player")), by: Number(valueOf("points")) });
      case "RestoreModel":
        return this.#place([{ id: model, position: [0, 0, 0, 0], wounds: Infinity }], ([[, position]]) => ({ action, model, position }));
      default:
        return this.#place(this.#subjects(), (places) => ({ action: "MoveByHand", places }));
    }
  }

  /** @param {Intervention} intervention */
  #propose(intervention) {
    const { seat } = this.#page;
    if (seat.speaker !== null) seat.request({ command: "Propose", player: seat.speaker, intervention, why: valueOf("why") });
  }

  #pointOut() {
    const { board } = this.#page;
    toast("Click a model.");
    board.takeUp({
      click: ({ unit, model }) => {
        for (const [id, value] of Object.entries({ unit, model })) {
          if (value !== undefined) /** @type {HTMLSelectElement} */ (byId(`umpire-${id}`)).value = String(value);
          this.show();
        }
        board.takeUp(undefined);
        return true;
      },
      close() {},
    });
  }

  /** @type {(models: PicturedModel[], intervene: (places: [number, Position][]) => Intervention) => void} */
  #place(models, intervene) {
    const { board, cards } = this.#page;
    const [ghosts, layer] = [new Models(cards), board.tabletop.layer("over")];
    const [x, y] = centreOf(models.map(({ position }) => position));
    const [level, turn] = ["level", "turn"].map((id) => Number(valueOf(id)));
    /** @type {(point: Point) => PicturedModel[]} */
    const placedAt = ([east, north]) =>
      models.map(({ position, ...model }) => ({ ...model, position: [position[0] + east - x, position[1] + north - y, level, position[3] + turn] }));
    ghosts.element.classList.add("ghosts");
    layer.append(ghosts.element);
    toast("Click where it goes.");
    board.takeUp({
      hover: (pointer) => ghosts.draw([{ models: pointer ? placedAt(pointer.point) : [] }]),
      click: ({ point }) => {
        this.#propose(intervene(placedAt(point).map(({ id, position }) => [id, position])));
        board.takeUp(undefined);
        return true;
      },
      close: () => layer.remove(),
    });
  }
}
