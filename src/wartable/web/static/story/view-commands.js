/** The buttons and keys that change how the table is seen. */

import { byId } from "wartable/common/dom.js";

/** @import { Tabletop } from "wartable/table/tabletop.js" */

/** @typedef {{ button?: string, keys: string[], run: () => unknown }} Command */

const ZOOM_STEP = 1.4;
const ROOM_FOR_NAMES = 12; // pixels to an inch, below which names for all would bury the table

/** @type {(tabletop: Tabletop) => Command[]} */
export function viewCommands(tabletop) {
  const flipNames = () => {
    const shown = byId("labels").ariaPressed !== "true";
    byId("labels").ariaPressed = String(shown);
    tabletop.showNames(shown);
  };
  if (1 / tabletop.camera.pixel < ROOM_FOR_NAMES) flipNames();
  return [
    { button: "zoom-in", keys: ["+", "="], run: () => tabletop.camera.zoomBy(ZOOM_STEP) },
    { button: "zoom-out", keys: ["-"], run: () => tabletop.camera.zoomBy(1 / ZOOM_STEP) },
    { button: "fit", keys: ["0"], run: () => tabletop.camera.fit() },
    { button: "labels", keys: ["l", "L"], run: flipNames },
    { button: "help", keys: ["?"], run: () => /** @type {HTMLDialogElement} */ (byId("guide")).showModal() },
  ];
}
