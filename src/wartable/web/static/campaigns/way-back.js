/**
 * The way from a game back to its campaign. A seat's link may be lent to a substitute, so the server gives it only the
 * public page. A tab that came from a commander's own page remembers that.
 */

/** @type {(publicPath: string, ownPath: string) => void} */
export function rememberWayBack(publicPath, ownPath) {
  sessionStorage.setItem(publicPath, ownPath);
}

/** The address to go back to, or nothing if the game is of no campaign. */
export function wayBack() {
  const publicPath = document.body.dataset.campaign ?? "";
  return publicPath && (sessionStorage.getItem(publicPath) ?? publicPath);
}
