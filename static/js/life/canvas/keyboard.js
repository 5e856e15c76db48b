// Keys. On the board the arrows move a cursor or the selection; elsewhere they step.
import { byId } from "../../dom.js";
import { contains } from "../model/board.js";
import { isOnBoard, moveCursor, press, release } from "../model/brush.js";
import { camera, inView, isFarOut, lookAt } from "../model/camera.js";
import { drop, nudge, stamp, startMarquee } from "../model/selection.js";
import { state } from "../model/state.js";
import { canvas } from "./drawing.js";

/** @import { Cell } from "../model/board.js" */

/** @type {Record<string, Cell>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LONG_NUDGE = 10;

// Each of these keys presses the button with that id.
/** @type {Record<string, string>} */
const ON_THE_BOARD = {
  n: "step", b: "back", p: "play", f: "fit", d: "draw-tool", e: "erase-tool", s: "select-tool",
  "+": "zoom-in", "=": "zoom-in", "-": "zoom-out",
};
/** @type {Record<string, string>} */
const WITH_A_SELECTION = { r: "turn", m: "flip", d: "duplicate", delete: "delete", backspace: "delete" };
/** @type {Record<string, string>} */
const ANYWHERE = { ArrowRight: "step", ArrowLeft: "back", " ": "play", Home: "reset" };
/** @type {Record<string, string>} */
const CLICKER = { PageDown: "step", PageUp: "back" };

function showCursor() {
  const { cursor } = state;
  const isUsable = cursor && contains(inView(), cursor) && isOnBoard(cursor);
  moveCursor(isUsable ? cursor : [Math.floor(camera.x), Math.floor(camera.y)], true);
}

/** Start a stroke or a box at the cursor. */
function begin() {
  if (state.tool === "select") startMarquee();
  else press(state.tool === "erase" ? false : undefined);
}

function finish() {
  release();
  drop();
}

/**
 * @param {Cell} direction
 * @param {boolean} isPainting
 */
function stepCursor([across, down], isPainting) {
  const { cursor } = state;
  if (!state.byKeyboard || !cursor) return showCursor();
  if (isPainting && !state.stroke && !state.marquee) begin();
  // Far out, where cells are too small to see, the arrows are for getting about.
  const stride = isFarOut() ? Math.round(40 / camera.scale) : 1;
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
  if (key === "Escape" && byId("close-sheet").offsetParent) return "close-sheet";
  if (key === "Escape" && state.selection) return "deselect";
  if (altKey || element.matches("textarea, [type=text], [type=number]")) return;
  const letter = key.toLowerCase();
  if (ctrlKey || metaKey) {
    if (letter === "a") return element === canvas && !state.guess ? "select-all" : undefined;
    if ("cx".includes(letter) && (!state.selection || `${getSelection()}`)) return;
    return { z: shiftKey ? "redo" : "undo", y: "redo", c: "copy", x: "cut" }[letter];
  }
  if (state.selection && letter in WITH_A_SELECTION && !element.matches("select")) return WITH_A_SELECTION[letter];
  if (element.matches(key === " " ? "button, summary, input:not([type=range]), select" : "input, select")) return;
  return (element === canvas && ON_THE_BOARD[letter]) || ANYWHERE[key];
}

document.addEventListener("keydown", (event) => {
  const { key, ctrlKey, metaKey, altKey } = event;
  const isForBoard = event.target === canvas && !ctrlKey && !metaKey && !altKey;
  const button = buttonFor(event);
  if (key in ARROWS && state.selection && (isForBoard || /** @type {Element} */ (event.target).closest(".actions"))) {
    nudge(/** @type {Cell} */ (ARROWS[key].map((step) => step * (event.shiftKey ? LONG_NUDGE : 1))));
  } else if (isForBoard && key in ARROWS) {
    stepCursor(ARROWS[key], event.shiftKey);
  } else if (isForBoard && key === "Enter" && state.selection) {
    if (state.selection.source) stamp();
    else byId("deselect").click();
  } else if (isForBoard && (key === "Enter" || (key === " " && state.byKeyboard && !state.selection))) {
    if (!event.repeat && !state.stroke) {
      showCursor();
      begin();
      finish();
    }
  } else if (button) {
    byId(button).click();
  } else {
    return;
  }
  event.preventDefault();
});

canvas.addEventListener("keyup", ({ key }) => key === "Shift" && state.byKeyboard && finish());
canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && !state.stroke && showCursor());
canvas.addEventListener("blur", () => {
  finish();
  if (state.byKeyboard) moveCursor(undefined);
});
