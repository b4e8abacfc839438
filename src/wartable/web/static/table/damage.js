/** The damage panel of a model that has shields, or parts that are hurt separately. */

import { html } from "wartable/common/dom.js";

/** @import { ModelCard, PicturedModel } from "wartable/table/types.js" */

/** @type {(card: ModelCard, model: PicturedModel) => HTMLElement[]} None for any other model. */
export function drawDamage(card, { parts = [], shields = 0 }) {
  const tracks = [
    ...(card.shields ? [drawTrack("Shields", shields, card.shields, "shields")] : []),
    ...card.parts.map(([name, wounds], nth) => drawTrack(name, parts[nth], wounds, "")),
  ];
  return tracks.length ? [html("div", { class: "damage", role: "group", "aria-label": `${card.name}: damage` }, ...tracks)] : [];
}

/** @type {(name: string, left: number, most: number, kind: string) => HTMLElement} */
function drawTrack(name, left, most, kind) {
  const pips = Array.from({ length: most }, (_, nth) => html("i", { class: nth < left ? undefined : "lost" }));
  return html(
    "div",
    { class: left ? kind : `${kind} spent`, "data-track": name },
    html("span", {}, name),
    html("span", { class: "pips" }, ...pips),
    html("b", {}, `${left}/${most}`),
  );
}
