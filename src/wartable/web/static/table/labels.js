/** Each unit's name and statuses, set beside it where they hide least. */

import { set, svg } from "wartable/common/dom.js";
import { inBrief, shortened } from "wartable/common/words.js";
import { pinned } from "wartable/table/captions.js";
import { at, boundsOf, nearestFirst, reach } from "wartable/table/geometry.js";
import { letterOf, liveryOf } from "wartable/table/liveries.js";

/** @import { Spot } from "wartable/table/geometry.js" */
/** @import { Cards, PicturedUnit, Point, Table } from "wartable/table/types.js" */

/** @typedef {{ x: number, y: number, across: number, down: number }} Box Its centre, and half its size, in inches. */

const ROW = 15; // pixels
const PADDING = 4;
const LONGEST_NAME = 26;
const CLEARANCE = 1;
/** Where a label may go, best first, as steps east and north of its unit. */
const SIDES = [[0, 1], [0, -1], [1, 0], [-1, 0], [0.6, 1], [-0.6, 1], [0.6, -1], [-0.6, -1]];
const ROWS_AWAY = [0, 1, 2, 3];
/** The costs of a place, in square inches of models hidden. */
const COST = { worseSide: 0.02, rowAway: 0.7, labelHidden: 3, offTable: 2, changingPlace: 0.15 };

/** @type {(a: Box, b: Box) => number} */
function overlap(a, b) {
  const across = Math.min(a.x + a.across, b.x + b.across) - Math.max(a.x - a.across, b.x - b.across);
  const down = Math.min(a.y + a.down, b.y + b.down) - Math.max(a.y - a.down, b.y - b.down);
  return Math.max(across, 0) * Math.max(down, 0);
}

/** @type {(box: Box, others: Box[]) => number} */
const hidden = (box, others) => others.reduce((sum, other) => sum + overlap(box, other), 0);

/** @type {(centre: number[], half: number) => Box} */
const square = ([x, y], half) => ({ x, y, across: half, down: half });

class Label {
  /** In pixels. */
  width = 0;
  height = 0;
  /** Which of the places round its unit it had last. */
  place = 0;
  /** @type {string | undefined} */
  #statuses;
  #tether = svg("line", { class: "tether" });
  #plate = svg("rect", { class: "plate", rx: 3 });
  #chip = svg("rect", { class: "chip", rx: 3, width: ROW, height: ROW });
  #letter;
  #name;
  #status = svg("text", { class: "statuses", x: ROW + PADDING, y: ROW * 1.4 });
  #contents;
  #pin;

  /**
   * @param {Cards} cards
   * @param {number} unit
   * @param {string} name
   */
  constructor(cards, unit, name) {
    this.#letter = svg("text", { class: "letter", x: ROW / 2, y: ROW / 2 }, letterOf(unit));
    this.#name = svg("text", { x: ROW + PADDING, y: ROW / 2 }, shortened(name, LONGEST_NAME));
    this.#contents = svg("g", {}, this.#plate, this.#chip, this.#letter, this.#name, this.#status);
    this.#pin = pinned([0, 0], "", this.#contents);
    this.element = svg("g", { class: "label", ...liveryOf(cards, unit) }, this.#tether, this.#pin);
  }

  /** @param {string} statuses The label must be on the page, so that its words can be measured. */
  write(statuses) {
    if (statuses === this.#statuses) return;
    this.#statuses = this.#status.textContent = statuses;
    this.width = ROW + 2 * PADDING + Math.max(this.#name.getComputedTextLength(), this.#status.getComputedTextLength());
    this.height = statuses ? ROW * 1.9 : ROW;
    set(this.#plate, { width: this.width, height: this.height });
    set(this.#contents, { transform: `translate(${-this.width / 2} ${-this.height / 2})` });
  }

  /**
   * @param {Point} centre
   * @param {Box} base The nearest of its unit's models.
   */
  moveTo([x, y], base) {
    const share = Math.min(base.across / (Math.hypot(x - base.x, y - base.y) || 1), 1);
    set(this.#pin, { transform: at([x, y]) });
    set(this.#tether, { x1: x, y1: -y, x2: base.x + (x - base.x) * share, y2: -base.y - (y - base.y) * share });
  }
}

export class Labels {
  element = svg("g", { class: "labels" });
  #cards;
  #table;
  #labels;

  /**
   * @param {Table} table
   * @param {Cards} cards
   */
  constructor(table, cards) {
    this.#cards = cards;
    this.#table = { x: table.width / 2, y: table.depth / 2, across: table.width / 2, down: table.depth / 2 };
    this.#labels = inBrief(cards.units.map(({ name }) => name)).map((name, unit) => new Label(cards, unit, name));
    this.element.append(...this.#labels.map(({ element }) => element));
  }

  /** @type {(mark: string, units: number[]) => void} */
  mark(mark, units) {
    this.#labels.forEach(({ element }, unit) => element.classList.toggle(mark, units.includes(unit)));
  }

  /**
   * @param {PicturedUnit[]} units
   * @param {Spot[]} keptClear Other things that should stay in sight.
   * @param {number[]} named The units to label. The first have the best places.
   * @param {number} pixel Inches to a pixel.
   */
  draw(units, keptClear, named, pixel) {
    const present = [...new Set(named)].flatMap((id) => units.filter((unit) => unit.id === id && unit.models.length));
    this.#labels.forEach(({ element }, id) => element.classList.toggle("absent", !present.some((u) => u.id === id)));
    for (const { id, statuses = [] } of present) this.#labels[id].write(statuses.join(" · "));

    const basesOf = (/** @type {PicturedUnit} */ { models }) =>
      models.map(({ id, position }) => square(position, reach(this.#cards.models[id].footprint)));
    const bases = present.map(basesOf);
    const obstacles = [...units.flatMap(basesOf), ...keptClear.map((spot) => square(spot, CLEARANCE))];
    /** @type {Box[]} */
    const taken = [];
    for (const [index, { id }] of present.entries()) {
      const label = this.#labels[id];
      const places = this.#placesFor(label, bases[index], pixel);
      const costs = places.map(
        ({ box, cost }, place) =>
          cost +
          hidden(box, obstacles) +
          COST.labelHidden * hidden(box, taken) +
          COST.offTable * (4 * box.across * box.down - overlap(box, this.#table)) +
          (place === label.place ? 0 : COST.changingPlace),
      );
      label.place = costs.indexOf(Math.min(...costs));
      const { box } = places[label.place];
      const centres = bases[index].map(({ x, y }) => /** @type {Point} */ ([x, y]));
      label.moveTo([box.x, box.y], bases[index][centres.indexOf(nearestFirst(centres, [box.x, box.y])[0])]);
      taken.push(box);
    }
  }

  /** @type {(label: Label, bases: Box[], pixel: number) => { box: Box, cost: number }[]} */
  #placesFor(label, bases, pixel) {
    const { west, east, south, north } = boundsOf(
      bases.flatMap(({ x, y, across }) => [-across, across].map((by) => /** @type {Point} */ ([x + by, y + by]))),
    );
    const [across, down] = [(label.width / 2 + 1) * pixel, (label.height / 2 + 1) * pixel];
    return ROWS_AWAY.flatMap((rows) =>
      SIDES.map(([eastward, northward], side) => {
        const gap = (PADDING + rows * (ROW + 2)) * pixel;
        const x = (west + east) / 2 + eastward * ((east - west) / 2 + across + gap);
        const y = (south + north) / 2 + northward * ((north - south) / 2 + down + gap);
        return { box: { x, y, across, down }, cost: side * COST.worseSide + rows * COST.rowAway };
      }),
    );
  }
}
