/** Notices that a campaign has moved on, and shows how without losing what is being typed. */

import { byId } from "wartable/common/dom.js";
import { growLists } from "wartable/lobby/forms.js";
import { showLocalTimes } from "wartable/lobby/times.js";

const PAUSE = 4000;
const MILLISECONDS_SAYING_SO = 4000;

/** @type {Set<HTMLFormElement>} */
const typedIn = new Set();

export function watchForNews() {
  const isRefusal = document.querySelector("[role=alert]") !== null;
  if (isRefusal) for (const form of document.forms) typedIn.add(form);
  document.addEventListener("input", ({ target }) => {
    const form = target instanceof Element && target.closest("form");
    if (form) typedIn.add(form);
  });
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.matches("#news button")) renew();
  });
  document.addEventListener("visibilitychange", look);
  setInterval(look, PAUSE);
}

/** The campaign's own page is renewed at once, unless something has been typed in it. Any other only says so. */
async function look() {
  if (document.hidden) return;
  const { news, edition } = byId("news").dataset;
  const response = await fetch(news ?? "").catch(() => undefined);
  if (!response?.ok || (await response.text()) === edition) return;
  if (document.querySelector("main.overview") && !typedIn.size) await renew();
  else say(`The campaign has moved on.${typedIn.size ? " What you have typed is kept." : ""}`, true);
}

/** @type {(words: string, offersMore: boolean) => void} */
function say(words, offersMore) {
  const news = byId("news");
  const [line, button] = news.children;
  if (line.textContent !== words) line.textContent = words;
  button.toggleAttribute("hidden", !offersMore);
  news.hidden = false;
  if (!offersMore) setTimeout(() => (news.hidden = button.hasAttribute("hidden")), MILLISECONDS_SAYING_SO);
}

/** Take the page as it now is. A form that has been typed in stays as it is, if its question is still the same. */
async function renew() {
  const response = await fetch(location.href).catch(() => undefined);
  if (!response) return say("The server does not answer.", true);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main:has(#news)");
  if (!fresh) return location.reload();
  document.adoptNode(fresh);
  for (const form of fresh.querySelectorAll("form")) {
    const kept = [...typedIn].find(({ dataset }) => dataset.kept && dataset.kept === form.dataset.kept);
    if (kept) form.replaceWith(kept);
    else growLists(form);
  }
  for (const each of fresh.querySelectorAll("details")) each.open = document.getElementById(each.id)?.hasAttribute("open") ?? false;
  document.querySelector("main")?.replaceWith(fresh);
  for (const form of typedIn) if (!form.isConnected) typedIn.delete(form);
  showLocalTimes();
  say("The campaign has moved on. This is how it stands now.", false);
}
