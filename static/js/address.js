// Safari throws after 100 address changes in 10 s, so quick changes are written together.
const PAUSE_MS = 200;
let pending = "";
let timer = 0;

function flush() {
  clearTimeout(timer);
  if (pending) history.replaceState(history.state, "", pending);
  pending = "";
  timer = 0;
}

/** @param {string} url */
export function replaceAddress(url) {
  pending = url;
  if (timer) return;
  flush();
  timer = setTimeout(flush, PAUSE_MS);
}

/** @param {string} url */
export function pushAddress(url) {
  flush();
  history.pushState(null, "", url);
}

export function currentAddress() {
  flush();
  return location.pathname + location.search;
}

addEventListener("beforeunload", flush);
addEventListener("popstate", () => (pending = ""));
