/** Puts each question to the player with the right tool, and sends what they answer. */

import { Course } from "wartable/play/course.js";
import { FollowThrough } from "wartable/play/follow-through.js";
import { toolFor } from "wartable/play/tools/choose.js";

/** @import { Question, Suggested } from "wartable/play/asking.js" */
/** @import { Step } from "wartable/play/course.js" */
/** @import { Page } from "wartable/play/types.js" */

export class Desk {
  #page;
  #onIdle;
  #followThrough = new FollowThrough();
  /** @type {Course | undefined} The open question, while it is before the player. */
  #course;
  /** The last revision that has been answered, or that is being. */
  #answered = -1;
  #asked = -1;
  #openings = 0;

  /**
   * @param {Page} page
   * @param {() => void} onIdle Called when a question should be put again.
   */
  constructor(page, onIdle) {
    this.#page = page;
    this.#onIdle = onIdle;
  }

  /** Whether the open question has been answered, and the game has yet to say what came of it. */
  get isAwaiting() {
    return this.#answered === this.#page.seat.situation.revision;
  }

  /** Takes away a question that is out of date, and answers one that needs no thought. */
  catchUp() {
    const { question, revision } = this.#page.seat.situation;
    if (this.#asked !== revision) this.close();
    const answer = question && !this.isAwaiting && this.#followThrough.answerTo(question);
    if (answer) this.#give([{ question, answer }], revision);
  }

  /** @param {Question} question It is left as it is if it is already before the player. */
  put(question) {
    const { seat } = this.#page;
    if (this.#course || this.isAwaiting) return;
    this.#asked = seat.situation.revision;
    this.#course = new Course(seat, question, (steps, revision) => this.#give(steps, revision));
    this.#open(this.#course);
  }

  close() {
    const { board, dock } = this.#page;
    if (this.#course) dock.expire();
    this.#openings++;
    this.#course = undefined;
    if (!board.instrument) board.cancel();
    board.tool?.close();
    board.tool = undefined;
  }

  /** Lays out what the bot would do, for the player to accept or alter. */
  async suggest() {
    const course = this.#course;
    const suggested = await course?.ask({ query: "suggest" });
    if (!course || !suggested || course !== this.#course) return;
    this.close();
    this.#course = course;
    this.#open(course, suggested);
  }

  undo() {
    this.#followThrough.forget();
    this.#page.seat.request({ command: "Undo" });
  }

  /** @type {(course: Course, suggested?: Suggested) => Promise<void>} */
  async #open(course, suggested) {
    const { board, dock, cards, seat } = this.#page;
    const { player, rule, prompt, unit } = course.question;
    const isOutOfTurn = board.picture.round > 0 && board.picture.player !== player;
    const needsItsRule = isOutOfTurn || (unit !== undefined && !prompt.toLowerCase().includes(rule.toLowerCase()));
    const tag = [seat.welcome.held.length > 1 && cards.armies[player], needsItsRule && rule].filter(Boolean).join(" · ");
    const opening = ++this.#openings;
    const make = await toolFor(this.#page, course, suggested);
    if (opening !== this.#openings) return;
    dock.open(isOutOfTurn ? "reacting" : "asking", player, tag);
    board.tool = make();
  }

  /** @type {(steps: Step[], revision: number) => Promise<void>} */
  async #give(steps, revision) {
    if (this.#answered === revision) return;
    this.#answered = revision;
    this.#followThrough.note(steps);
    const after = steps.slice(0, -1).flatMap(({ answer }) => (answer?.answer === "Picked" ? answer.options : []));
    const { answer } = steps[steps.length - 1];
    if (await this.#page.seat.request({ command: "Give", answer, after }, revision)) return;
    if (this.#answered === revision) this.#answered = -1;
    this.#followThrough.forget();
    this.#onIdle();
  }
}
