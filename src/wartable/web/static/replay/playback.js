/** Keeps the place in a replay, and moves it on in time. */

import { phaseOf, startsOf } from "wartable/story/moments.js";
import { clamp } from "wartable/table/geometry.js";

/** @import { Moment } from "wartable/story/types.js" */

/**
 * @typedef {object} Screen
 * @property {(index: number) => void} show Show a moment.
 * @property {(progress: number) => void} seek Show how far its action has gone, from 0 to 1.
 * @property {(playing: boolean) => void} showPlaying
 */

const ACTION_MS = 750;
const PAUSE_MS_A_LINE = 300;

export class Playback {
  index = 0;
  speed = 1;
  #playing = false;
  #frame = 0;
  #moments;
  #screen;
  #phases;
  #stillness = matchMedia("(prefers-reduced-motion: reduce)");

  /**
   * @param {Moment[]} moments
   * @param {Screen} screen
   */
  constructor(moments, screen) {
    this.#moments = moments;
    this.#screen = screen;
    this.#phases = startsOf(moments, phaseOf);
  }

  get last() {
    return this.#moments.length - 1;
  }

  /** @param {number} index A moment to stop at, with its action over. */
  jump(index) {
    this.#setPlaying(false);
    this.#enter(index);
  }

  /** @param {number} index A moment to stop at, once its action has been played. */
  watch(index) {
    this.jump(index);
    if (index <= this.last) this.#run();
  }

  nextPhase() {
    this.jump(this.#phases.find((start) => start > this.index) ?? this.last);
  }

  previousPhase() {
    this.jump(this.#phases.findLast((start) => start < this.index) ?? 0);
  }

  toggle() {
    if (this.#playing) return this.jump(this.index);
    this.#setPlaying(true);
    this.#enter(this.index === this.last ? 0 : this.index + 1);
    this.#run();
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    this.#playing = playing;
    this.#screen.showPlaying(playing);
  }

  /** @param {number} index */
  #enter(index) {
    cancelAnimationFrame(this.#frame);
    this.index = clamp(index, 0, this.last);
    this.#screen.show(this.index);
  }

  /** Plays this moment's action, and then, if the replay is playing, waits for its lines to be read and goes on. */
  #run() {
    const { action, lines } = this.#moments[this.index];
    const acting = action.events.length ? ACTION_MS : 0;
    let [elapsed, before, progress] = [0, performance.now(), 0];
    const tick = () => {
      const now = performance.now();
      elapsed += (now - before) * this.speed;
      before = now;
      if (progress < 1) {
        progress = elapsed >= acting || this.#stillness.matches ? 1 : elapsed / acting;
        this.#screen.seek(progress);
      }
      if (progress < 1 || (this.#playing && elapsed < acting + lines.length * PAUSE_MS_A_LINE)) {
        this.#frame = requestAnimationFrame(tick);
      } else if (this.#playing && this.index < this.last) {
        this.#enter(this.index + 1);
        this.#run();
      } else {
        this.#setPlaying(false);
      }
    };
    tick();
  }
}
