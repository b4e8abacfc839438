/** The link to a moment: `#event=N`. A record's events keep their numbers whatever becomes of the report's wording. */

/** @import { Moment } from "wartable/story/types.js" */

const SETTLE_MS = 150; // browsers refuse to change the address many times a second

let pending = 0;

/** @param {Moment[]} moments The index of the one that the address names, or else of the first. */
export function linkedMoment(moments) {
  const event = Number(location.hash.match(/^#event=(\d+)$/)?.[1] ?? 0);
  const index = moments.findIndex(({ lastEvent }) => lastEvent >= event);
  return index < 0 ? moments.length - 1 : index;
}

/** @param {Moment} moment */
export function linkTo({ lastEvent }) {
  clearTimeout(pending);
  pending = setTimeout(() => history.replaceState(null, "", `#event=${lastEvent}`), SETTLE_MS);
}
