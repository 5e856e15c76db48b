// A board is a recipe that the server follows: a pattern, a rule, edits, and how far to run.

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
    // An edit that the server has packed as RLE is left for its frame to show.
    if (!edit.endsWith("!")) for (const cell of cells) paint.set(cell, state === "live");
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
 * @param {Box} a
 * @param {Box} b
 */
export const overlap = (a, b) => [0, 1].every((i) => a[i] < b[i] + b[i + 2] && b[i] < a[i] + a[i + 2]);
