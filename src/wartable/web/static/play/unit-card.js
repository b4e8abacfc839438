/** A unit's card beside the table, and its arcs and ranges on it. */

import { button, byId, html, svg } from "wartable/common/dom.js";
import { caption } from "wartable/table/captions.js";
import { centreOf, points } from "wartable/table/geometry.js";
import { badgeOf } from "wartable/table/liveries.js";

/** @import { Printed, Sheet } from "wartable/play/asking.js" */
/** @import { Board } from "wartable/play/board.js" */
/** @import { Seat } from "wartable/play/seat.js" */
/** @import { Cards, Overlay } from "wartable/table/types.js" */

const WIDEST_CELL = 7; // a longer value goes on a line of its own
const MOST_BESIDE_A_NAME = 4; // more columns than this go below it

export class UnitCard {
  /** @type {number | undefined} */
  unit;
  /** @type {number | undefined} */
  #selected;
  #element = byId("unit-card");
  #cards;
  #seat;
  #layer;
  /** @type {Overlay[]} */
  #arcs = [];

  /**
   * @param {Cards} cards
   * @param {Seat} seat
   * @param {Board} board
   */
  constructor(cards, seat, board) {
    this.#cards = cards;
    this.#seat = seat;
    this.#layer = board.tabletop.layer("under");
  }

  /** @param {number | undefined} unit The one to show, or none. */
  async show(unit) {
    this.unit = unit;
    this.#arcs = [];
    this.#drawArcs();
    if (unit === undefined) return void (this.#element.hidden = true);
    const sheet = await this.#seat.ask({ query: "sheet", unit });
    if (!sheet || unit !== this.unit) return;
    this.#arcs = sheet.arcs;
    this.#element.replaceChildren(...this.#draw(unit, sheet));
    this.#element.hidden = false;
    this.#drawArcs();
  }

  /** @param {number | undefined} unit One that the player has selected. Its card takes the place of any that is open. */
  follow(unit) {
    this.#selected = unit;
    if (this.unit !== undefined) this.show(unit);
  }

  /** Opens the card of the unit that was last selected, or closes the one that is open. */
  toggle() {
    this.show(this.unit === undefined ? this.#selected : undefined);
  }

  /** Its unit may have moved. */
  refresh() {
    if (this.unit !== undefined) this.show(this.unit);
  }

  /** @param {string} [weapon] The one whose reach is shown. */
  #drawArcs(weapon) {
    const shown = this.#arcs.filter(({ kind, label }) => (kind === "reach" ? label === weapon : !weapon));
    const shapes = shown.map(({ kind, outline }) => svg("polygon", { class: `arc-${kind}`, points: points(outline) }));
    const names = shown.filter(({ kind }) => kind !== "reach").map(({ outline, label = "" }) => caption(centreOf(outline), "arc-name", label));
    this.#layer.replaceChildren(svg("g", { class: weapon ? "reaches" : "" }, ...shapes), ...names);
  }

  /** @type {(unit: number, sheet: Sheet) => HTMLElement[]} */
  #draw(unit, { models, weapons, rules, abilities, track_rows: inForce }) {
    const { name, role, points: cost } = this.#cards.units[unit];
    const close = button("×", () => this.show(undefined), { class: "close", "aria-label": "Close the card" });
    const keywords = new Set(models.flatMap(({ keywords = [], factions = [] }) => [...keywords, ...factions]));
    const profiles = models.map(({ name: model, count = 1, profile, type, weapons: carried = [], rules: own = [], traits = [], track }, nth) => {
      const gear = carried.map((weapon) => (weapon.mount ? `${weapon.name} [${weapon.mount}]` : weapon.name));
      return { name: `${count} × ${model}`, profile, notes: [type ?? "", ...traits, ...new Set(gear), ...own], track, inForce: inForce[nth] };
    });
    const arms = drawProfiles(weapons.map(([weapon, profile]) => ({ name: weapon, profile, notes: [] })));
    for (const [nth, body] of [...arms.tBodies].entries()) {
      body.addEventListener("pointerenter", () => this.#drawArcs(weapons[nth][0]));
      body.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || this.#drawArcs());
    }
    arms.classList.add("weapons");
    return [
      html("h2", {}, badgeOf(this.#cards, unit), html("span", {}, name), close),
      html("p", {}, [role, cost && `${Math.round(cost)} points`, ...rules].filter(Boolean).join(" · ")),
      drawProfiles(profiles),
      ...models.flatMap(({ profiles: parts }) => (parts ? drawParts(parts) : [])),
      arms,
      html("ul", { class: "abilities" }, ...abilities.map(drawAbility), ...(keywords.size ? [drawEntry("Keywords", [...keywords].join(", "))] : [])),
    ];
  }
}

/** @type {(name: string, ...words: (string | HTMLElement)[]) => HTMLElement} */
const drawEntry = (name, ...words) => html("li", {}, html("b", {}, name), " ", ...words);

/** @param {Sheet["abilities"][0]} ability */
function drawAbility({ name, applied, lacks, readings = [] }) {
  const warning = html("span", { class: "unapplied" }, lacks ? ` Not all applied: ${lacks}` : " Not applied");
  return drawEntry(name, readings.join(" / "), applied ? "" : warning);
}

/** @param {Record<string, Printed>} parts The rows of a model that has one for each of its parts. */
function drawParts(parts) {
  const columns = [...new Set(Object.values(parts).flatMap((row) => Object.keys(row)))];
  const rows = Object.entries(parts).map(([name, row]) =>
    html("tr", {}, html("th", {}, name), ...columns.map((heading) => html("td", {}, String(row[heading] ?? "-")))),
  );
  const headings = html("tr", {}, html("td"), ...columns.map((heading) => html("td", {}, heading)));
  return html("table", {}, html("thead", {}, headings), html("tbody", {}, ...rows));
}

/** @param {{ name: string, profile: Printed, notes: string[], track?: Printed[], inForce?: number | null }[]} rows */
function drawProfiles(rows) {
  const headings = [...new Set(rows.flatMap(({ profile }) => Object.keys(profile)))];
  const columns = headings.filter((heading) => rows.every(({ profile }) => String(profile[heading] ?? "").length <= WIDEST_CELL));
  const bodies = rows.map(({ name, profile, notes, track = [], inForce }) => {
    const long = Object.keys(profile).filter((heading) => !columns.includes(heading));
    const words = [...long.map((heading) => (notes.length ? `${heading}: ${profile[heading]}` : profile[heading])), ...notes];
    const cellsOf = (/** @type {Printed} */ row) => columns.map((heading) => html("td", {}, String(row[heading] ?? "")));
    const cells = cellsOf(profile);
    const figures = columns.length > MOST_BESIDE_A_NAME
      ? [html("tr", {}, html("th", { colspan: columns.length + 1 }, name)), html("tr", {}, html("td"), ...cells)]
      : [html("tr", {}, html("th", {}, name), ...cells)];
    return html(
      "tbody",
      {},
      ...figures,
      ...track.map((row, nth) => html("tr", { class: "track", "aria-current": nth === inForce ? "true" : undefined }, html("td"), ...cellsOf(row))),
      html("tr", {}, html("td", { class: "notes", colspan: columns.length + 1 }, words.filter(Boolean).join(", "))),
    );
  });
  return html("table", {}, html("thead", {}, html("tr", {}, html("td"), ...columns.map((heading) => html("td", {}, heading)))), ...bodies);
}
