/** Small comforts in plain forms. */

/** Asks a form's `data-confirm` before it is posted, and lets a double click post it once. */
export function guardForms() {
  document.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (event.defaultPrevented) return;
    const question = form.dataset.confirm;
    if (form.ariaBusy || (question && !confirm(question))) event.preventDefault();
    else form.ariaBusy = "true";
  });
  addEventListener("pageshow", () => {
    for (const form of document.forms) form.ariaBusy = null;
  });
}

/** @param {HTMLFormElement} form Each `data-grows` list in it always ends with a blank entry. */
export function growLists(form) {
  form.addEventListener("input", ({ target }) => {
    const entry = target instanceof HTMLInputElement ? target.closest("[data-grows] > :last-child") : null;
    if (!entry) return;
    const blank = /** @type {Element} */ (entry.cloneNode(true));
    for (const input of blank.querySelectorAll("input")) input.value = "";
    entry.after(blank);
  });
}

/**
 * @param {HTMLFormElement} form Its output is its `data-sum-from` and the `data-adds` of all that is ticked or chosen,
 * with any `data-adds-each` once for each of the `data-models`.
 */
export function keepSums(form) {
  const output = form.querySelector("output[data-sum-from]");
  if (!output) return;
  const addUp = () => {
    const counted = [output, ...form.querySelectorAll(":checked")];
    const total = (/** @type {string} */ key) => counted.reduce((sum, each) => sum + Number(each.getAttribute(`data-${key}`)), 0);
    const sum = total("sum-from") + total("adds") + total("adds-each") * total("models");
    output.textContent = sum.toLocaleString("en");
  };
  form.addEventListener("change", addUp);
  addEventListener("pageshow", addUp);
}
