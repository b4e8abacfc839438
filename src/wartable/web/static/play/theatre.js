/** Plays the scenes that the server sends, one after another, on the table, in the dock and in the log. */

import { byId, html } from "wartable/common/dom.js";
import { preferences } from "wartable/play/preferences.js";
import { drawLine } from "wartable/story/lines.js";
import { fallenAfter, momentsOf } from "wartable/story/moments.js";

/** @import { Situation } from "wartable/play/types.js" */
/** @import { Moment } from "wartable/story/types.js" */
/** @import { Tabletop } from "wartable/table/tabletop.js" */
/** @import { Picture } from "wartable/table/types.js" */

const MS = { action: 520, ownMove: 200, aRoll: 330, aLine: 90, longestPause: 1300 };
const NEAR_THE_END = 60; // pixels: a log that is scrolled further back than this is being read, and holds still

/**
 * @typedef {object} Audience
 * @property {(moment: Moment) => void} onMoment
 * @property {() => void} onRest Called when every scene has been shown.
 */

export class Theatre {
  /** @type {Moment[]} */
  #moments = [];
  /** How many of them are in the log. */
  #told = 0;
  /** @type {Moment | undefined} */
  #cleared;
  #frame = 0;
  #isSkipping = true;
  #log = byId("log");
  #followsLog = true;
  #stillness = matchMedia("(prefers-reduced-motion: reduce)");
  #tabletop;
  #audience;
  #situation;

  /**
   * @param {Tabletop} tabletop
   * @param {Situation} situation
   * @param {Audience} audience
   */
  constructor(tabletop, situation, audience) {
    this.#tabletop = tabletop;
    this.#situation = situation;
    this.#audience = audience;
    const log = this.#log;
    log.addEventListener("scroll", () => {
      if (log.clientHeight) this.#followsLog = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END;
    });
    new ResizeObserver(() => this.#scroll()).observe(log);
  }

  get isPlaying() {
    return this.#frame !== 0;
  }

  /** @param {Situation} situation Its scenes are queued. Those of a page that has just connected are not played. */
  take(situation) {
    const { keep, scenes } = (this.#situation = situation);
    const isRewound = keep < this.#moments.length || keep === 0;
    this.#moments.length = Math.min(keep, this.#moments.length);
    this.#moments.push(...momentsOf(scenes, this.#moments.at(-1)));
    for (; this.#told > keep; this.#told--) this.#log.lastElementChild?.remove();
    if (isRewound || this.#isSkipping || document.hidden || !preferences.speed) this.#catchUp();
    else if (!this.isPlaying) this.#playOn();
    if (situation.question || isRewound) this.#isSkipping = false;
  }

  /** Shows everything at once, until this seat is next asked something. */
  skip() {
    this.#isSkipping = !this.#situation.question;
    this.#catchUp();
  }

  /** Cuts short the scene in progress. */
  hurry() {
    cancelAnimationFrame(this.#frame);
    this.#playOn();
  }

  /** Wipes away the marks of the last action. */
  clear() {
    if (this.isPlaying || this.#cleared === this.#moments.at(-1)) return;
    const last = (this.#cleared = this.#moments.at(-1));
    this.#tabletop.show(this.#situation.picture, { fallen: last && fallenAfter(last) });
  }

  #catchUp() {
    cancelAnimationFrame(this.#frame);
    while (this.#told < this.#moments.length) this.#tell();
    this.#playOn();
  }

  #tell() {
    const moment = this.#moments[this.#told++];
    this.#log.append(html("div", {}, ...moment.lines.map(drawLine)));
    return moment;
  }

  #scroll() {
    if (this.#followsLog) this.#log.scrollTop = this.#log.scrollHeight;
  }

  #playOn() {
    this.#frame = 0;
    if (this.#told < this.#moments.length) {
      this.#play(this.#tell());
    } else {
      this.#cleared = undefined;
      this.#tabletop.show(this.#situation.picture, this.#moments.at(-1));
      this.#audience.onRest();
    }
    this.#scroll();
  }

  /** @param {Moment} moment */
  #play(moment) {
    const [acting, pausing] = this.#durations(moment);
    const start = performance.now();
    let progress = 0;
    const tick = () => {
      const elapsed = (performance.now() - start) * preferences.speed;
      if (progress < 1) {
        progress = elapsed >= acting || this.#stillness.matches ? 1 : elapsed / acting;
        this.#tabletop.seek(progress);
      }
      if (elapsed < acting + pausing && preferences.speed) this.#frame = requestAnimationFrame(tick);
      else this.#playOn();
    };
    this.#tabletop.show(this.#withPresentMarks(moment.picture), moment);
    this.#tabletop.seek(0);
    this.#frame = requestAnimationFrame(tick);
    this.#audience.onMoment(moment);
  }

  /** @type {(moment: Moment) => [acting: number, pausing: number]} A player need not be told what they have just done. */
  #durations({ action: { events }, lines, picture }) {
    const rolls = lines.filter(({ spans }) => spans.some(({ tone }) => tone?.endsWith("die"))).length;
    const unit = lines.flatMap(({ spans }) => spans).find(({ player }) => player !== undefined);
    const isOwn = (unit?.player ?? picture.player) === this.#situation.player;
    if (isOwn && !rolls) return [events.length ? MS.ownMove : 0, 0];
    return [events.length ? MS.action : 0, Math.min(rolls * MS.aRoll + lines.length * MS.aLine, MS.longestPause)];
  }

  /** @type {(picture: Picture) => Picture} A scene has only zones and tokens for overlays, and the holders that were last judged. */
  #withPresentMarks(picture) {
    const { markers: present, overlays: all = [] } = this.#situation.picture;
    const overlays = [...(picture.overlays ?? []), ...all.filter(({ kind }) => kind !== "zone" && kind !== "token")];
    const markers = picture.markers.map((marker) => ({ ...marker, holder: present.find(({ id }) => id === marker.id)?.holder }));
    return { ...picture, markers, overlays };
  }
}
