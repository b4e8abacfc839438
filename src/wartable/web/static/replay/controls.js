/** The buttons, and the keys that do the same. */

import { byId, numberAt } from "wartable/common/dom.js";

/** @import { Playback } from "wartable/replay/playback.js" */
/** @import { Tabletop } from "wartable/table/tabletop.js" */

const ZOOM_STEP = 1.4;
const ROOM_FOR_NAMES = 12; // pixels to an inch, below which names for all would bury the table

/**
 * @param {Playback} playback
 * @param {Tabletop} tabletop
 */
export function connectControls(playback, tabletop) {
  const guide = /** @type {HTMLDialogElement} */ (byId("guide"));
  /** @type {{ button?: string, keys: string[], run: () => void }[]} */
  const commands = [
    { button: "play", keys: [" "], run: () => playback.toggle() },
    { button: "next", keys: ["ArrowRight"], run: () => playback.watch(playback.index + 1) },
    { button: "previous", keys: ["ArrowLeft"], run: () => playback.jump(playback.index - 1) },
    { button: "next-phase", keys: ["PageDown"], run: () => playback.nextPhase() },
    { button: "previous-phase", keys: ["PageUp"], run: () => playback.previousPhase() },
    { keys: ["Home"], run: () => playback.jump(0) },
    { keys: ["End"], run: () => playback.jump(playback.last) },
    { button: "zoom-in", keys: ["+", "="], run: () => tabletop.camera.zoomBy(ZOOM_STEP) },
    { button: "zoom-out", keys: ["-"], run: () => tabletop.camera.zoomBy(1 / ZOOM_STEP) },
    { button: "fit", keys: ["0"], run: () => tabletop.camera.fit() },
    { button: "labels", keys: ["l", "L"], run: () => tabletop.showNames(flip(byId("labels"))) },
    { button: "help", keys: ["?"], run: () => guide.showModal() },
  ];
  for (const { button, run } of commands) if (button) byId(button).addEventListener("click", run);
  addEventListener("keydown", (event) => {
    const command = commands.find(({ keys }) => keys.includes(event.key));
    if (!command || guide.open || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    command.run();
  });

  const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
  speed.addEventListener("change", () => (playback.speed = Number(speed.value)));
  if (1 / tabletop.camera.pixel < ROOM_FOR_NAMES) tabletop.showNames(flip(byId("labels")));
  connectPanes(tabletop);
}

/** @param {Tabletop} tabletop */
function connectPanes(tabletop) {
  const tabs = [...document.querySelectorAll("[data-pane]")];
  const paneOf = (/** @type {Element} */ tab) => byId(tab.getAttribute("data-pane") ?? "");
  for (const tab of tabs) {
    tab.addEventListener("click", () => {
      for (const each of tabs) {
        each.ariaPressed = String(each === tab);
        paneOf(each).hidden = each !== tab;
      }
    });
    paneOf(tab).addEventListener("pointerover", (event) => tabletop.pickOut(numberAt(event, "unit")));
    paneOf(tab).addEventListener("pointerleave", () => tabletop.pickOut(undefined));
  }
}

/** @param {Element} button Presses or releases it, and says whether it is now pressed. */
function flip(button) {
  button.ariaPressed = String(button.ariaPressed !== "true");
  return button.ariaPressed === "true";
}
