/** Builds elements. A string child is always text, so a name from a roster can never become markup. */

/** @typedef {Record<string, string | number | undefined>} Attributes An undefined one is left out, or removed. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = set(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
  return element;
}

/** @param {string} id An element that the page is known to have. */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * The number in a `data-` attribute of an event's target, or of the nearest element round it that has one.
 * @param {Event} event
 * @param {string} name
 */
export function numberAt(event, name) {
  const holder = event.target instanceof Element ? event.target.closest(`[data-${name}]`) : null;
  return holder ? Number(holder.getAttribute(`data-${name}`)) : undefined;
}

/**
 * @param {string | (Node | string)[]} label
 * @param {() => void} onClick
 * @param {Attributes} attributes
 */
export function button(label, onClick, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, ...[label].flat());
  element.addEventListener("click", onClick);
  return element;
}
