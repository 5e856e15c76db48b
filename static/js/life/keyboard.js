// Keys. On the board the arrows move a cursor; elsewhere they step.
import { byId } from "../dom.js";
import { contains } from "./board.js";
import { brush, isOnBoard, lift, moveTo, press } from "./brush.js";
import { camera, canvas, inView, lookAt } from "./camera.js";
import { now } from "./state.js";

/** @import { Cell } from "./board.js" */

/** @type {Record<string, Cell>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// Each of these keys presses the button with that id.
/** @type {Record<string, string>} */
const ON_THE_BOARD = {
  n: "step", b: "back", p: "play", f: "fit", r: "turn", m: "flip",
  "+": "zoom-in", "=": "zoom-in", "-": "zoom-out",
};
/** @type {Record<string, string>} */
const ANYWHERE = { ArrowRight: "step", ArrowLeft: "back", " ": "play", Home: "reset" };
/** @type {Record<string, string>} */
const CLICKER = { PageDown: "step", PageUp: "back" };

function showCursor() {
  brush.byKeyboard = true;
  const { cell } = brush;
  const isUsable = cell && contains(inView(), cell) && isOnBoard(cell);
  moveTo(isUsable ? cell : [Math.floor(camera.x), Math.floor(camera.y)]);
}

/**
 * @param {Cell} direction
 * @param {boolean} painting
 */
function moveCursor([across, down], painting) {
  if (!brush.byKeyboard || !brush.cell) return showCursor();
  if (painting && !now.stroke && !brush.stamp) press();
  // Far out, where cells are too small to see, the arrows are for getting about.
  const stride = camera.scale < 1 ? Math.round(40 / camera.scale) : 1;
  /** @type {Cell} */
  const cell = [brush.cell[0] + across * stride, brush.cell[1] + down * stride];
  if (isOnBoard(brush.cell) && !isOnBoard(cell)) return;
  if (stride > 1) lift(false);
  moveTo(cell);
  if (!contains(inView(), [cell[0] + across, cell[1] + down])) {
    lookAt(camera.x + across * stride, camera.y + down * stride);
  }
}

/**
 * @param {KeyboardEvent} event
 * @returns {string | undefined} the id of the button that the key stands for
 */
function buttonFor({ key, target, ctrlKey, metaKey, altKey, shiftKey }) {
  const element = /** @type {HTMLElement} */ (target);
  if (key in CLICKER && document.documentElement.matches(".presenting")) return CLICKER[key];
  if (key === "Escape" && byId("cancel").offsetParent) return "cancel";
  if (key === "Escape" && brush.stamp && !element.matches("dialog *")) return "stamp-done";
  if (altKey || element.matches("dialog *, textarea, [type=text], [type=number]")) return;
  if (ctrlKey || metaKey) {
    return { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
  }
  if (element.matches(key === " " ? "button, summary, input, select" : "input, select")) return;
  return (element === canvas && ON_THE_BOARD[key.toLowerCase()]) || ANYWHERE[key];
}

document.addEventListener("keydown", (event) => {
  const { key, ctrlKey, metaKey, altKey } = event;
  const isForBoard = event.target === canvas && !ctrlKey && !metaKey && !altKey;
  const button = buttonFor(event);
  if (isForBoard && key in ARROWS) {
    moveCursor(ARROWS[key], event.shiftKey);
  } else if (isForBoard && (key === "Enter" || (key === " " && brush.byKeyboard))) {
    if (!event.repeat && !now.stroke) {
      showCursor();
      press();
      lift();
    }
  } else if (button) {
    byId(button).click();
  } else {
    return;
  }
  event.preventDefault();
});

canvas.addEventListener("keyup", ({ key }) => key === "Shift" && brush.byKeyboard && lift());
canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && !now.stroke && showCursor());
canvas.addEventListener("blur", () => {
  lift();
  if (brush.byKeyboard) moveTo(undefined);
  brush.byKeyboard = false;
});
