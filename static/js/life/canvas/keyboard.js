// Keys. On the board the arrows move a cursor; elsewhere they step.
import { byId } from "../../dom.js";
import { contains } from "../model/board.js";
import { isOnBoard, moveCursor, press, release } from "../model/brush.js";
import { camera, inView, lookAt } from "../model/camera.js";
import { state } from "../model/state.js";
import { canvas } from "./drawing.js";

/** @import { Cell } from "../model/board.js" */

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
  const { cursor } = state;
  const isUsable = cursor && contains(inView(), cursor) && isOnBoard(cursor);
  moveCursor(isUsable ? cursor : [Math.floor(camera.x), Math.floor(camera.y)], true);
}

/**
 * @param {Cell} direction
 * @param {boolean} isPainting
 */
function stepCursor([across, down], isPainting) {
  const { cursor } = state;
  if (!state.byKeyboard || !cursor) return showCursor();
  if (isPainting && !state.stroke && !state.stamp) press();
  // Far out, where cells are too small to see, the arrows are for getting about.
  const stride = camera.scale < 1 ? Math.round(40 / camera.scale) : 1;
  /** @type {Cell} */
  const cell = [cursor[0] + across * stride, cursor[1] + down * stride];
  if (isOnBoard(cursor) && !isOnBoard(cell)) return;
  if (stride > 1) release(false);
  moveCursor(cell, true);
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
  if (document.querySelector("dialog[open]")) return;
  if (key in CLICKER && document.documentElement.matches(".presenting")) return CLICKER[key];
  if (key === "Escape" && byId("cancel").offsetParent) return "cancel";
  if (key === "Escape" && state.stamp) return "stamp-done";
  if (altKey || element.matches("textarea, [type=text], [type=number]")) return;
  if (ctrlKey || metaKey) return { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
  if (element.matches(key === " " ? "button, summary, input:not([type=range]), select" : "input, select")) return;
  return (element === canvas && ON_THE_BOARD[key.toLowerCase()]) || ANYWHERE[key];
}

document.addEventListener("keydown", (event) => {
  const { key, ctrlKey, metaKey, altKey } = event;
  const isForBoard = event.target === canvas && !ctrlKey && !metaKey && !altKey;
  const button = buttonFor(event);
  if (isForBoard && key in ARROWS) {
    stepCursor(ARROWS[key], event.shiftKey);
  } else if (isForBoard && (key === "Enter" || (key === " " && state.byKeyboard))) {
    if (!event.repeat && !state.stroke) {
      showCursor();
      press();
      release();
    }
  } else if (button) {
    byId(button).click();
  } else {
    return;
  }
  event.preventDefault();
});

canvas.addEventListener("keyup", ({ key }) => key === "Shift" && state.byKeyboard && release());
canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && !state.stroke && showCursor());
canvas.addEventListener("blur", () => {
  release();
  if (state.byKeyboard) moveCursor(undefined);
});
