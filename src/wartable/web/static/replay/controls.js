/** The buttons, and the keys that do the same. */

import { byId } from "wartable/common/dom.js";
import { connectPanes } from "wartable/story/panes.js";
import { viewCommands } from "wartable/story/view-commands.js";

/** @import { Playback } from "wartable/replay/playback.js" */
/** @import { Command } from "wartable/story/view-commands.js" */
/** @import { Tabletop } from "wartable/table/tabletop.js" */

/**
 * @param {Playback} playback
 * @param {Tabletop} tabletop
 */
export function connectControls(playback, tabletop) {
  const guide = /** @type {HTMLDialogElement} */ (byId("guide"));
  /** @type {Command[]} */
  const commands = [
    { button: "play", keys: [" "], run: () => playback.toggle() },
    { button: "next", keys: ["ArrowRight"], run: () => playback.watch(playback.index + 1) },
    { button: "previous", keys: ["ArrowLeft"], run: () => playback.jump(playback.index - 1) },
    { button: "next-phase", keys: ["PageDown"], run: () => playback.nextPhase() },
    { button: "previous-phase", keys: ["PageUp"], run: () => playback.previousPhase() },
    { keys: ["Home"], run: () => playback.jump(0) },
    { keys: ["End"], run: () => playback.jump(playback.last) },
    ...viewCommands(tabletop),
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
  connectPanes(tabletop);
}
