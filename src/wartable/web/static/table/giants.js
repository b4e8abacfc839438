/** A Titan or an Ordinatus seen from above, with each of its Profiles marked as it is damaged. */

import { svg } from "wartable/common/dom.js";

/** @import { ModelCard } from "wartable/table/types.js" */

/** @typedef {{ path: string, isPaired?: boolean, trim?: string }} Shape One that is paired is also drawn mirrored. */

/** @type {Record<string, Shape>} On a footprint one unit square about the origin, facing east. The lowest is first. */
const SHAPES = {
  Legs: { isPaired: true, path: "M-.3.14l-.17-.03v.1l.1.03v.06l-.1.03v.1l.17-.03H.16l.22.04.1-.05-.24-.08.26-.02V.24L.24.22.48.14.38.09.16.14z" },
  Carriage: { path: "M-.5-.5H.42l.08.06v.16H.4v.56h.1v.16L.42.5H-.5V.28h.04v-.56H-.5z", trim: "M-.46-.28H.4M-.46.28H.4" },
  Arms: { isPaired: true, path: "M-.2.33H.14l.05.03H.56v.04H.19v.03H.56v.04H.19L.14.5H-.2l-.05-.05V.38z" },
  Gun: { path: "M-.42-.2H0l.08.09H.5v-.03h.08v.28H.5V.11H.08L0 .2h-.42z", trim: "M.16-.11v.22M.26-.11v.22M.36-.11v.22" },
  Head: { path: "M.14-.085H.34L.46-.04v.08L.34.085H.14z" },
  Carapace: {
    path: "M.2-.11L.16-.2.1-.4Q-.08-.46-.26-.4L-.3-.2-.42-.14V.14L-.3.2-.26.4Q-.08.46.1.4L.16.2.2.11Q.14 0 .2-.11z",
    trim: "M.12-.21H-.27M.12.21H-.27M-.33-.1v.2M-.37-.1v.2",
  },
};
const HEADING = "M.62-.07L.74 0 .62.07.65 0z";

export class Giant {
  #parts;

  /** @param {ModelCard} card */
  constructor({ footprint: { length, width }, parts }) {
    this.#parts = parts.map(([name, wounds]) => ({ name, wounds, element: drawPart(name) }));
    const lowestFirst = Object.keys(SHAPES).flatMap((name) => this.#parts.filter((part) => part.name === name));
    const heading = svg("path", { class: "heading", d: HEADING });
    this.element = svg("g", { transform: `scale(${length} ${width})` }, ...lowestFirst.map(({ element }) => element), heading);
  }

  /** @param {number[]} left The Wounds left in each part. */
  show(left) {
    this.#parts.forEach(({ wounds, element }, nth) => {
      element.classList.toggle("damaged", left[nth] < wounds);
      element.classList.toggle("crippled", left[nth] === 0);
    });
  }
}

/** @param {string} name */
function drawPart(name) {
  const { path = "", isPaired = false, trim = "" } = SHAPES[name] ?? {};
  const mirrored = isPaired ? [svg("path", { d: path, transform: "scale(1 -1)" })] : [];
  return svg("g", { class: "part", "data-part": name }, svg("path", { d: path }), ...mirrored, svg("path", { class: "trim", d: trim }));
}
