// Playing the generations that came with a challenge's verdict. It needs no more of the network.
//
// What the HTML provides, in an .outcome: path.played with every generation in data-paths, a
// range input, [data-play] and [data-testid=generation].
import { on } from "../dom.js";

const SLOWEST_MS = 600;
const WHOLE_RUN_MS = 8000;

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

/** @param {Element} inner */
function partsAround(inner) {
  const outcome = /** @type {HTMLElement} */ (inner.closest(".outcome"));
  /** @param {string} selector */
  const part = (selector) => /** @type {HTMLElement} */ (outcome.querySelector(selector));
  return {
    path: part(".played"),
    slider: /** @type {HTMLInputElement} */ (part("input")),
    button: part("[data-play]"),
    counter: part("[data-testid=generation]"),
  };
}

/** @typedef {ReturnType<typeof partsAround>} Parts */

/**
 * @param {Parts} parts
 * @param {number} generation
 */
function show({ path, slider, counter }, generation) {
  path.setAttribute("d", path.dataset.paths?.split(",")[generation] ?? "");
  slider.value = counter.textContent = String(generation);
}

/** @param {Parts} parts */
function pause({ button }) {
  clearInterval(timers.get(button));
  timers.delete(button);
  button.textContent = "Play";
}

/** @param {Element} inner an outcome, or anything in it */
export function play(inner) {
  const parts = partsAround(inner);
  const { slider, button } = parts;
  const last = Number(slider.max);
  const tick = () => {
    show(parts, slider.valueAsNumber + 1);
    if (slider.valueAsNumber === last || !slider.offsetParent) pause(parts);
  };
  if (slider.valueAsNumber === last) show(parts, 0);
  button.textContent = "Pause";
  timers.set(button, setInterval(tick, Math.min(SLOWEST_MS, WHOLE_RUN_MS / last)));
}

on("click", "[data-play]", (button) => (timers.has(button) ? pause(partsAround(button)) : play(button)));

on("input", ".player input", (slider) => {
  const parts = partsAround(slider);
  pause(parts);
  show(parts, parts.slider.valueAsNumber);
});
