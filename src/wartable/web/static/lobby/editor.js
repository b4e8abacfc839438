/** The terrain editor. The server says which pieces are misplaced, and keeps the table. */

import { byId } from "wartable/common/dom.js";
import { inches } from "wartable/common/words.js";
import { Board } from "wartable/lobby/board.js";
import { Layout } from "wartable/lobby/layout.js";
import { paletteButton } from "wartable/lobby/palette.js";
import { centredOn, mirrored, scaled, turned } from "wartable/lobby/pieces.js";
import { centreOf } from "wartable/table/geometry.js";
import { nameOf } from "wartable/table/terrain.js";

/** @import { Table, Terrain } from "wartable/table/types.js" */

const TURN = 15;
const GROWTH = 1.1;
const NUDGE = 0.5;
const HOW = "Drag a piece to move it, and its handle to turn it. Drag the ground to pan, and scroll to zoom.";

/** @type {{ key: string, table: Table, specimens: Terrain[] }} */
const start = JSON.parse(byId("start").textContent);
const layout = new Layout(start.table, (settled) => (settled ? check() : draw()));
const board = new Board(byId("tabletop"), layout);
const dangerous = /** @type {HTMLInputElement} */ (byId("dangerous"));
/** @type {Record<number, string>} What is wrong with each misplaced piece. */
let faults = {};
let saved = start.table;

function draw() {
  const { piece, table } = layout;
  board.draw(Object.keys(faults).map(Number));
  byId("tools").toggleAttribute("disabled", !piece);
  byId("undo").toggleAttribute("disabled", !layout.canUndo);
  dangerous.checked = Boolean(piece?.dangerous);
  const [fault] = Object.entries(faults).map(([index, why]) => `${nameOf(table.terrain[Number(index)])}: ${why}`);
  say(fault ?? (piece ? `${nameOf(piece)} at ${centreOf(piece.outline).map(inches).join(", ")}` : HOW), Boolean(fault));
}

/** @type {(words: string, bad: boolean) => void} */
function say(words, bad) {
  byId("hint").textContent = words;
  byId("hint").classList.toggle("bad", bad);
}

async function check() {
  const { table } = layout;
  faults = {};
  draw();
  const found = await ask("/tables/faults", table);
  if (!found || layout.table !== table) return;
  faults = found;
  draw();
}

/** @type {(address: string, table?: object) => Promise<any>} The answer; or nothing, once that is said. */
async function ask(address, table) {
  const sending = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(table) };
  const response = await fetch(address, table && sending).catch(() => undefined);
  if (response?.ok) return response.json();
  say(response ? `The server refused this table (${response.statusText}).` : "The server does not answer.", true);
}

/** @param {(piece: Terrain) => Terrain} change */
function alter(change) {
  if (layout.piece) layout.alter(change(layout.piece));
  layout.settle();
}

/** @param {number} degrees */
const turn = (degrees) => alter((piece) => turned(piece, degrees, layout.table));

/** @type {(east: number, north: number) => void} */
const nudge = (east, north) =>
  alter((piece) => {
    const [x, y] = centreOf(piece.outline);
    return centredOn(piece, [x + east * NUDGE, y + north * NUDGE], layout.table);
  });

const TOOLS = {
  undo: () => layout.undo(),
  anticlockwise: () => turn(TURN),
  clockwise: () => turn(-TURN),
  smaller: () => alter((piece) => scaled(piece, 1 / GROWTH, layout.table)),
  larger: () => alter((piece) => scaled(piece, GROWTH, layout.table)),
  dangerous: () => alter((piece) => ({ ...piece, dangerous: !piece.dangerous })),
  remove: () => layout.piece && layout.remove(),
  twin() {
    if (layout.piece) layout.add(mirrored(layout.piece, layout.table));
    layout.settle();
  },
};

/** @type {Record<string, (() => void) | undefined>} */
const KEYS = {
  q: TOOLS.anticlockwise,
  e: TOOLS.clockwise,
  "Ctrl+z": TOOLS.undo,
  Delete: TOOLS.remove,
  Backspace: TOOLS.remove,
  ArrowLeft: () => nudge(-1, 0),
  ArrowRight: () => nudge(1, 0),
  ArrowUp: () => nudge(0, 1),
  ArrowDown: () => nudge(0, -1),
};

/** @type {(id: string, then: (fields: FormData, button: string | null | undefined) => void) => void} */
function onSubmit(id, then) {
  const form = /** @type {HTMLFormElement} */ (byId(id));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    then(new FormData(form), event.submitter?.getAttribute("value"));
  });
}

onSubmit("afresh", async (fields, button) => {
  const wanted = new URLSearchParams([...fields].map(([name, value]) => [name, String(value)]));
  const table = await ask(`/tables/generated?${wanted}`);
  if (table) layout.replace(button === "bare" ? { ...table, terrain: [] } : table);
});

onSubmit("keep", async (fields, button) => {
  const { table } = layout;
  const name = String(fields.get("name"));
  const answer = await ask(`/tables/save?${new URLSearchParams({ key: start.key })}`, { ...table, name });
  if (!answer) return;
  if (answer.problem) return say(`Not saved. ${answer.problem}`, true);
  saved = table;
  const battle = new URLSearchParams(location.search);
  battle.set("table", answer.key);
  location.assign(button === "play" ? `/new?${battle}` : "/tables");
});

for (const [id, use] of Object.entries(TOOLS)) byId(id).addEventListener("click", use);
addEventListener("keydown", (event) => {
  const use = KEYS[(event.ctrlKey || event.metaKey ? "Ctrl+" : "") + event.key];
  if (!use || (event.target instanceof Element && event.target.closest("form input"))) return;
  event.preventDefault();
  use();
});
addEventListener("beforeunload", (event) => layout.table !== saved && event.preventDefault());
byId("palette").append(...start.specimens.map((specimen) => paletteButton(specimen, layout, board)));
draw();
