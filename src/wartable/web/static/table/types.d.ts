/** The engine's data as JSON. A field that has its default value is left out. Lengths are inches. */

export type Point = [x: number, y: number];
export type Outline = Point[];
export type Position = [x: number, y: number, z: number, facing: number];

export interface Terrain {
  kind: string;
  outline: Outline;
  name?: string;
  solids?: { outline: Outline; top: number; bottom?: number }[];
  floors?: { outline: Outline; height: number }[];
  dangerous?: boolean;
  allegiance?: string;
  building?: string;
  density?: string;
  rules?: string;
  /** Of a door that is not Accessible to all. It is Open if it has no solids. */
  control?: string;
}

export interface Table {
  width: number;
  depth: number;
  terrain: Terrain[];
  ceiling?: boolean;
}

export interface Footprint {
  shape: "round" | "oval" | "hull";
  length: number;
  width: number;
  height: number;
}

/** What never changes about the armies, each by its id. */
export interface Cards {
  armies: string[];
  units: { name: string; player: number; role: string; points: number; neutral?: boolean; building?: boolean; place?: Position }[];
  models: ModelCard[];
}

export interface ModelCard {
  name: string;
  unit: number;
  footprint: Footprint;
  wounds: number;
  leader: boolean;
  hull_points: boolean;
  /** How its `wounds` are shared, if it has parts that are hurt separately. */
  parts: [name: string, wounds: number][];
  shields: number;
}

export interface PicturedModel {
  id: number;
  position: Position;
  wounds: number;
  /** The Wounds left in each of the parts on its card. */
  parts?: number[];
  shields?: number;
}

export interface PicturedUnit {
  joined?: number;
  aboard?: number;
  id: number;
  player: number;
  models: PicturedModel[];
  statuses?: string[];
}

export interface PicturedMarker {
  id: number;
  point: Point;
  holder?: number;
}

export interface Overlay {
  kind: string;
  outline: Outline;
  label?: string;
  player?: number;
}

export interface Panel {
  title: string;
  rows: [label: string, value: string][];
  player?: number;
  /** Whether each row is a card, with its name and what it says. */
  cards?: boolean;
}

export interface Picture {
  round: number;
  player: number;
  phase: string;
  vp: number[];
  units: PicturedUnit[];
  markers: PicturedMarker[];
  statuses?: string[];
  panels?: Panel[];
  overlays?: Overlay[];
  /** Pieces that follow those of the Table. */
  terrain?: Terrain[];
  /** Pieces that stand in the place of some of the Table's, each with its index. */
  altered_terrain?: [number, Terrain][];
}

/** The events that show on the table. */
export type Drawn =
  | { event: "Moved"; unit: number; steps: [model: number, path: Position[]][] }
  | { event: "Declared"; unit: number; targets: number[]; inches: number }
  | { event: "Reacted"; unit: number; against: number; rule?: string }
  | { event: "WeaponUsed"; unit: number; target: number; models: number[]; melee?: boolean }
  | { event: "AreaCovered"; models: number[]; centre?: Point; diameter?: number; aimed_at?: Point; outline?: Outline }
  | { event: "Wounded"; model: number; lost: number; left: number }
  | { event: "ShieldsChanged"; model: number; change: number; left: number }
  | { event: "Slain"; model: number }
  | { event: "Scored"; player: number; points: number; markers?: number[] };

/** How a Picture came about. */
export interface Action {
  before: Picture;
  events: Drawn[];
}
