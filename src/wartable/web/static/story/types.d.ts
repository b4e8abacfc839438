/** A battle as it is told. `web/scenes.py` and `engine/narration/lines.py` say more. */

import type { Action, Drawn, Picture, PicturedModel, PicturedUnit } from "wartable/table/types.js";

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
