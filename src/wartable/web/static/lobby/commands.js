/** Buttons that say what they do in `data-command`. */

import { byId } from "wartable/common/dom.js";

const MILLISECONDS_SAYING_COPIED = 1500;

/** @type {Record<string, (button: HTMLButtonElement) => void>} */
const COMMANDS = {
  back: () => history.back(),
  print: () => print(),

  /** Takes a name out of its list. */
  remove(button) {
    const { form } = button;
    button.parentElement?.remove();
    form?.dispatchEvent(new Event("change"));
  },

  /** Blanks the field named in `data-field`, for the server to fill in anew. */
  forget({ form, dataset }) {
    const field = form?.elements.namedItem(dataset.field ?? "");
    if (field instanceof HTMLInputElement) field.value = "";
    form?.dispatchEvent(new Event("change"));
  },

  /** Copies the field whose id is in `data-from`. Browsers keep `navigator.clipboard` from a plain http address. */
  copy(button) {
    /** @type {HTMLInputElement} */ (byId(button.dataset.from ?? "")).select();
    const label = (button.dataset.label ??= button.textContent);
    if (document.execCommand("copy")) button.textContent = "Copied";
    setTimeout(() => (button.textContent = label), MILLISECONDS_SAYING_COPIED);
  },
};

export function obeyCommands() {
  document.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement && target.dataset.command) COMMANDS[target.dataset.command](target);
  });
}
