/** What the parts of the playing page hand each other. */

import type * as wire from "wartable/common/protocol.js";
import type { Question, Query, Reply } from "wartable/play/asking.js";
import type { Board } from "wartable/play/board.js";
import type { Dock } from "wartable/play/dock.js";
import type { Seat } from "wartable/play/seat.js";
import type { UnitCard } from "wartable/play/unit-card.js";
import type { Cards, Point } from "wartable/table/types.js";

export type Situation = wire.Situation<Question>;
export type Request = wire.Request<Query>;
export type Update = wire.Update<Question, Reply>;
export type Receipt = wire.Accepted | wire.Replied<Reply> | wire.Refused;

/** A mouse, a finger or a pen, and what it is over. */
export interface Pointer {
  point: Point;
  model?: number;
  /** The unit that the model is part of now, or the one whose label it is. */
  unit?: number;
  marker?: number;
  touch: boolean;
  shift: boolean;
  alt: boolean;
  clientX: number;
  clientY: number;
}

export interface Drag {
  move(pointer: Pointer): void;
  drop(pointer: Pointer): void;
  cancel(): void;
}

/** Gives gestures on the table a meaning. `click` and `key` say whether they had a use for theirs. */
export interface Tool {
  /** Without a Drag, dragging pans the table. */
  grab?(pointer: Pointer): Drag | undefined;
  click?(pointer: Pointer): boolean;
  hover?(pointer: Pointer | undefined): void;
  key?(key: string, shift: boolean): boolean;
  close(): void;
}

export interface Page {
  cards: Cards;
  seat: Seat;
  board: Board;
  dock: Dock;
  unitCard: UnitCard;
}
