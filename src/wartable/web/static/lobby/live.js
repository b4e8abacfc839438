/** A form whose values are its page's address. As they change, so does each `data-part` of the page. */

/** @param {HTMLFormElement} form */
export function keepLive(form) {
  let asking = new AbortController();
  const refresh = async () => {
    if (!form.checkValidity()) return;
    asking.abort();
    const { signal } = (asking = new AbortController());
    const address = addressOf(form);
    history.replaceState(null, "", address);
    document.body.classList.add("asking");
    try {
      const response = await fetch(address, { signal });
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      if (!response.ok) return location.reload();
      takeParts(page);
      const canonical = page.querySelector("link[rel=canonical]")?.getAttribute("href");
      history.replaceState(null, "", canonical ?? addressOf(form));
      document.body.classList.remove("asking");
    } catch {
      if (!signal.aborted) location.reload();
    }
  };
  form.addEventListener("change", refresh);
}

/** @param {HTMLFormElement} form */
function addressOf(form) {
  const query = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  return `${location.pathname}?${query}`;
}

/** @param {Document} page A part whose `data-part` has a value is replaced only when that differs, so typing goes on. */
function takeParts(page) {
  for (const part of document.querySelectorAll("[data-part]")) {
    const fresh = page.getElementById(part.id);
    const version = part.getAttribute("data-part");
    if (fresh && !(version && version === fresh.getAttribute("data-part"))) part.replaceWith(fresh);
  }
}
