/** Puts the replay page together. */

import { byId } from "wartable/common/dom.js";
import { linkedMoment, linkTo } from "wartable/replay/address.js";
import { connectControls } from "wartable/replay/controls.js";
import { Log } from "wartable/replay/log.js";
import { momentsOf } from "wartable/story/moments.js";
import { Playback } from "wartable/replay/playback.js";
import { describe, drawDamagePanels, drawForces, drawScores } from "wartable/story/standings.js";
import { Timeline } from "wartable/replay/timeline.js";
import { Tabletop } from "wartable/table/tabletop.js";

/** @import { Battle } from "wartable/replay/types.js" */

/** @type {Battle} */
const { table, cards, scenes } = JSON.parse(byId("battle").textContent);
const moments = momentsOf(scenes);

const tabletop = new Tabletop(byId("tabletop"), table, cards);
const log = new Log(byId("log"), moments, (index) => playback.watch(index));
const timeline = new Timeline(byId("timeline"), moments, (index) => playback.jump(index));
const playback = new Playback(moments, {
  show,
  seek: (progress) => tabletop.seek(progress),
  showPlaying: (playing) => (byId("play").ariaPressed = String(playing)),
});

/** @param {number} index */
function show(index) {
  const moment = moments[index];
  const when = describe(moment.picture, cards);
  tabletop.show(moment.picture, moment);
  log.show(index);
  timeline.show(index, when);
  byId("moment").textContent = when;
  byId("scores").replaceChildren(...drawScores(moment.picture, cards));
  byId("damage").replaceChildren(...drawDamagePanels(moment.picture, cards));
  byId("forces").replaceChildren(...drawForces(moment.picture, cards));
  linkTo(moment);
}

connectControls(playback, tabletop);
addEventListener("hashchange", () => playback.jump(linkedMoment(moments)));
playback.jump(linkedMoment(moments));
