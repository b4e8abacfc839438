/** Questions, answers, queries and replies as JSON. `web/asking/` and `engine/answers.py` say more. */

import type { Outline, Overlay, Point, Position } from "wartable/table/types.js";

export type Fault = [rule: string, reason: string];
export type Steps = [model: number, path: Position[]][];

export type Answer =
  | { answer: "Picked"; options: number[] }
  | { answer: "Shared"; shares: number[] }
  | { answer: "Pointed"; point: Point }
  | { answer: "Arranged"; steps: Steps }
  | { answer: "Thrown"; faces: number[] };

export interface Choice {
  label: string;
  intent: string;
  unit?: number;
  target?: number;
  model?: number;
  marker?: number;
  inches?: number;
  forgoes?: string[];
  weighed?: boolean;
  part?: string;
  piece?: number;
}

interface Asked {
  player: number;
  rule: string;
  prompt: string;
  unit?: number;
  routine?: boolean;
}

export type PickQuestion = Asked & { kind: "pick"; options: Choice[]; least: number; most: number; default: number[] };
export type AllocateQuestion = Asked & { kind: "allocate"; options: Choice[]; total: number; default: number[] };
export type PointQuestion = Asked & { kind: "point"; candidates: Point[] };
export type MoveQuestion = Asked & {
  kind: "move";
  models: number[];
  allowance: number | null;
  steerable: boolean;
  berth?: number;
  suggests_a_move?: boolean;
  area: Outline;
};
export type DiceQuestion = Asked & { kind: "dice"; count: number; sides: number };
export type Question = PickQuestion | AllocateQuestion | PointQuestion | MoveQuestion | DiceQuestion;

export type Query = { after?: number[] } & (
  | { query: "foresee" | "suggest" }
  | { query: "plan-unit"; goal?: Point; level?: number }
  | { query: "plan-model"; steps: Steps; model: number; goal: Point; level?: number }
  | { query: "plan-turn"; steps: Steps; degrees: number; model?: number }
  | { query: "judge"; steps: Steps }
  | { query: "try-point"; point: Point }
  | { query: "weigh"; option: number }
  | { query: "why-not"; unit: number; target?: number }
  | { query: "look" | "sheet"; unit: number }
);

export interface Foreseen {
  question: Question | null;
  idle: boolean;
}

export interface Plan {
  steps: Steps;
  standing: [model: number, position: Position][];
  inches: number;
  links: [number, number][];
  strays: number[];
  faults: Fault[];
  opens: number;
}

export interface Tried {
  faults: Fault[];
  outline: Outline;
  beneath: number[];
}

export interface Weighed {
  inflicted: number;
  suffered: number;
  odds?: Odds;
  lacking?: string;
}

/** Entry k of a distribution is the probability of exactly k. `odds/answer.py` says more. */
export interface Losses {
  slain: number[];
  wounds_lost: number[];
  destroyed: number;
  wounds_name: string;
  milestones: [that: string, chance: number][];
}

export interface Odds extends Losses {
  rolls: { weapon: string; models: number; attacks: string; to_hit: string; to_wound: string; saves: string }[];
  own_losses: Losses | null;
  combat: { attacker: { wins: number }; target: { wins: number } } | null;
  charge: { inches: number; chance: number } | null;
  approximations: string[];
  assumptions: string[];
}

export interface Suggested {
  picks: number[];
  answer: Answer;
}

export interface Sighted {
  seen: { model: number; viewer: number; obscured: number; inches: number }[];
}

export type Printed = Record<string, string | number>;

export interface Sheet {
  models: {
    name: string;
    profile: Printed;
    count?: number;
    type?: string;
    weapons?: { name: string; mount?: string }[];
    rules?: string[];
    keywords?: string[];
    factions?: string[];
    track?: Printed[];
    profiles?: Record<string, Printed>;
    traits?: string[];
  }[];
  weapons: [name: string, profile: Printed][];
  rules: string[];
  arcs: Overlay[];
  abilities: { name: string; applied: boolean; lacks?: string; readings?: string[] }[];
  track_rows: (number | null)[];
}

/** The reply to each kind of query. */
export interface Replies {
  foresee: Foreseen;
  suggest: Suggested;
  "plan-unit": Plan;
  "plan-model": Plan;
  "plan-turn": Plan;
  judge: Plan;
  "try-point": Tried;
  weigh: Weighed;
  "why-not": { fault: Fault | null };
  look: Sighted;
  sheet: Sheet;
}

export type Reply = Replies[keyof Replies];
