/** A part of a page that tells of work going on in the server. */

const PAUSE = 1000;

/** @param {Element} part It is kept as its `data-follow` address gives it. Once that is blank, the page is loaded again. */
export function follow(part) {
  const look = async () => {
    try {
      const response = await fetch(String(part.getAttribute("data-follow")));
      const { body } = new DOMParser().parseFromString(await response.text(), "text/html");
      if (!response.ok || !body.childElementCount) return location.reload();
      part.replaceChildren(...body.childNodes);
    } catch {
      part.replaceChildren("The server does not answer. What was played is kept.");
    }
    setTimeout(look, PAUSE);
  };
  setTimeout(look, PAUSE);
}
