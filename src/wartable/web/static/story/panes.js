/** The tabs beside the table. Pointing at a unit in a pane picks it out on the table. */

import { byId, numberAt } from "wartable/common/dom.js";

/** @import { Tabletop } from "wartable/table/tabletop.js" */

/** @param {Tabletop} tabletop */
export function connectPanes(tabletop) {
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
