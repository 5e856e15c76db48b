// Going from page to page without a load, which would end full screen.
//
// base.html boosts every link and form: htmx fetches the whole page and morphs #page. This adds
// the page's stylesheets, the address, and Back and Forward. htmx's own history is off, because
// its writes would escape the ration in address.js.
//
// What the HTML provides:
//   #page           all that changes from page to page
//   <script src>    a page with other scripts than this one's gets a real load
//   [data-in-view]  is scrolled into view after a change within one page
import { currentAddress, onTraversal, pushAddress, replaceAddress } from "./address.js";
import { byId, on } from "./dom.js";
import { dropped, htmx, onHtmx } from "./htmx.js";
import * as player from "./lesson/player.js";
import { notify } from "./network.js";

/** @import { Context } from "./htmx.js" */

// A server drops a longer one before the lesson can name its limit.
const LONGEST_ADDRESS = 200_000;
const TOO_LONG = "That is far more text than a lesson can take. Shorten it to carry on.";
const STYLESHEETS = "link[rel=stylesheet][href^='/']"; // not a translator's or an extension's

/**
 * The request whose reply will be the page.
 * @type {Context | null}
 */
let latest = null;
/** Something was typed that htmx has yet to send. */
let isTyping = false;
/** The address that typing last made. More typing replaces it, so Back skips the half-typed. */
let typedAddress = "";
let shownPath = location.pathname;
/** @type {HTMLLinkElement[]} */
let stylesheets = [...document.head.querySelectorAll("link")].filter((link) => link.matches(STYLESHEETS));
let nextStylesheets = stylesheets;

/** @type {(page: Document, selector: string, attribute: string) => string[]} */
const valuesIn = (page, selector, attribute) =>
  [...page.head.querySelectorAll(selector)].map((element) => element.getAttribute(attribute) ?? "");

/**
 * What a morph cannot change.
 * @param {Document} page
 */
const shellOf = (page) => String([valuesIn(page, "script[src^='/']", "src"), page.documentElement.matches(".embedded")]);
const shell = shellOf(document);

/**
 * Load stylesheets without applying them yet.
 * @param {string[]} hrefs
 * @returns {Promise<HTMLLinkElement[] | null>} null if any fails
 */
async function loadStylesheets(hrefs) {
  if (String(hrefs) === String(stylesheets.map((link) => link.getAttribute("href")))) return stylesheets;
  const links = hrefs.map((href) => Object.assign(document.createElement("link"), { rel: "stylesheet", media: "not all", href }));
  const loads = links.map((link) => new Promise((resolve, reject) => Object.assign(link, { onload: resolve, onerror: reject })));
  document.head.append(...links);
  return Promise.all(loads).then(() => links, () => null);
}

/**
 * Fetch a page and make ready to show it, or leave it to the browser.
 * @param {Context["fetch"]} send
 * @param {string | undefined} anchor
 * @returns {Context["fetch"]}
 */
const fetchPage = (send, anchor) => async (url, init) => {
  if (url.length > LONGEST_ADDRESS) {
    notify(TOO_LONG);
    throw dropped();
  }
  const response = await send(url, init);
  const [head] = (await response.clone().text()).split("</head>", 1);
  const page = new DOMParser().parseFromString(head, "text/html");
  const links = shellOf(page) === shell && (await loadStylesheets(valuesIn(page, STYLESHEETS, "href")));
  init.signal?.throwIfAborted();
  if (!links) {
    location.assign(anchor ? `${response.url}#${anchor}` : response.url);
    throw dropped();
  }
  nextStylesheets = links;
  return response;
};

// A reply to older text must not overwrite what is being typed now.
on("input", "#inputs", () => {
  isTyping = true;
  latest?.request.abort();
  player.suspend();
});

