/** The terrain editor. The server says which pieces are misplaced, and keeps the table. */

import { byId } from "wartable/common/dom.js";
import { inches } from "wartable/common/words.js";
import { Board } from "wartable/lobby/board.js";
import { Layout } from "wartable/lobby/layout.js";
import { paletteButton, tileButton } from "wartable/lobby/palette.js";
import { mirrored } from "wartable/lobby/pieces.js";
import { withSectorTurned, withTile } from "wartable/lobby/sectors.js";
import { putAt, resized, stepOf, turnedBy } from "wartable/lobby/snapping.js";
import { isFitting, isIndoors } from "wartable/table/bulkheads.js";
import { centreOf } from "wartable/table/geometry.js";
import { nameOf } from "wartable/table/terrain.js";

/** @import { Table, Terrain } from "wartable/table/types.js" */

const TURN = 15;
const QUARTER_TURN = 90;
const GROWTH = 1.1;
const HOW = "Drag a piece to move it, and its handle to turn it. Drag the ground to pan, and scroll to zoom.";

/** @type {{ key: string, table: Table, specimens: Terrain[], fittings: Terrain[], tiles: Record<string, Terrain[]>, door: Terrain }} */
const start = JSON.parse(byId("start").textContent);
const layout = new Layout(start.table, (settled) => (settled ? check() : draw()));
const board = new Board(byId("tabletop"), layout);
const [dangerous, open, ceiling, wholeTile] = ["dangerous", "open", "ceiling", "whole-tile"].map((id) => /** @type {HTMLInputElement} */ (byId(id)));
const [control, suit] = ["control", "suit"].map((id) => /** @type {HTMLSelectElement} */ (byId(id)));
/** @type {Record<number, string>} What is wrong with each misplaced piece. */
let faults = {};
let saved = start.table;

function draw() {
  const { piece, table } = layout;
  board.draw(Object.keys(faults).map(Number));
  byId("tools").toggleAttribute("disabled", !piece);
  byId("undo").toggleAttribute("disabled", !layout.canUndo);
  dangerous.checked = Boolean(piece?.dangerous);
  open.checked = !piece?.solids?.length;
  control.value = piece?.control ?? "";
  ceiling.checked = Boolean(table.ceiling);
  const indoors = isIndoors(table.terrain) || "indoors" in suit.selectedOptions[0].dataset;
  const shown = { indoors, outdoors: !indoors, door: piece?.kind === "door", sized: piece?.kind !== "door" && !layout.byTiles };
  for (const [when, isShown] of Object.entries({ ...shown, hazard: !indoors || piece?.kind === "debris" })) {
    for (const part of document.querySelectorAll(`[data-when=${when}]`)) part.toggleAttribute("hidden", !isShown);
  }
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
  if (!response) return say("The server does not answer.", true);
  const why = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("[role=alert]")?.textContent;
  say(`The server refused this table: ${why ?? response.statusText}`, true);
}

/** @param {(piece: Terrain) => Terrain} change */
function alter(change) {
  if (layout.piece) layout.alter(change(layout.piece));
  layout.settle();
}

/** @param {number} way 1 for anticlockwise, and -1 for clockwise. */
function turn(way) {
  if (!layout.sector) return alter((piece) => turnedBy(piece, way * (isFitting(piece) ? QUARTER_TURN : TURN), layout.table));
  layout.rearrange(withSectorTurned(layout.table, layout.sector, way), layout.selected);
  layout.settle();
}

/** @type {(isOpen: boolean, control: string) => void} */
const setDoor = (isOpen, control) =>
  alter((door) => ({ ...door, control, solids: isOpen ? [] : start.door.solids?.map((solid) => ({ ...solid, outline: door.outline })) }));

/** @type {(east: number, north: number) => void} */
const nudge = (east, north) =>
  alter((piece) => {
    const [x, y] = centreOf(piece.outline);
    return putAt(piece, [x + east * stepOf(piece), y + north * stepOf(piece)], layout.table);
  });

const TOOLS = {
  undo: () => layout.undo(),
  anticlockwise: () => turn(1),
  clockwise: () => turn(-1),
  smaller: () => alter((piece) => resized(piece, 1 / GROWTH, layout.table)),
  larger: () => alter((piece) => resized(piece, GROWTH, layout.table)),
  dangerous: () => alter((piece) => ({ ...piece, dangerous: !piece.dangerous })),
  open: () => setDoor(open.checked, open.checked && control.value === "locked" ? "" : control.value),
  ceiling: () => layout.replace({ ...layout.table, ceiling: ceiling.checked }),
  remove: () => (layout.sector ? layout.replace(withTile(layout.table, layout.sector, [])) : layout.piece && layout.remove()),
  "whole-tile"() {
    layout.byTiles = wholeTile.checked;
    draw();
  },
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
control.addEventListener("change", () => setDoor(open.checked && control.value !== "locked", control.value));
suit.addEventListener("change", () => {
  for (const edge of ["width", "depth"]) /** @type {HTMLInputElement} */ (byId(edge)).value = suit.selectedOptions[0].dataset[edge] ?? "";
  draw();
});
addEventListener("keydown", (event) => {
  const use = KEYS[(event.ctrlKey || event.metaKey ? "Ctrl+" : "") + event.key];
  if (!use || (event.target instanceof Element && event.target.closest("form input, select"))) return;
  event.preventDefault();
  use();
});
addEventListener("beforeunload", (event) => layout.table !== saved && event.preventDefault());
byId("palette").append(...start.specimens.map((specimen) => paletteButton(specimen, layout, board)));
byId("fittings").append(...start.fittings.map((fitting) => paletteButton(fitting, layout, board)));
byId("tiles").append(...Object.entries(start.tiles).map(([name, walls]) => tileButton(name, walls, layout, board)));
draw();
