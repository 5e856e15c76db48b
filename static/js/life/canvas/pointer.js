// Mouse, pen and touch on the board: one pointer paints, selects, drags or pans; two pan and pinch.
import { moveCursor, press, release } from "../model/brush.js";
import { camera, isFarOut, lookAt, pointAt, zoom } from "../model/camera.js";
import { centreOn, drop, grab, hoverAt, isOnSelection, place, stamp, startMarquee } from "../model/selection.js";
import { say, state } from "../model/state.js";
import { canvas } from "./drawing.js";

/** @import { Cell } from "../model/board.js" */

const TAP_PX = 4;
const FINGER_PX = 14;

/** @type {Map<number, Cell>} where each pressed pointer is on the canvas */
const pressed = new Map();
let isPanning = false;
let travelled = 0;
/** Whether the pointer has gone to another cell since it was pressed. */
let hasLeftCell = false;

/**
 * @param {MouseEvent} event
 * @returns {Cell}
 */
function placeOf(event) {
  const { left, top } = canvas.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/**
 * @param {MouseEvent} event
 * @returns {boolean} whether the cursor moved
 */
function point(event) {
  const cell = /** @type {Cell} */ (pointAt(...placeOf(event)).map(Math.floor));
  const hasMoved = `${cell}` !== `${state.cursor}` || !!state.byKeyboard;
  if (hasMoved) moveCursor(cell);
  hasLeftCell ||= hasMoved;
  return hasMoved;
}

/** @param {PointerEvent} event */
const isHolding = ({ pointerType }) => isOnSelection(pointerType === "touch" ? Math.round(FINGER_PX / camera.scale) : 0);

/** The middle of the pressed pointers, and how far apart they are. */
function spread() {
  const [[x1, y1], [x2, y2] = [x1, y1]] = pressed.values();
  return { x: (x1 + x2) / 2, y: (y1 + y2) / 2, span: Math.hypot(x2 - x1, y2 - y1) };
}

canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  pressed.set(event.pointerId, placeOf(event));
  const isFloating = state.selection?.source;
  const isTouch = event.pointerType === "touch";
  const isTooSmall = isFarOut() && state.tool !== "select";
  isPanning = event.button > 0 || pressed.size > 1 || (!isFloating && (state.tool === "pan" || isTooSmall));
  travelled = pressed.size > 1 || event.button > 0 ? Infinity : 0;
  // A second finger shows that the first was the start of a pinch, not of a stroke.
  release(false);
  drop(false);
  // A finger cannot hover, so on a checked guess its first tap asks about the cell and its second paints.
  const isAsking = point(event) && isTouch && state.guess?.mistakes;
  hasLeftCell = false;
  if (isPanning || isAsking) return;
  // A finger drags a floating piece from anywhere, so that it need not hide it.
  if (isFloating) return isTouch ? grab() : hoverAt(state.cursor);
  if (isHolding(event)) grab();
  else if (state.tool === "select") startMarquee();
  else press(state.tool === "erase" ? false : undefined);
});

canvas.addEventListener("pointermove", (event) => {
  if (!isPanning || !pressed.has(event.pointerId)) {
    if (point(event) && event.pointerType !== "touch") hoverAt(state.cursor);
    return canvas.classList.toggle("over-selection", isOnSelection());
  }
  const before = spread();
  pressed.set(event.pointerId, placeOf(event));
  const after = spread();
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
    if (state.tool !== "pan") say("The cells are too small to draw on. Zoom in first.");
    return;
  }
  point(event);
  release();
  drop();
  if (!state.selection?.source || !state.cursor) return;
  if (event.pointerType !== "touch") stamp();
  else if (hasLeftCell) return;
  else if (isHolding(event)) place();
  else centreOn(state.cursor);
});

canvas.addEventListener("pointercancel", (event) => {
  pressed.delete(event.pointerId);
  release();
  drop(false);
});

canvas.addEventListener("pointerleave", (event) => {
  hoverAt();
  // A finger leaves as soon as it lifts, and its cell's fate is still worth reading.
  if (event.pointerType !== "touch" && !state.stroke && !state.byKeyboard) moveCursor(undefined);
});

canvas.addEventListener("contextmenu", (event) => event.preventDefault());

canvas.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    // A pinch on a trackpad arrives as small wheel turns with Ctrl held.
    const turn = Math.max(-100, Math.min(event.deltaY * (event.ctrlKey ? 5 : 1), 100));
    if (!state.stroke && !state.grip) zoom(2 ** (-turn / 250), ...placeOf(event));
  },
  { passive: false },
);