onHtmx("config:request", (ctx, event) => {
  const { sourceElement: source, sourceEvent: cause } = ctx;
  if (player.isSuspended() && source.closest("#lesson, #share") && source.id !== "inputs") {
    // A quick second move belongs on the board that the first one makes, not on the stale one.
    event.preventDefault();
    const control = ctx.request.submitter ?? source;
    const click = new MouseEvent("click", { bubbles: true, cancelable: true });
    if (source.id !== "quiz") player.whenReady(() => control.isConnected && control.dispatchEvent(click));
    return;
  }
  if (ctx.target !== byId("page")) return;
  // Back, or a link that leaves the lesson, has overtaken the typing.
  if (cause.type === "input" && !isTyping) return event.preventDefault();
  if (!isTyping || source.id !== "inputs") player.suspend();
  if (source.matches("[data-at-step]")) ctx.request.body.set("step", player.resumeStep());
  isTyping = false;
  latest = ctx;
  ctx.fetch = fetchPage(ctx.fetch, ctx.request.anchor);
  notify("");
});

onHtmx("before:swap", (ctx, event) => {
  if (ctx.target !== byId("page")) return;
  if (ctx.request.signal.aborted) return event.preventDefault();
  stylesheets = nextStylesheets;
  for (const link of stylesheets) link.media = "";
  for (const link of document.head.querySelectorAll("link")) {
    if (link.matches(STYLESHEETS) && !stylesheets.includes(link)) link.remove();
  }
});

onHtmx("after:swap", (ctx) => {
  if (ctx !== latest) return;
  latest = null;
  const { pathname, search } = new URL(ctx.response.raw.url);
  const isSamePage = pathname === shownPath;
  shownPath = pathname;
  // The morph may have turned a boosted link into a download, or the other way about.
  for (const link of byId("page").querySelectorAll("a")) htmx.process(link, true);
  if (isSamePage) ctx.request.anchor = undefined;
  showServersValues();
  record(ctx, (isSamePage && player.addressOnPage()) || pathname + search);
  if (ctx.sourceEvent.type !== "popstate") {
    if (isSamePage) document.querySelector("[data-in-view]")?.scrollIntoView({ block: "nearest" });
    else startAtTop();
  }
  player.resume(ctx.sourceElement.id === "quiz");
});

// A request that ended with no new page leaves the old one in use.
onHtmx("finally:request", (ctx) => {
  if (ctx !== latest || isTyping) return;
  latest = null;
  player.suspend();
  player.resume(false);
});

/** Once a field has been touched, it ignores the attributes that a morph gives it. */
function showServersValues() {
  for (const field of byId("page").querySelectorAll("form :is(input, textarea, option), input[form]")) {
    if (field instanceof HTMLOptionElement) field.selected = field.defaultSelected;
    else if (field instanceof HTMLInputElement && /checkbox|radio/.test(field.type)) field.checked = field.defaultChecked;
    else {
      const text = /** @type {HTMLInputElement} */ (field);
      // Setting even the same text would move the caret and end a composition.
      if (text.value !== text.defaultValue) text.value = text.defaultValue;
    }
  }
}

/**
 * @param {Context} ctx
 * @param {string} address
 */
function record({ sourceElement: source, sourceEvent: cause }, address) {
  const here = currentAddress();
  const isRetyped = source.id === "inputs" && here === typedAddress;
  const isSameVisit = isRetyped || source.id === "quiz" || cause.type === "popstate" || address === here;
  (isSameVisit ? replaceAddress : pushAddress)(address);
  typedAddress = cause.type === "input" && (isRetyped || !isSameVisit) ? currentAddress() : "";
}

function startAtTop() {
  scrollTo(0, 0);
  byId("main").focus({ preventScroll: true });
}

/** @type {(address: string, event: Event, source?: Element) => void} */
const visit = (address, event, source) =>
  htmx.ajax("GET", address, { event, source, target: "#page", select: "#page", swap: "outerMorph" });

onTraversal(() => visit(currentAddress(), new Event("popstate")));

// htmx boosts only HTML's links.
on("click", "svg a[href]", (link, event) => {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  visit(link.getAttribute("href") ?? "", event, link);
});
