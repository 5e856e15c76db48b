// Keeps what the sentence speaks of in view.
import { byId } from "../dom.js";

// Present, a turned phone and the tabs beside the figure all change a box's size.
const resizes = new ResizeObserver(() => byId("stage") && keepCurrentInView());
const observed = new WeakSet();

/** Scroll the figure and the code inside their own boxes, and never the page. */
export function keepCurrentInView(stage = byId("stage")) {
  for (const box of stage.querySelectorAll(".figure, .listing")) {
    if (!observed.has(box)) resizes.observe(box);
    observed.add(box);
    const current = box.querySelector(".asked") ?? box.querySelector(".current");
    if (!current) continue;
    const [outer, inner] = [box.getBoundingClientRect(), current.getBoundingClientRect()];
    const margin = Math.min(2 * inner.height, outer.height / 4);
    if (inner.top < outer.top + margin || inner.bottom > outer.bottom - margin) {
      box.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
    }
    // The padding, in percent, is the part that another figure covers.
    const width = outer.width * (1 - (parseFloat(getComputedStyle(box).scrollPaddingRight) || 0) / 100);
    if (box.matches(".figure") && (inner.left < outer.left + margin || inner.right > outer.left + width - margin)) {
      box.scrollLeft += inner.left - outer.left - (width - inner.width) / 2;
    }
  }
  holdHeaders();
}

/** Hold a table's headers at the edges of its box while the cells scroll. */
function holdHeaders() {
  for (const strip of document.querySelectorAll(".figure .top, .figure .side")) {
    const box = strip.closest(".figure")?.getBoundingClientRect();
    const origin = strip.parentElement instanceof SVGGraphicsElement && strip.parentElement.getScreenCTM();
    if (!box || !origin) continue;
    const [x, y] = [box.left - origin.e, box.top - origin.f].map((past) => Math.max(past, 0) / origin.a);
    if (x || y || strip.hasAttribute("transform")) strip.setAttribute("transform", strip.matches(".top") ? `translate(0 ${y})` : `translate(${x} 0)`);
  }
}
document.addEventListener("scroll", holdHeaders, true);

/** On a phone the sentence floats over the figure until the inputs have been scrolled away. */
export function uncoverFigure() {
  const figure = document.querySelector("#stage > .scene");
  if (!figure) return;
  const { top, bottom } = figure.getBoundingClientRect();
  const covered = bottom - byId("story").getBoundingClientRect().top;
  if (top > 0 && covered > 0) scrollBy(0, Math.min(top, covered + 8));
}
