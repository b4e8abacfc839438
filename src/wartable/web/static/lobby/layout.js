/** The table that is being edited, the piece that is selected, and the way back. */

import { sectorAt } from "wartable/lobby/sectors.js";
import { centreOf } from "wartable/table/geometry.js";

/** @import { Table, Terrain } from "wartable/table/types.js" */

export class Layout {
  /** @type {number | undefined} */
  selected;
  /** @type {Table[]} */
  #past = [];
  /** Whether a piece is moved, turned and removed with the whole of its tile. */
  byTiles = false;
  #settled;
  #onChange;

  /**
   * @param {Table} table
   * @param {(settled: boolean) => void} onChange A change is not settled until its drag ends.
   */
  constructor(table, onChange) {
    this.table = this.#settled = table;
    this.#onChange = onChange;
  }

  get piece() {
    return this.selected === undefined ? undefined : this.table.terrain[this.selected];
  }

  /** The sector of the selected piece, while whole tiles are handled. */
  get sector() {
    return this.byTiles && this.piece ? sectorAt(centreOf(this.piece.outline), this.table) : undefined;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  /** @param {number | undefined} index */
  select(index) {
    this.selected = index;
    this.#onChange(false);
  }

  /** @param {Terrain} piece It becomes the selected one, and is yet to be settled. */
  add(piece) {
    this.rearrange({ ...this.table, terrain: [...this.table.terrain, piece] }, this.table.terrain.length);
  }

  /** @type {(table: Table, selected: number | undefined) => void} The change is yet to be settled. */
  rearrange(table, selected) {
    this.table = table;
    this.select(selected);
  }

  /** @param {Terrain} piece It takes the place of the selected one, and is yet to be settled. */
  alter(piece) {
    if (this.selected === undefined) return;
    this.table = { ...this.table, terrain: this.table.terrain.with(this.selected, piece) };
    this.#onChange(false);
  }

  /** Makes one step to undo of all that has changed since the last. */
  settle() {
    if (this.table === this.#settled) return;
    this.#past.push(this.#settled);
    this.#settled = this.table;
    this.#onChange(true);
  }

  remove() {
    this.replace({ ...this.table, terrain: this.table.terrain.filter((_, index) => index !== this.selected) });
  }

  /** @param {Table} table */
  replace(table) {
    this.table = table;
    this.selected = undefined;
    this.settle();
  }

  undo() {
    this.table = this.#settled = this.#past.pop() ?? this.table;
    this.selected = undefined;
    this.#onChange(true);
  }
}
