// The cursor and painting, for the pointer and the keyboard alike.
import { at, contains, paintSince, painted } from "./board.js";
import { isLit } from "./frame.js";
import { change } from "./history.js";
import { paintGuess } from "./predict.js";
import { state, update, when } from "./state.js";

/** @import { Cell } from "./board.js" */

// Further ahead of the screen than this, the board is in mid-jump rather than mid-step.
const STEPS_IN_FLIGHT = 60;

/** @type {Map<string, boolean>} edits that the frame on screen does not picture yet */
let unconfirmed = new Map();

/** Paint that the screen must show over its frame. */
export function pendingPaint() {
  const { stroke, guess } = state;
  if (!stroke || guess) return unconfirmed;
  const paint = new Map(unconfirmed);
  for (const cell of stroke.cells) paint.set(cell, stroke.alive);
  return paint;
}

/** @param {Cell} cell */
export function isPainted(cell) {
  if (state.guess) return state.guess.cells.has(`${cell}`);
  return unconfirmed.get(`${cell}`) ?? (!!state.shown && isLit(state.shown.frame, cell));
}

/** @param {Cell} cell */
export const isOnBoard = (cell) => !state.shown?.about.edges || contains(state.shown.about.edges, cell);

/** @param {string} tool */
export const setTool = (tool) => update({ tool }, "brush");

/**
 * Make a change that replaces edits rather than adds them, and show it before its frame arrives.
 * @param {() => void} makeChange
 * @param {Cell[]} dead
 * @param {Cell[]} live
 */
export function showAtOnce(makeChange, dead, live) {
  const paint = new Map(unconfirmed);
  for (const [x, y] of dead) paint.set(`${x},${y}`, false);
  for (const [x, y] of live) paint.set(`${x},${y}`, true);
  makeChange();
  unconfirmed = paint;
}

/**
 * In mid-stroke this paints every cell on the way, however fast the cursor moved.
 * @param {Cell | undefined} cursor
 */
export function moveCursor(cursor, byKeyboard = false) {
  const from = state.cursor ?? cursor;
  if (state.stroke && cursor && from) {
    const [across, down] = [cursor[0] - from[0], cursor[1] - from[1]];
    const steps = Math.max(Math.abs(across), Math.abs(down), 1);
    for (let i = 0; i <= steps; i++) {
      /** @type {Cell} */
      const cell = [from[0] + Math.round((across * i) / steps), from[1] + Math.round((down * i) / steps)];
      if (isOnBoard(cell)) state.stroke.cells.add(`${cell}`);
    }
  }
  update({ cursor, byKeyboard }, "brush");
}

/**
 * Start a stroke at the cursor.
 * @param {boolean} [alive] what to paint; by default the opposite of the cell under the cursor
 */
export function press(alive) {
  const { cursor } = state;
  if (!cursor) return;
  update({ stroke: { cells: new Set(), alive: alive ?? !isPainted(cursor) } });
  moveCursor(cursor, state.byKeyboard);
}

/** End the stroke. */
export function release(keep = true) {
  const { stroke, board, shown } = state;
  if (!stroke) return;
  if (keep && state.guess) {
    paintGuess(stroke.cells, stroke.alive);
  } else if (keep && stroke.cells.size) {
    const shownGen = shown?.board.gen ?? board.gen;
    const isJumping = Math.abs(board.gen - shownGen) > STEPS_IN_FLIGHT;
    change(painted(isJumping ? at(board, shownGen) : board, stroke.cells, stroke.alive));
  }
  update({ stroke: undefined }, "brush");
}

when(["board", "frame"], () => {
  unconfirmed = state.shown ? paintSince(state.board, state.shown.board) : new Map();
});
