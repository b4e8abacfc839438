/** Draws a Layout, and moves and turns its pieces by dragging. */

import { numberAt, svg } from "wartable/common/dom.js";
import { radiusOf } from "wartable/lobby/pieces.js";
import { edgesOf, sectorAt, swapped } from "wartable/lobby/sectors.js";
import { putAt, turnedBy } from "wartable/lobby/snapping.js";
import { Camera } from "wartable/table/camera.js";
import { pinned } from "wartable/table/captions.js";
import { bearing, centreOf, points } from "wartable/table/geometry.js";
import { drawGround } from "wartable/table/ground.js";
import { drawTerrain } from "wartable/table/terrain.js";
import { drawTextures } from "wartable/table/textures.js";

/** @import { Layout } from "wartable/lobby/layout.js" */
/** @import { Outline, Point, Terrain } from "wartable/table/types.js" */

const STALK = 1.5; // inches from a piece to the handle that turns it

export class Board {
  #host;
  #layout;
  #size = "";
  #ground = svg("g");
  #pieces = svg("g");
  #marks = svg("g");
  /** @type {Camera | undefined} */
  #camera;
  /** @type {Point | undefined} Where the handle is held. */
  #handle;

  /**
   * @param {HTMLElement} host
   * @param {Layout} layout
   */
  constructor(host, layout) {
    this.#host = host;
    this.#layout = layout;
    host.addEventListener("pointerdown", (event) => this.#press(event), { capture: true });
  }

  /** @param {number[]} misplaced The pieces to mark in red. */
  draw(misplaced) {
    const { table, piece, sector } = this.#layout;
    if (this.#size !== String([table.width, table.depth])) this.#frame();
    this.#ground.replaceChildren(drawGround(table));
    this.#pieces.replaceChildren(drawTerrain(table.terrain));
    const rings = table.terrain.filter((_, index) => misplaced.includes(index)).map((each) => ring(each.outline, "misplaced"));
    if (sector) rings.push(ring(edgesOf(sector), "selected"));
    else if (piece) rings.push(ring(piece.outline, "selected"), ...this.#drawHandle(piece));
    this.#marks.replaceChildren(...rings);
  }

  /**
   * Calls `move` with each point of the table that a pointer is dragged to, and then settles the layout.
   * @param {PointerEvent} pressed
   * @param {(point: Point, event: PointerEvent) => void} move
   */
  follow(pressed, move) {
    const dragging = new AbortController();
    /** @type {(type: "pointermove" | "pointerup" | "pointercancel", then: (event: PointerEvent) => void) => void} */
    const on = (type, then) =>
      addEventListener(type, (event) => event.pointerId === pressed.pointerId && then(event), dragging);
    const drop = () => {
      dragging.abort();
      this.#handle = undefined;
      this.#layout.settle();
    };
    on("pointermove", (event) => move(this.#pointUnder(event), event));
    on("pointerup", drop);
    on("pointercancel", drop);
  }

  #frame() {
    const { table } = this.#layout;
    const view = svg("svg", { role: "img", "aria-label": "The table" }, drawTextures(), this.#ground);
    view.append(this.#pieces, this.#marks);
    this.#host.replaceChildren(view);
    this.#size = String([table.width, table.depth]);
    this.#camera = new Camera(view, table, () => {});
    this.#camera.fit();
  }

  /** @param {Terrain} piece Its handle points at the middle of the table, so that it is never out of sight. */
  #drawHandle(piece) {
    const [x, y] = centreOf(piece.outline);
    const towardsMiddle = y > this.#layout.table.depth / 2 ? -1 : 1;
    const tip = this.#handle ?? [x, y + towardsMiddle * (radiusOf(piece) + STALK)];
    return [
      svg("polyline", { class: "stalk", points: points([[x, y], tip]) }),
      pinned(tip, "handle", svg("circle", { r: 11 }), svg("text", {}, "↻")),
    ];
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0) return;
    const onHandle = event.target instanceof Element && event.target.closest(".handle");
    if (!onHandle) this.#layout.select(numberAt(event, "piece"));
    const { piece, table, sector, selected } = this.#layout;
    if (!piece) return;
    event.stopPropagation(); // or the camera would pan
    this.#host.setPointerCapture(event.pointerId);
    const [grip, centre] = [this.#pointUnder(event), centreOf(piece.outline)];
    this.follow(event, (point) => {
      if (sector) return this.#layout.rearrange(swapped(table, sector, sectorAt(point, table)), selected);
      this.#handle = onHandle ? point : undefined;
      this.#layout.alter(
        onHandle
          ? turnedBy(piece, bearing(centre, point) - bearing(centre, grip), table)
          : putAt(piece, [centre[0] + point[0] - grip[0], centre[1] + point[1] - grip[1]], table),
      );
    });
  }

  /** @type {(event: PointerEvent) => Point} */
  #pointUnder({ clientX, clientY }) {
    return this.#camera?.pointAt([clientX, clientY]) ?? [0, 0];
  }
}

/** @type {(outline: Outline, kind: string) => SVGElement} */
const ring = (outline, kind) => svg("polygon", { class: `ring ${kind}`, points: points(outline) });
