/** The lines of the report. */

import { html } from "wartable/common/dom.js";

/** @import { Line, Span } from "wartable/story/types.js" */

/** @param {Span} span */
const drawSpan = ({ text, tone, player, unit }) =>
  tone ? html("span", { class: tone, "data-player": player, "data-unit": unit }, text) : text;

/** @param {Line} line */
export const drawLine = ({ kind, spans, player }) =>
  html("p", { class: kind, "data-player": player }, ...spans.map(drawSpan));
