/** The battle as a bar of rounds, turns and phases, with the score after each round, to be scrubbed along. */

import { html } from "wartable/common/dom.js";
import { capitalised } from "wartable/common/words.js";
import { phaseOf, startsOf } from "wartable/story/moments.js";

/** @import { Moment } from "wartable/story/types.js" */
/** @import { Picture } from "wartable/table/types.js" */

export class Timeline {
  #slider;
  #playhead = html("div", { class: "playhead" });
  #length;

  /**
   * @param {HTMLElement} host
   * @param {Moment[]} moments
   * @param {(index: number) => void} onScrub
   */
  constructor(host, moments, onScrub) {
    this.#length = moments.length;
    this.#slider = html("input", { type: "range", min: 0, max: moments.length - 1, "aria-label": "Timeline" });
    this.#slider.addEventListener("input", () => onScrub(this.#slider.valueAsNumber));
    const rounds = band(moments, "rounds", ({ round }) => round, drawRound);
    host.append(rounds, band(moments, "phases", phaseOf, drawPhase), this.#slider, this.#playhead);
  }

  /**
   * @param {number} index
   * @param {string} words The moment, for a screen reader.
   */
  show(index, words) {
    this.#slider.valueAsNumber = index;
    this.#slider.setAttribute("aria-valuetext", words);
    this.#playhead.style.left = `${(100 * (index + 0.5)) / this.#length}%`;
  }
}

/**
 * A row with a box for each stretch in which something stays the same, as wide as the stretch is long.
 * @param {Moment[]} moments
 * @param {string} kind
 * @param {(picture: Picture) => unknown} what
 * @param {(last: Picture) => HTMLElement} draw
 */
function band(moments, kind, what, draw) {
  const starts = startsOf(moments, what);
  const boxes = starts.map((start, nth) => {
    const end = starts[nth + 1] ?? moments.length;
    const box = draw(moments[end - 1].picture);
    box.style.width = `${(100 * (end - start)) / moments.length}%`;
    return box;
  });
  return html("div", { class: kind }, ...boxes);
}

/** @param {Picture} picture */
function drawRound({ round, vp }) {
  if (!round) return html("div", {}, html("b", {}, "Set-up"));
  const scores = vp.flatMap((points, player) => [
    player ? "–" : "",
    html("span", { class: "name", "data-player": player }, String(points)),
  ]);
  return html("div", {}, html("b", {}, html("i", {}, "Round "), String(round)), html("span", {}, ...scores));
}

/** @param {Picture} picture */
const drawPhase = ({ round, player, phase }) =>
  html("div", { "data-player": round ? player : undefined }, html("span", {}, round ? capitalised(phase) : ""));
