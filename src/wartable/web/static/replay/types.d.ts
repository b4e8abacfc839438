/** The battle that is embedded in a replay page. */

import type { Scene } from "wartable/story/types.js";
import type { Cards, Table } from "wartable/table/types.js";

export type { Scene };

export interface Battle {
  table: Table;
  cards: Cards;
  scenes: Scene[];
}
