/** Builds every moment of a battle from the changes that its scenes make. */

/** @import { Moment, Scene } from "wartable/story/types.js" */
/** @import { Picture, PicturedModel } from "wartable/table/types.js" */

/** @type {(scenes: Scene[], earlier?: Moment) => Moment[]} The scenes follow the `earlier` moment, if there is one. */
export function momentsOf(scenes, earlier) {
  /** @type {Picture} */
  let picture = earlier?.picture ?? { round: 0, player: 0, phase: "", vp: [], units: [], markers: [] };
  let fallen = earlier ? fallenAfter(earlier) : [];
  return scenes.map((scene) => {
    const action = { before: picture, events: scene.drawn };
    const named = scene.lines.flatMap(({ spans }) => spans.flatMap(({ unit }) => unit ?? []));
    const fighting = scene.drawn.flatMap((event) => (event.event === "WeaponUsed" ? [event.unit, event.target] : []));
    const involved = [...named, ...fighting];
    const moment = { lines: scene.lines, lastEvent: scene.last_event, action, fallen, involved };
    fallen = fallenAfter(moment);
    picture = after(scene, picture);
    return { ...moment, picture };
  });
}

/**
 * The index of the first moment of each stretch in which something stays the same.
 * @param {Moment[]} moments
 * @param {(picture: Picture) => unknown} what
 */
export const startsOf = (moments, what) =>
  moments.flatMap(({ picture }, index) => (index && what(picture) === what(moments[index - 1].picture) ? [] : [index]));

/** @param {Picture} picture */
const turnOf = ({ round, player }) => (round ? `${round} ${player}` : "set-up");

/** @param {Picture} picture */
export const phaseOf = (picture) => (picture.round ? `${turnOf(picture)} ${picture.phase}` : "set-up");

/** @type {(scene: Scene, before: Picture) => Picture} */
function after({ changed, units, gone }, before) {
  const byId = new Map([...before.units, ...units].map((unit) => [unit.id, unit]));
  return { ...before, ...changed, units: [...byId.values()].filter(({ id }) => !gone.includes(id)) };
}

/** @type {(moment: Pick<Moment, "action" | "fallen">) => PicturedModel[]} */
export function fallenAfter({ action: { before, events }, fallen }) {
  const slain = events.flatMap((event) => (event.event === "Slain" ? event.model : []));
  return [...fallen, ...before.units.flatMap(({ models }) => models.filter(({ id }) => slain.includes(id)))];
}
