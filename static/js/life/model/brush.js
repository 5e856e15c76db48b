// The cursor, painting and stamping, for the pointer and the keyboard alike.
import { at, contains, paintSince, painted } from "./board.js";
import { isLit } from "./frame.js";
import { change } from "./history.js";
import { paintGuess } from "./predict.js";
import { say, state, update, when } from "./state.js";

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

/** @param {typeof state.stamp} [stamp] */
export const setStamp = (stamp) => update({ stamp }, "brush");

/** @param {(cell: Cell) => Cell} transform */
export const transformStamp = (transform) =>
  state.stamp && setStamp({ ...state.stamp, cells: state.stamp.cells.map(transform) });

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
 * Start a stroke at the cursor, or place the stamp there.
 * @param {boolean} [alive] what to paint; by default the opposite of the cell under the cursor
 */
export function press(alive) {
  const { cursor } = state;
  if (!cursor) return;
  if (state.stamp) return placeStamp();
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

/** Where the stamp's cells would land, around the far side if the board wraps. */
export function stampedCells() {
  const { stamp, cursor, shown } = state;
  const edges = shown?.about.wraps && shown.about.edges;
  if (!stamp || !cursor) return [];
  return stamp.cells.map((offset) => {
    const places = offset.map((distance, axis) => {
      const place = cursor[axis] + distance;
      if (!edges) return place;
      const [first, side] = [edges[axis], edges[axis + 2]];
      return first + ((((place - first) % side) + side) % side);
    });
    return /** @type {Cell} */ (places);
  });
}

function placeStamp() {
  const cells = stampedCells();
  if (!cells.every(isOnBoard)) return say("The pattern does not fit on the board there.");
  update({ stroke: { cells: new Set(cells.map(String)), alive: true } });
  release();
}

when(["board", "frame"], () => {
  unconfirmed = state.shown ? paintSince(state.board, state.shown.board) : new Map();
});
