/** What passes over a seat's WebSocket, as JSON. `web/server/protocol.py` is its twin. Every field is always sent. */

import type { Scene } from "wartable/replay/types.js";
import type { Cards, Picture, Point, Position, Table } from "wartable/table/types.js";

export type Answer =
  | { answer: "Picked"; options: number[] }
  | { answer: "Shared"; shares: number[] }
  | { answer: "Pointed"; point: Point }
  | { answer: "Arranged"; steps: [model: number, path: Position[]][] }
  | { answer: "Thrown"; faces: number[] };

export type Lasts = "phase" | "turn" | "owner's next turn" | "battle";

/** An umpire action. */
export type Intervention =
  | { action: "SetWounds"; model: number; wounds: number; part?: string }
  | { action: "SetShields"; model: number; shields: number }
  | { action: "MoveByHand"; places: [model: number, position: Position][] }
  | { action: "RemoveModel"; model: number }
  | { action: "RestoreModel"; model: number; position: Position }
  | { action: "AddModifier"; unit: number; modifier: string; lasts: Lasts }
  | { action: "RemoveModifier"; unit: number; modifier: string }
  | { action: "ChangeScore"; player: number; by: number };

/** What a seat asks for. `player` is one of those whom it holds. */
export type Request<Query> =
  /** `after` are options to pick first, one in each Pick. A null answer gives the Decision's own suggestion. */
  | { command: "Give"; answer: Answer | null; after?: number[] }
  | { command: "FinishPhase" }
  | { command: "Undo" }
  | { command: "Concede"; player: number }
  | { command: "SetOrder"; player: number; rule: string; on: boolean }
  | { command: "SetOwnDice"; player: number; on: boolean }
  | { command: "Propose"; player: number; intervention: Intervention; why: string }
  /** A refusal by the proposer's own seat withdraws the proposal. */
  | { command: "Consent"; proposal: number; agreed: boolean }
  | { command: "Ask"; query: Query };

/**
 * Each is met by one Accepted, Replied or Refused with its `ticket`, which is any number that the page likes.
 * `revision` is that of the Situation on show. Give, FinishPhase, Undo, Propose and Ask are refused as `stale` at any
 * other. The rest do the same however often they are sent.
 */
export type Command<Query> = Request<Query> & { ticket: number; revision: number };

/** The first update on every connection. A Situation follows, with every scene so far. */
export interface Welcome {
  update: "Welcome";
  mission: string;
  rounds: number;
  table: Table;
  cards: Cards;
  /** Who plays each army. */
  players: { name: string; bot: boolean }[];
  /** The army that each of `players` brought. */
  armies: string[];
  /** The side of each. It is their own number unless they are in a team, and is what pictures and outcomes go by. */
  sides: number[];
  /** The players whom this seat holds: none for a spectator, and several at one screen. */
  held: number[];
  /** Examples of what AddModifier takes. It also takes any special rule, as an army file writes it. */
  modifiers: string[];
}

export interface StandingOrder {
  rule: string;
  does: string;
  on: boolean;
  /** Whether the bot weighs the answer, in place of the Decision's own suggestion. */
  weighed: boolean;
  only_routine: boolean;
  heading: string;
}

export interface Proposal {
  number: number;
  by: number;
  intervention: Intervention;
  /** The action in words. */
  text: string;
  why: string;
  /** The players who have yet to agree. */
  awaiting: number[];
}

export interface Outcome {
  winners: number[];
  vp: number[];
  verdict: string;
}

/** Sent whenever anything changes. While `revision` stays the same, so do the table and the question. */
export interface Situation<Question> {
  update: "Situation";
  revision: number;
  /** How many of the scenes sent before still stand: all, except after an undo. */
  keep: number;
  /** The scenes that follow those. One may begin with a detail of the scene before it. */
  scenes: Scene[];
  /** The present, with the ruleset's panels and overlays. */
  picture: Picture;
  /** Whose view this is. At one screen, it follows whoever has to answer. Null for a spectator. */
  player: number | null;
  /** The one of the Welcome's `players` for whom the seat speaks now. `player` is their side. */
  speaker: number | null;
  /** Who has to answer; null once the battle is over. */
  answering: number | null;
  /** Null unless this seat has to answer by hand. */
  question: Question | null;
  /** The prompt that Undo would go back to; null if there is nothing to undo. */
  undo: string | null;
  /** Those of `speaker`. */
  orders: StandingOrder[];
  /** The players who type in their own dice. */
  own_dice: number[];
  /** The players for whom the bot is finishing the phase. */
  finishing: number[];
  /** The players who have a page open. */
  connected: number[];
  spectators: number;
  proposal: Proposal | null;
  /** Agreed umpire actions, in words, that wait for the move, attack or fight in progress to end. */
  agreed: string[];
  outcome: Outcome | null;
}

/** The command is carried out and on disk. The Situation that shows it follows. */
export interface Accepted {
  update: "Accepted";
  ticket: number;
  revision: number;
}

export interface Replied<Reply> {
  update: "Replied";
  ticket: number;
  reply: Reply;
}

/** The command changed nothing. A stale one is a double click or a late query, and needs no message. */
export interface Refused {
  update: "Refused";
  /** Null if the message could not be read. */
  ticket: number | null;
  cause: "stale" | "illegal" | "not allowed" | "malformed" | "too fast" | "failed";
  reason: string;
  faults: [rule: string, reason: string][];
}

/** Something that the players should be told, such as that the bot has stopped on an error. */
export interface Notice {
  update: "Notice";
  text: string;
}

export type Update<Question, Reply> = Welcome | Situation<Question> | Accepted | Replied<Reply> | Refused | Notice;

/** The code with which the socket closes if the link is wrong or the game deleted. After any other, connect again. */
export type Gone = 4404;
