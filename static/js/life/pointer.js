// Mouse, pen and touch on the board: one pointer paints or pans, two pan and pinch.
import { byId } from "../dom.js";
import { brush, lift, moveTo, press } from "./brush.js";
import { camera, canvas, fit, lookAt, pointAt, zoom } from "./camera.js";
import { now, say } from "./state.js";

/** @import { Cell } from "./board.js" */

const SMALLEST_PAINTABLE_PX = 1;
const TAP_PX = 4;

/** @type {Map<number, Cell>} where each pressed pointer is on the canvas */
const pressed = new Map();
let isPanning = false;
let travelled = 0;

const tool = () => new FormData(byId("tools", HTMLFormElement)).get("tool");

/**
 * @param {MouseEvent} event
 * @returns {Cell}
 */
function placeOf(event) {
  const { left, top } = canvas.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** @param {MouseEvent} event */
function point(event) {
  const cell = /** @type {Cell} */ (pointAt(...placeOf(event)).map(Math.floor));
  if (`${cell}` === `${brush.cell}` && !brush.byKeyboard) return;
  brush.byKeyboard = false;
  moveTo(cell);
}

/** The middle of the pressed pointers, and how far apart they are. */
function grip() {
  const [[x1, y1], [x2, y2] = [x1, y1]] = pressed.values();
  return { x: (x1 + x2) / 2, y: (y1 + y2) / 2, span: Math.hypot(x2 - x1, y2 - y1) };
}

canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  pressed.set(event.pointerId, placeOf(event));
  const wantsToPan = event.button > 0 || (tool() === "move" && !brush.stamp);
  isPanning = wantsToPan || pressed.size > 1 || camera.scale < SMALLEST_PAINTABLE_PX;
  travelled = pressed.size > 1 || event.button > 0 ? Infinity : 0;
  // A second finger shows that the first was the start of a pinch, not of a stroke.
  lift(false);
  point(event);
  if (!isPanning && !brush.stamp) press(tool() === "erase" ? false : undefined);
});

canvas.addEventListener("pointermove", (event) => {
  if (!isPanning || !pressed.has(event.pointerId)) return point(event);
  const before = grip();
  pressed.set(event.pointerId, placeOf(event));
  const after = grip();
  const [across, down] = [after.x - before.x, after.y - before.y];
  travelled += Math.hypot(across, down);
  lookAt(camera.x - across / camera.scale, camera.y - down / camera.scale);
  if (before.span && after.span) zoom(after.span / before.span, after.x, after.y);
});

canvas.addEventListener("pointerup", (event) => {
  if (!pressed.delete(event.pointerId)) return;
  if (isPanning) {
    // A tap centres the view, for those who cannot drag.
    if (travelled >= TAP_PX) return;
    lookAt(...pointAt(...placeOf(event)));
    if (tool() !== "move") say("The cells are too small to draw on. Zoom in first.");
    return;
  }
  point(event);
  if (brush.stamp) press();
  else lift();
});

canvas.addEventListener("pointercancel", (event) => {
  pressed.delete(event.pointerId);
  lift();
});

canvas.addEventListener("pointerleave", (event) => {
  // A finger leaves as soon as it lifts, and its cell's fate is still worth reading.
  if (event.pointerType !== "touch" && !now.stroke && !brush.byKeyboard) moveTo(undefined);
});

canvas.addEventListener("contextmenu", (event) => event.preventDefault());

canvas.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    // A pinch on a trackpad arrives as small wheel turns with Ctrl held.
    const turn = Math.max(-100, Math.min(event.deltaY * (event.ctrlKey ? 5 : 1), 100));
    if (!now.stroke) zoom(2 ** (-turn / 250), ...placeOf(event));
  },
  { passive: false },
);

byId("zoom-in").addEventListener("click", () => zoom(2));
byId("zoom-out").addEventListener("click", () => zoom(1 / 2));
byId("fit").addEventListener("click", fit);
