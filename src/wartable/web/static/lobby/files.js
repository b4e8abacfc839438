/** @param {HTMLFormElement} form It is posted as soon as a file is chosen, or is dropped anywhere on the page. */
export function takeFiles(form) {
  const input = /** @type {HTMLInputElement} */ (form.elements.namedItem("file"));
  input.addEventListener("change", () => form.requestSubmit());
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    form.classList.add("hovered");
  });
  addEventListener("dragleave", () => form.classList.remove("hovered"));
  addEventListener("drop", (event) => {
    const files = event.dataTransfer?.files;
    if (!files?.length) return;
    event.preventDefault();
    form.classList.remove("hovered");
    input.files = files;
    input.setCustomValidity(files.length > 1 ? "Drop one file at a time." : "");
    form.requestSubmit();
    input.setCustomValidity("");
  });
}
