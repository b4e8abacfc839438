/** The buttons that are always there, and the keys. */

import { byId } from "wartable/common/dom.js";
import { ruler, sight } from "wartable/play/instruments.js";
import { viewCommands } from "wartable/story/view-commands.js";

/** @import { Desk } from "wartable/play/desk.js" */
/** @import { Theatre } from "wartable/play/theatre.js" */
/** @import { Page, Tool } from "wartable/play/types.js" */
/** @import { Command } from "wartable/story/view-commands.js" */

const TITLE = document.title;

/** @param {string} id */
const buttonOf = (id) => /** @type {HTMLButtonElement} */ (byId(id));

/** @type {(page: Page, isAsking: boolean) => void} */
export function showControls({ seat }, isAsking) {
  const { undo, question, outcome, orders } = seat.situation;
  const order = isAsking ? orders.find((each) => each.rule === question?.rule && !each.on && (question.routine || !each.only_routine)) : undefined;
  byId("stop-asking").hidden = !order;
  byId("stop-asking").title = `A standing order: ${order?.does}. Options (O) can turn it off again.`;
  byId("helpers").hidden = seat.player === null || outcome !== null;
  buttonOf("suggest").disabled = !isAsking || question?.kind === "dice";
  buttonOf("finish").disabled = !isAsking;
  buttonOf("undo").disabled = undo === null;
  byId("undo").title = undo === null ? "Nothing since the last die can be undone" : `Back to: ${undo} (U)`;
  document.title = question ? `● ${TITLE}` : TITLE;
}

/** @type {(page: Page, desk: Desk, theatre: Theatre) => void} */
export function connectControls(page, desk, theatre) {
  const { board, seat, unitCard } = page;
  /** @type {(id: string, make: (page: Page) => Tool) => Command["run"]} */
  const instrument = (id, make) => () => {
    const wasInHand = byId(id).ariaPressed === "true";
    board.takeUp(undefined);
    if (wasInHand) return;
    const tool = make(page);
    byId(id).ariaPressed = "true";
    board.takeUp({ ...tool, close: () => (tool.close(), (byId(id).ariaPressed = "false")) });
  };
  /** @type {Command[]} */
  const commands = [
    ...viewCommands(board.tabletop),
    { button: "ruler", keys: ["r"], run: instrument("ruler", ruler) },
    { button: "sight", keys: ["v"], run: instrument("sight", sight) },
    { button: "suggest", keys: ["s"], run: () => desk.suggest() },
    { button: "undo", keys: ["u"], run: () => desk.undo() },
    { button: "finish", keys: [], run: () => seat.request({ command: "FinishPhase" }) },
    { button: "stop-asking", keys: [], run: () => stopAsking(seat) },
    { button: "settings", keys: ["o"], run: () => /** @type {HTMLDialogElement} */ (byId("options-dialog")).showModal() },
    { button: "side", keys: [], run: () => (byId("side").ariaPressed = String(!document.body.classList.toggle("wide"))) },
    { keys: [" "], run: () => theatre.isPlaying && theatre.skip() },
    { keys: ["c"], run: () => unitCard.toggle() },
    { keys: ["Escape"], run: () => unitCard.show(undefined) },
  ];
  for (const { button, run } of commands) if (button) byId(button).addEventListener("click", run);
  addEventListener("click", ({ detail, target }) => {
    if (detail && target instanceof Element) target.closest("button")?.blur(); // or Enter would press it again
  });

  addEventListener("keydown", (event) => {
    if (!isForTheTable(event)) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const command = commands.find(({ keys }) => keys.includes(key));
    if (key === "Escape" && board.cancel()) return;
    if (key === "Escape" && board.instrument) return board.takeUp(undefined);
    if (!board.tool?.key?.(key, event.shiftKey)) {
      if (!command) return;
      if (!command.button || !buttonOf(command.button).disabled) command.run();
    }
    event.preventDefault();
  });
}

/** @param {Page["seat"]} seat Turns on the standing order for the open question. */
function stopAsking(seat) {
  const { question } = seat.situation;
  if (question) seat.request({ command: "SetOrder", player: question.player, rule: question.rule, on: true });
}

/** @param {KeyboardEvent} event */
function isForTheTable({ target, key, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return false;
  const isOn = (/** @type {string} */ selector) => target instanceof Element && target.matches(selector);
  return !isOn("input, select") && !(isOn("button, a") && (key === "Enter" || key === " "));
}
