// All but the cells: the board's extent, its grid, the axes through the origin, and the edges.
import { camera, inView, screenX, screenY } from "../model/camera.js";
import { DETAILED_PX, ROUNDED_PX, context, crisp, onScreen, setColour } from "./drawing.js";

/** @import { About } from "../model/state.js" */

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
const LABEL_GAP_PX = 64;

/**
 * Each multiple of `step` that is on screen along one axis, with its place in pixels.
 * @param {number} axis
 * @param {number} step
 */
function multiples(axis, step) {
  const view = inView();
  const first = Math.ceil(view[axis] / step);
  return Array.from({ length: view[axis + 2] / step + 1 }, (_, i) => {
    const place = (first + i) * step;
    return { place, px: crisp((axis ? screenY : screenX)(place)) };
  });
}

/** @param {number} step */
function ruleLines(step, only = (/** @type {number} */ _place) => true) {
  for (const { place, px } of multiples(0, step)) if (only(place)) context.fillRect(px, 0, 1, camera.height);
  for (const { place, px } of multiples(1, step)) if (only(place)) context.fillRect(0, px, camera.width, 1);
}

/** The round number of cells between two labels. */
function labelStep() {
  const least = Math.max(5, LABEL_GAP_PX / camera.scale);
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((n) => n * power >= least) ?? 10);
}

export function drawExtent() {
  setColour("card");
  context.fillRect(...onScreen(camera.drawnExtent));
}

/**
 * Drawn over the cells, to part those that were drawn as one picture.
 * @param {About} about
 * @param {boolean} hasAxes
 */
export function drawGrid({ edges, wraps }, hasAxes) {
  const [left, top, width, height] = onScreen(camera.drawnExtent);
  context.save();
  context.beginPath();
  context.rect(left, top, width, height);
  context.clip();
  setColour("card");
  if (camera.scale >= DETAILED_PX && camera.scale < ROUNDED_PX) ruleLines(1);
  setColour("line", Math.min(0.6, camera.scale / 24));
  if (camera.scale >= DETAILED_PX) ruleLines(1);
  if (hasAxes) {
    setColour("line");
    ruleLines(labelStep());
    setColour("edge", 0.6);
    ruleLines(labelStep(), (place) => place === 0);
  }
  context.restore();

  if (edges) setColour("muted", 1, 2);
  else setColour("edge");
  context.setLineDash(wraps ? [7, 6] : []);
  context.lineCap = "butt";
  context.strokeRect(left + 0.5, top + 0.5, width, height);
  context.setLineDash([]);
}

/** Coordinates along the top and the left of the extent, or of the screen if the extent is beyond it. */
export function drawLabels() {
  const [left, top, width, height] = onScreen(camera.drawnExtent);
  const step = labelStep();
  setColour("muted");
  context.font = "0.7rem Inter, system-ui, sans-serif";
  context.textAlign = "center";
  context.textBaseline = "alphabetic";
  for (const axis of [0, 1]) {
    const [from, length, beside] = axis ? [top, height, left] : [left, width, top];
    for (const { place, px } of multiples(axis, step)) {
      const digits = Math.abs(place) < 1e4 || Math.abs(place) > step * 1e3 ? `${place}` : compact.format(place);
      const isCrowded = digits.length > 8 && place % (2 * step) !== 0;
      if (px < Math.max(from + 15 * axis, 20) || px >= from + length || isCrowded) continue;
      context.save();
      if (axis) context.rotate(-Math.PI / 2);
      context.fillText(digits.replace("-", "−"), (axis ? -1 : 1) * (px + camera.scale / 2), Math.max(beside - 7, 15));
      context.restore();
    }
  }
}
