/** Pan and zoom, by wheel, drag and pinch. */

import { between, clamp, distance } from "wartable/table/geometry.js";

/** @import { Point, Table } from "wartable/table/types.js" */

const MARGIN = 22; // pixels round the whole table, for its rulers
const CLOSEST = 8;
const WHEEL_PIXELS_TO_DOUBLE = 400;
const PIXELS_A_LINE = 16;

export class Camera {
  /** Inches to a pixel of the screen. */
  pixel = 1;
  #zoom = 1;
  #view;
  #table;
  #onChange;
  /** @type {Point} The point of the table that is in the middle of the view. */
  #centre = [0, 0];
  /** @type {Map<number, Point>} Where on the screen each pointer that is down was last seen. */
  #pointers = new Map();

  /**
   * @param {SVGSVGElement} view
   * @param {Table} table
   * @param {() => void} onChange Called when `pixel` changes.
   */
  constructor(view, table, onChange) {
    this.#view = view;
    this.#table = table;
    this.#onChange = onChange;
    view.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    view.addEventListener("pointerdown", (event) => {
      if (event.button === 0) this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
    });
    addEventListener("pointermove", (event) => this.#drag(event));
    addEventListener("pointerup", (event) => this.#pointers.delete(event.pointerId));
    addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    new ResizeObserver(() => this.#look()).observe(view);
  }

  fit() {
    this.#zoom = 1;
    this.#look();
  }

  /**
   * @param {number} factor
   * @param {Point} fixed The point of the table that stays where it is on the screen.
   */
  zoomBy(factor, fixed = this.#centre) {
    const zoom = clamp(this.#zoom * factor, 1, CLOSEST);
    this.#centre = between(fixed, this.#centre, this.#zoom / zoom);
    this.#zoom = zoom;
    this.#look();
  }

  /** @type {(screen: Point) => Point} The point of the table under a point of the screen. */
  pointAt([x, y]) {
    const { left, top, width, height } = this.#view.getBoundingClientRect();
    const [east, north] = this.#centre;
    return [east + (x - left - width / 2) * this.pixel, north - (y - top - height / 2) * this.pixel];
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_A_LINE);
    this.zoomBy(2 ** (-pixels / WHEEL_PIXELS_TO_DOUBLE), this.pointAt([event.clientX, event.clientY]));
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const was = this.#pointers.get(event.pointerId);
    if (!was) return;
    /** @type {Point} */
    const now = [event.clientX, event.clientY];
    this.#pointers.set(event.pointerId, now);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== now);
    if (other) {
      this.zoomBy(distance(now, other) / (distance(was, other) || 1), this.pointAt(other));
    } else {
      const [east, north] = this.#centre;
      this.#centre = [east - (now[0] - was[0]) * this.pixel, north + (now[1] - was[1]) * this.pixel];
      this.#look();
    }
  }

  #look() {
    const screen = this.#view.getBoundingClientRect();
    if (Math.min(screen.width, screen.height) <= 2 * MARGIN) return;
    const { width, depth } = this.#table;
    const pixel = Math.max(width / (screen.width - 2 * MARGIN), depth / (screen.height - 2 * MARGIN)) / this.#zoom;
    const [across, down] = [screen.width * pixel, screen.height * pixel];
    const kept = (/** @type {number} */ centre, /** @type {number} */ edge, /** @type {number} */ seen) => {
      const slack = Math.max((edge - seen) / 2 + MARGIN * pixel, 0);
      return clamp(centre, edge / 2 - slack, edge / 2 + slack);
    };
    const [x, y] = (this.#centre = [kept(this.#centre[0], width, across), kept(this.#centre[1], depth, down)]);
    this.#view.setAttribute("viewBox", `${x - across / 2} ${-y - down / 2} ${across} ${down}`);
    if (pixel !== this.pixel) {
      this.pixel = pixel;
      this.#view.style.setProperty("--pixel", String(pixel));
      this.#onChange();
    }
  }
}
