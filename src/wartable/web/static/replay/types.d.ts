/** The battle that is embedded in a replay page. `web/scenes.py` and `engine/narration/lines.py` say more. */

import type { Action, Cards, Drawn, Picture, PicturedModel, PicturedUnit, Table } from "wartable/table/types.js";

export interface Span {
  text: string;
  tone?: "name" | "rule" | "die" | "failed-die" | "loss";
  player?: number;
  unit?: number;
}

export interface Line {
  kind: "title" | "preface" | "round" | "phase" | "action" | "step" | "detail" | "score" | "result";
  spans: Span[];
  events: number[];
  player?: number;
}

export interface Scene {
  lines: Line[];
  last_event: number;
  drawn: Drawn[];
  changed: Partial<Picture>;
  units: PicturedUnit[];
  gone: number[];
}

export interface Battle {
  table: Table;
  cards: Cards;
  scenes: Scene[];
}

/** All that the page shows at the end of a scene. */
export interface Moment {
  lines: Line[];
  lastEvent: number;
  picture: Picture;
  action: Action;
  /** The models slain in earlier scenes, where they fell. */
  fallen: PicturedModel[];
  /** The units that take part. */
  involved: number[];
}
