/** A question, and the Picks that would lead to it. Nothing is binding until the last is answered. */

/** @import { Answer, Choice, Query, Question, Weighed } from "wartable/play/asking.js" */
/** @import { Seat } from "wartable/play/seat.js" */

/**
 * @typedef {object} Step
 * @property {Question} question
 * @property {Answer | null} answer None, to have the Decision's own suggestion.
 */

/** @typedef {{ course?: Course, idle?: boolean }} Ahead No course is known past dice, another's choice or a standing order. */

/** @type {(...options: number[]) => Answer} */
export const picked = (...options) => ({ answer: "Picked", options });

/** @type {(step: Step) => Choice | undefined} The one option that a step picks. */
export const choiceOf = ({ question, answer }) =>
  question.kind === "pick" && answer?.answer === "Picked" ? question.options[answer.options[0]] : undefined;

/** @template {Question} [Asked=Question] */
export class Course {
  #seat;
  #onGive;
  #revision;
  /** @type {{ question: Question, pick: number }[]} */
  #leadUp = [];
  /** @type {Map<number, Promise<Ahead>>} */
  #ahead = new Map();
  /** @type {Map<number, Promise<Weighed | undefined>>} */
  #weighed = new Map();

  /**
   * @param {Seat} seat
   * @param {Asked} question
   * @param {(steps: Step[], revision: number) => void} onGive
   */
  constructor(seat, question, onGive, revision = seat.situation.revision) {
    this.#seat = seat;
    this.#onGive = onGive;
    this.#revision = revision;
    this.question = question;
  }

  /** Whether the player has only been trying this, and can still do something else. */
  get isTentative() {
    return this.#leadUp.length > 0;
  }

  /**
   * @template {Question["kind"]} Kind
   * @param {Kind} kind
   * @returns {Course<Extract<Question, { kind: Kind }>> | undefined} This course, if its question is of a kind.
   */
  as(kind) {
    return this.question.kind === kind ? /** @type {any} */ (this) : undefined;
  }

  /**
   * @template {Query} About
   * @param {About} query
   */
  ask(query) {
    return this.#seat.ask({ ...query, after: this.#leadUp.map(({ pick }) => pick) }, this.#revision);
  }

  /** @param {number} pick Where picking an option would lead. */
  past(pick) {
    const ahead = this.#ahead.get(pick) ?? this.#foresee(pick);
    this.#ahead.set(pick, ahead);
    return ahead;
  }

  /** @param {number} option Its odds are worked out once. */
  weigh(option) {
    const weighed = this.#weighed.get(option) ?? this.ask({ query: "weigh", option });
    this.#weighed.set(option, weighed);
    return weighed;
  }

  /** @param {Answer | null} answer It is given, with the Picks before it. */
  give(answer) {
    const leadUp = this.#leadUp.map(({ question, pick }) => ({ question, answer: picked(pick) }));
    this.#onGive([...leadUp, { question: this.question, answer }], this.#revision);
  }

  /** @type {(pick: number) => Promise<Ahead>} */
  async #foresee(pick) {
    const leadUp = [...this.#leadUp, { question: this.question, pick }];
    const foreseen = await this.#seat.ask({ query: "foresee", after: leadUp.map((step) => step.pick) }, this.#revision);
    if (!foreseen?.question) return { idle: foreseen?.idle };
    const { routine, rule } = foreseen.question;
    if (routine && this.#seat.situation.orders.some((order) => order.on && order.rule === rule)) return {};
    /** @type {Course} */
    const course = new Course(this.#seat, foreseen.question, this.#onGive, this.#revision);
    course.#leadUp = leadUp;
    return { course };
  }
}
