/** The ruler, and the view of what a unit can see. Anyone may use them at any time. */

import { svg } from "wartable/common/dom.js";
import { percent } from "wartable/common/words.js";
import { drawTape, nearestEdges } from "wartable/play/sketches.js";
import { toast } from "wartable/play/toasts.js";
import { caption } from "wartable/table/captions.js";
import { centreOf, edgeTowards, points } from "wartable/table/geometry.js";

/** @import { Sighted } from "wartable/play/asking.js" */
/** @import { Page, Pointer, Tool } from "wartable/play/types.js" */
/** @import { PicturedModel, Position } from "wartable/table/types.js" */

/** @type {(page: Page) => Tool} It measures from and to the edge of any base that it is on. */
export function ruler({ board, cards }) {
  const layer = board.tabletop.layer("over");
  const modelAt = (/** @type {Pointer} */ { unit, model }) => board.modelsOf(unit).find(({ id }) => id === model);
  /** @type {(pointer: Pointer, other: Pointer) => Position} */
  const end = (pointer, other) => {
    const model = modelAt(pointer);
    if (!model) return [...pointer.point, 0, 0];
    return [...edgeTowards(cards.models[model.id].footprint, model.position, other.point), model.position[2], 0];
  };
  /** @type {(from: Pointer, to: Pointer) => void} */
  const measure = (from, to) => {
    const [one, other] = [modelAt(from), modelAt(to)];
    const edges = one && other && one !== other ? nearestEdges(cards, [one], [other]) : undefined;
    layer.replaceChildren(drawTape(...(edges ?? [end(from, to), end(to, from)]), "measure"));
  };
  toast("Drag between two models or points. A model is measured from the edge of its base.");
  return {
    grab: (from) => ({ move: (to) => measure(from, to), drop: (to) => measure(from, to), cancel: () => layer.replaceChildren() }),
    click: () => (layer.replaceChildren(), true),
    close: () => layer.remove(),
  };
}

/** @type {(page: Page) => Tool} */
export function sight({ board, seat }) {
  const layer = board.tabletop.layer("under");
  const captions = board.tabletop.layer("over");
  let isClosed = false;
  const look = async (/** @type {number} */ unit) => {
    const seen = (await seat.ask({ query: "look", unit }))?.seen;
    if (!seen || isClosed) return;
    const { units } = board.picture;
    const everyone = units.flatMap(({ models }) => models);
    const placeOf = (/** @type {number} */ model) => everyone.filter(({ id }) => id === model).map(({ position }) => position);
    const own = units.find(({ id }) => id === unit)?.player;
    const enemies = units.filter(({ player }) => player !== own).flatMap(({ models }) => models.map(({ id }) => id));
    board.tabletop.markModels("unseen", enemies.filter((id) => !seen.some(({ model }) => model === id)));
    board.tabletop.mark("looking", [unit]);
    layer.replaceChildren(
      ...seen.map(({ model, viewer, obscured }) =>
        svg("polyline", { class: obscured ? "sightline obscured" : "sightline", points: points([...placeOf(viewer), ...placeOf(model)]) }),
      ),
    );
    captions.replaceChildren(...units.flatMap(({ models }) => drawTally(models, seen)));
    toast(`It sees ${seen.length} of ${enemies.length} enemy models. A dashed line is to one that terrain partly hides.`);
  };
  toast("Click a unit to see what it can see.");
  return {
    click: ({ unit }) => (unit !== undefined && look(unit), true),
    close() {
      isClosed = true;
      layer.remove();
      captions.remove();
      for (const mark of ["unseen", "looking"]) board.tabletop.mark(mark, []);
    },
  };
}

/** @type {(models: PicturedModel[], seen: Sighted["seen"]) => SVGElement[]} How much of a unit is in sight, if any is. */
function drawTally(models, seen) {
  const glimpses = seen.filter(({ model }) => models.some(({ id }) => id === model));
  if (!glimpses.length) return [];
  const [{ obscured }] = glimpses;
  const words = models.length > 1 ? `${glimpses.length} of ${models.length}` : obscured ? `${percent(obscured)} obscured` : "In full view";
  return [caption(centreOf(models.map(({ position }) => position)), "said", words, -16)];
}
