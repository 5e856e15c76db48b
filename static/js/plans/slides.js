// A clicker walks through a slide's figure, and then on to the next slide.
//
// The figure is one of our own pages in a frame. It is driven by its own Next and Back buttons.
import { currentAddress } from "../address.js";
import { byId } from "../dom.js";
import { onHtmx } from "../htmx.js";

const LIFE_STEPS = 4; // Life has no last step
/** @type {Record<string, number>} */
const CLICKER = { PageDown: 1, PageUp: -1, ArrowRight: 1, ArrowLeft: -1 };

/** @type {() => HTMLIFrameElement | null} */
const frame = () => document.querySelector("iframe.slide-figure");

/**
 * The steps that the clicker covers in the figure that has loaded. Null while one is loading.
 * @type {{page: Document, first: number, count: number} | null}
 */
let walk = null;

/** @param {Document} page */
function stepIn(page) {
  // The scrubber holds the step that is on its way, so quick clicks are all counted.
  const scrubber = /** @type {HTMLInputElement | null} */ (page.querySelector("#lesson #scrubber"));
  return Number(scrubber?.value ?? page.querySelector("[data-testid=generation]")?.textContent?.replace(/\D/g, "") ?? 0);
}

/** @param {number} way 1 or -1 */
function advance(way) {
  if (frame() && walk?.page !== frame()?.contentDocument) return;
  if (walk && frame()) {
    const { page, first, count } = walk;
    const last = page.getElementById("lesson")?.dataset.last ?? Infinity;
    const wanted = stepIn(page) + way;
    const button = page.querySelector(way > 0 ? "#next, #life #step" : "#back");
    if (button && (way > 0 ? wanted <= Math.min(first + count, Number(last)) : wanted >= first)) {
      return /** @type {HTMLElement} */ (button).click();
    }
  }
  byId(way > 0 ? "next-slide" : "previous-slide").click();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {Element} */ (event.target);
  const way = CLICKER[event.key];
  if (!way || !byId("next-slide") || document.querySelector("dialog[open]") || event.altKey || event.metaKey) return;
  // Arrows belong to whatever has the focus in the figure. A clicker's page keys are always ours.
  if (event.key.startsWith("Arrow") && target.closest("input, textarea, select, canvas, code-editor, .figure, [contenteditable]")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  advance(way);
}

function followPresent() {
  walk?.page.documentElement.classList.toggle("presenting", document.documentElement.matches(".presenting"));
}

function takeOver() {
  const [page, source] = [frame()?.contentDocument, frame()?.src];
  if (!page || !source || page.URL === "about:blank" || page.readyState !== "complete" || walk?.page === page) return;
  const { searchParams } = new URL(source);
  const isLesson = !!page.getElementById("lesson");
  const count = Number(searchParams.get("steps") ?? (isLesson ? Infinity : LIFE_STEPS));
  walk = { page, first: isLesson ? stepIn(page) : Number(searchParams.get("gen")), count };
  page.documentElement.classList.add("on-slide");
  page.defaultView?.addEventListener("keydown", onKey, true);
  followPresent();
}

addEventListener("keydown", onKey, true);
document.addEventListener("load", takeOver, true);
new MutationObserver(followPresent).observe(document.documentElement, { attributeFilter: ["class"] });
takeOver();

// On a slide, Share and "Ask the room" are about the figure as it is now.
onHtmx("config:request", ({ sourceElement, request }) => {
  const figure = frame()?.contentWindow?.location;
  if (sourceElement.id !== "share" || !figure) return;
  const query = new URLSearchParams(figure.search);
  query.delete("embed");
  const step = walk?.page.getElementById("lesson")?.dataset.step;
  if (step) query.set("step", step);
  request.body.set("to", `${figure.pathname}?${query}`);
  request.body.set("back", currentAddress());
});
