/** Messages that come and go above the table. */

import { byId, html } from "wartable/common/dom.js";
import { capitalised } from "wartable/common/words.js";

/** @import { Fault } from "wartable/play/asking.js" */

const SHOWN_MS = 6000;

/** @param {Fault} fault */
export const drawFault = ([rule, reason]) =>
  html("span", { class: "fault" }, html("b", {}, rule), ` ${capitalised(reason).replace(/\.?$/, ".")}`);

/** @param {(Node | string)[]} words They take the place of any message on show. */
export function toast(...words) {
  const element = html("p", { class: "toast" }, ...words);
  byId("toasts").replaceChildren(element);
  setTimeout(() => element.remove(), SHOWN_MS);
}

export const clearToast = () => byId("toasts").replaceChildren();
