// The only writer of the browser's history.
//
// Safari throws after 100 writes in 30 s, so they are rationed by a token bucket: at most
// 30 s / INTERVAL_MS + URGENT_BURST = 65. Writes that must wait are merged into one.
const INTERVAL_MS = 750;
const BURST = 8;
const URGENT_BURST = 25;

/** @type {{url: string, isNewEntry: boolean} | null} */
let pending = null;
let bucketFullAt = 0;
let timer = 0;

const inAddressBar = () => location.pathname + location.search;
let lastSeen = inAddressBar();

/** @param {number} burst how far into the bucket this write may reach */
function flush(burst) {
  clearTimeout(timer);
  if (!pending) return;
  const now = performance.now();
  const wait = bucketFullAt - now - (burst - 1) * INTERVAL_MS;
  if (wait > 0) return void (timer = setTimeout(flush, wait, burst));
  bucketFullAt = Math.max(bucketFullAt, now) + INTERVAL_MS;
  try {
    history[pending.isNewEntry ? "pushState" : "replaceState"](null, "", pending.url);
    pending = null;
    lastSeen = inAddressBar();
  } catch {
    // The browser's own ration ran out. The page carries on, and the address catches up.
    timer = setTimeout(flush, INTERVAL_MS, BURST);
  }
}

/** @param {string} url */
export function replaceAddress(url) {
  pending = { url, isNewEntry: !!pending?.isNewEntry };
  flush(BURST);
}

/** @param {string} url */
export function pushAddress(url) {
  flush(URGENT_BURST);
  pending = { url, isNewEntry: true };
  flush(URGENT_BURST);
}

/** The path and query that the page stands for. The address bar is brought up to date if it can be. */
export function currentAddress() {
  flush(URGENT_BURST);
  const { pathname, search } = new URL(pending?.url ?? "", location.href);
  return pathname + search;
}

/** @type {(() => void)[]} */
const traversalHandlers = [];

/** @param {() => void} handler called when Back or Forward changes more than the #fragment */
export function onTraversal(handler) {
  traversalHandlers.push(handler);
}

addEventListener("popstate", () => {
  if (inAddressBar() === lastSeen) return;
  lastSeen = inAddressBar();
  pending = null;
  for (const handler of traversalHandlers) handler();
});
addEventListener("beforeunload", () => flush(URGENT_BURST));
