// Painting and stamping, for the pointer and the keyboard alike.
import { at, contains, paintSince, painted } from "./board.js";
import { isLit } from "./frame.js";
import { change, emit, now, say, when } from "./state.js";

/** @import { Cell } from "./board.js" */

// Further ahead of the screen than this, the board is in mid-jump rather than mid-step.
const STEPS_IN_FLIGHT = 60;

export const brush = {
  /** @type {Cell | undefined} the cell pointed at or focused */
  cell: undefined,
  byKeyboard: false,
  /** @type {Cell[] | undefined} a pattern held over `cell`, centred on 0, 0 */
  stamp: undefined,
};

/** @type {Map<string, boolean>} edits that the frame on screen does not picture yet */
let wetPaint = new Map();

/** Paint that the screen must show over its frame. */
export function freshPaint() {
  const { stroke, guess } = now;
  if (!stroke || guess) return wetPaint;
  const paint = new Map(wetPaint);
  for (const cell of stroke.cells) paint.set(cell, stroke.alive);
  return paint;
}

/** @param {Cell} cell */
export function isPainted(cell) {
  if (now.guess) return now.guess.cells.has(`${cell}`);
  return wetPaint.get(`${cell}`) ?? (!!now.shown && isLit(now.shown.frame, cell));
}

/** @param {Cell} cell */
export const isOnBoard = (cell) => !now.shown?.about.edges || contains(now.shown.about.edges, cell);

/**
 * Move the brush. In mid-stroke it paints every cell on the way, however fast it moved.
 * @param {Cell | undefined} cell
 */
export function moveTo(cell) {
  const from = brush.cell ?? cell;
  if (now.stroke && cell && from) {
    const [across, down] = [cell[0] - from[0], cell[1] - from[1]];
    const steps = Math.max(Math.abs(across), Math.abs(down), 1);
    for (let i = 0; i <= steps; i++) {
      /** @type {Cell} */
      const on = [from[0] + Math.round((across * i) / steps), from[1] + Math.round((down * i) / steps)];
      if (isOnBoard(on)) now.stroke.cells.add(`${on}`);
    }
  }
  brush.cell = cell;
  emit("brush");
}

/** @param {boolean} [alive] what to paint; by default the opposite of the cell under the brush */
export function press(alive) {
  if (!brush.cell) return;
  if (brush.stamp) return pressStamp();
  now.stroke = { cells: new Set(), alive: alive ?? !isPainted(brush.cell) };
  moveTo(brush.cell);
}

export function lift(keep = true) {
  const { stroke, guess } = now;
  if (!stroke) return;
  if (keep && guess) {
    for (const cell of stroke.cells) guess.cells[stroke.alive ? "add" : "delete"](cell);
    guess.missed = guess.extra = undefined;
  } else if (keep && stroke.cells.size) {
    const shownGen = now.shown?.board.gen ?? now.board.gen;
    const isJumping = Math.abs(now.board.gen - shownGen) > STEPS_IN_FLIGHT;
    change(painted(isJumping ? at(now.board, shownGen) : now.board, stroke.cells, stroke.alive));
  }
  now.stroke = undefined;
  emit("brush");
}

/** Where the stamp's cells would land, around the far side if the board wraps. */
export function stampedCells() {
  const { stamp, cell } = brush;
  const edges = now.shown?.about.wraps && now.shown.about.edges;
  if (!stamp || !cell) return [];
  return stamp.map((offset) => {
    const places = offset.map((distance, axis) => {
      const place = cell[axis] + distance;
      if (!edges) return place;
      const [first, side] = [edges[axis], edges[axis + 2]];
      return first + ((((place - first) % side) + side) % side);
    });
    return /** @type {Cell} */ (places);
  });
}

function pressStamp() {
  const cells = stampedCells();
  if (!cells.every(isOnBoard)) return say("The pattern does not fit on the board there.");
  now.stroke = { cells: new Set(cells.map(String)), alive: true };
  lift();
}

when(["board", "frame"], () => {
  wetPaint = now.shown ? paintSince(now.board, now.shown.board) : new Map();
});
