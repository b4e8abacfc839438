/** A still picture of a table, which is the JSON inside the element. */

import { svg } from "wartable/common/dom.js";
import { drawGround } from "wartable/table/ground.js";
import { drawTerrain } from "wartable/table/terrain.js";
import { drawTextures } from "wartable/table/textures.js";

/** @import { Table } from "wartable/table/types.js" */

const NARROWEST_WITH_CAPTIONS = 560;

export class TablePreview extends HTMLElement {
  connectedCallback() {
    /** @type {Table} */
    const table = JSON.parse(this.textContent);
    const viewBox = `0 ${-table.depth} ${table.width} ${table.depth}`;
    const view = svg("svg", { viewBox, role: "img", "aria-label": "The table" });
    view.append(drawTextures(), drawGround(table), drawTerrain(table.terrain));
    this.classList.add("tabletop");
    this.replaceChildren(view);
    new ResizeObserver(([{ contentRect }]) => {
      view.style.setProperty("--pixel", String(table.width / (contentRect.width || 1)));
      view.classList.toggle("small", contentRect.width < NARROWEST_WITH_CAPTIONS);
    }).observe(this);
  }
}
