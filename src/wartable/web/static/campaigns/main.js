/** What the pages of a campaign do, beyond what the lobby's all do. */

import { watchForNews } from "wartable/campaigns/news.js";
import { rememberWayBack } from "wartable/campaigns/way-back.js";

/** @param {Event} event Choosing a commander who is in another pair sends the one whom they replace there. */
function swapPartners({ target }) {
  if (!(target instanceof HTMLSelectElement && target.form && target.dataset.swaps)) return;
  const side = [...target.form.querySelectorAll("select")].filter((each) => each.dataset.swaps === target.dataset.swaps);
  const twin = side.find((each) => each !== target && each.value === target.value);
  const free = [...target.options].find(({ value }) => side.every((each) => each.value !== value));
  if (twin && free) twin.value = free.value;
}

document.addEventListener("change", swapPartners);
const news = document.getElementById("news");
if (news) {
  rememberWayBack(news.dataset.public ?? "", news.dataset.own ?? "");
  watchForNews();
}
