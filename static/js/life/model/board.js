// A board is a recipe that the server follows: a pattern, a rule, edits, and how far to run.
import { fromRle, toRle } from "./piece.js";

/**
 * @typedef {object} Board
 * @property {string} rle
 * @property {string} rule empty means the pattern's own
 * @property {string[]} edit oldest first, each like "12 live 3,4 3,5"; none is later than `gen`
 * @property {number} gen generations since the pattern's start
 */
/** @typedef {[x: number, y: number]} Cell */
/** @typedef {[left: number, top: number, width: number, height: number]} Box */
/** @typedef {Pick<Board, "rle" | "edit">} Drawing */

// The server takes no more runs, and no longer a run, in one edit than this many cells can make.
const CELLS_AN_EDIT = 999;

/** @param {string} key such as "3,4" */
export const cellOf = (key) => /** @type {Cell} */ (key.split(",").map(Number));

/** @param {string} edit */
const editedAt = (edit) => parseInt(edit);

/** @param {Board} board */
export const drawnAt = (board) => editedAt(board.edit.at(-1) ?? "0");

/**
 * @param {Board} board
 * @param {Iterable<string>} cells
 * @param {boolean} alive
 * @returns {Board}
 */
export function painted(board, cells, alive) {
  const edit = [board.gen, alive ? "live" : "dead", ...cells].join(" ");
  return { ...board, edit: [...board.edit, edit] };
}

/**
 * The same as `painted`, in edits packed as RLE.
 * @param {Board} board
 * @param {Cell[]} cells
 * @param {boolean} alive
 * @returns {Board}
 */
export function stamped(board, cells, alive) {
  const edit = [...board.edit];
  // A piece that wraps around a small board may land twice on one cell.
  const sorted = [...cells]
    .sort((a, b) => a[1] - b[1] || a[0] - b[0])
    .filter(([x, y], i, all) => x !== all[i - 1]?.[0] || y !== all[i - 1][1]);
  for (let i = 0; i < sorted.length; i += CELLS_AN_EDIT) {
    const part = sorted.slice(i, i + CELLS_AN_EDIT);
    const [left, top] = [Math.min(...part.map(([x]) => x)), part[0][1]];
    const rle = toRle(part.map(([x, y]) => [x - left, y - top]));
    // Nor does it take a gap of ten digits.
    const spelling = /\d{10}/.test(rle) ? part.join(" ") : `${left},${top} ${rle}`;
    edit.push(`${board.gen} ${alive ? "live" : "dead"} ${spelling}`);
  }
  return { ...board, edit };
}

/**
 * The board at another generation. Going back before an edit leaves that edit behind.
 * @param {Board} board
 * @param {number} gen
 * @returns {Board}
 */
export function at(board, gen) {
  return { ...board, gen, edit: board.edit.filter((edit) => editedAt(edit) <= gen) };
}

/**
 * Whether `later` is `earlier` with nothing but edits added.
 * @param {Drawing} later
 * @param {Drawing} earlier
 */
export function buildsOn(later, earlier) {
  return later.rle === earlier.rle && earlier.edit.every((edit, i) => edit === later.edit[i]);
}

/**
 * Whether two boards differ at most in their generation.
 * @param {Board} a
 * @param {Board} b
 */
export function sameHistory(a, b) {
  return a.rule === b.rule && a.edit.length === b.edit.length && buildsOn(a, b);
}

/**
 * @param {Board} a
 * @param {Board} b
 */
export const isSame = (a, b) => a.gen === b.gen && sameHistory(a, b);

/**
 * The cells that `later` has painted over `earlier`, and whether each is now alive.
 * @param {Board} later
 * @param {Board} earlier
 */
export function paintSince(later, earlier) {
  /** @type {Map<string, boolean>} */
  const paint = new Map();
  for (const edit of buildsOn(later, earlier) ? later.edit.slice(earlier.edit.length) : []) {
    const [, state, ...cells] = edit.split(" ");
    const [left, top] = cellOf(cells[0]);
    const keys = edit.endsWith("!") ? fromRle(cells[1]).cells.map(([x, y]) => `${left + x},${top + y}`) : cells;
    for (const key of keys) paint.set(key, state === "live");
  }
  return paint;
}

/**
 * @param {Box} box
 * @param {Cell} cell
 */
export function contains([left, top, width, height], [x, y]) {
  return x >= left && x < left + width && y >= top && y < top + height;
}

/**
 * The box with these cells at opposite corners.
 * @type {(a: Cell, b: Cell) => Box}
 */
export const boxBetween = ([x1, y1], [x2, y2]) =>
  [Math.min(x1, x2), Math.min(y1, y2), Math.abs(x2 - x1) + 1, Math.abs(y2 - y1) + 1];

/**
 * @param {Box} outer
 * @param {Box} inner
 */
export const covers = (outer, [left, top, width, height]) =>
  contains(outer, [left, top]) && contains(outer, [left + width - 1, top + height - 1]);

/**
 * @param {Box} a
 * @param {Box} b
 */
export const overlap = (a, b) => [0, 1].every((i) => a[i] < b[i] + b[i + 2] && b[i] < a[i] + a[i + 2]);
