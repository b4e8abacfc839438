/** Drawings that are pinned to a point of the table and keep their size on the screen at any zoom. */

import { svg } from "wartable/common/dom.js";
import { at } from "wartable/table/geometry.js";

/** @import { Spot } from "wartable/table/geometry.js" */

/**
 * @param {Spot} spot
 * @param {string} kind A class.
 * @param {SVGElement[]} parts Drawn about the origin, in pixels.
 */
export const pinned = (spot, kind, ...parts) =>
  svg("g", { class: kind, transform: at(spot) }, svg("g", { class: "in-pixels" }, ...parts));

/**
 * @param {Spot} spot
 * @param {string} kind A class.
 * @param {string} words
 * @param {number} down Pixels below the spot.
 */
export const caption = (spot, kind, words, down = 0) =>
  pinned(spot, `caption ${kind}`, svg("text", { y: down }, words));
