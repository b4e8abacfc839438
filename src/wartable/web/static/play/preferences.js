/** How a player likes the page to behave. They belong to the browser, not to a game. */

const KEY = "wartable.play.1";
const DEFAULTS = {
  /** How fast scenes are played; 0 not to play them. */
  speed: 1,
  /** Whether a dropped unit waits to be adjusted and confirmed. */
  confirmMoves: false,
  /** Whether each weapon of an attack is asked about. */
  chooseWeapons: false,
};

/** @type {typeof DEFAULTS} */
export const preferences = { ...DEFAULTS, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };

/** @param {Partial<typeof DEFAULTS>} changes */
export function prefer(changes) {
  localStorage.setItem(KEY, JSON.stringify(Object.assign(preferences, changes)));
}
