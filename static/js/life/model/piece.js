// A piece is some live cells apart from any board, to be turned, flipped, and read or written as RLE.

/** @import { Cell } from "./board.js" */
/**
 * @typedef {object} Piece
 * @property {Cell[]} cells in reading order, counted from the top-left of the box around them
 * @property {number} width
 * @property {number} height
 */

/**
 * @param {Cell[]} cells
 * @returns {Piece}
 */
function pieceOf(cells) {
  const [width, height] = [0, 1].map((axis) => cells.reduce((side, cell) => Math.max(side, cell[axis] + 1), 0));
  return { cells: cells.sort((a, b) => a[1] - b[1] || a[0] - b[0]), width, height };
}

/** @param {Piece} piece a quarter turn clockwise */
export const turned = ({ cells, height }) => pieceOf(cells.map(([x, y]) => [height - 1 - y, x]));

/** @param {Piece} piece */
export const flipped = ({ cells, width }) => pieceOf(cells.map(([x, y]) => [width - 1 - x, y]));

/**
 * Only for RLE that we wrote. The server reads everything else.
 * @param {string} rle
 */
export function fromRle(rle) {
  /** @type {Cell[]} */
  const cells = [];
  let [x, y] = [0, 0];
  for (const [, digits, tag] of rle.matchAll(/(\d*)([bo$])/g)) {
    const count = Number(digits || 1);
    if (tag === "$") [x, y] = [0, y + count];
    else if (tag === "b") x += count;
    else for (let i = 0; i < count; i++) cells.push([x++, y]);
  }
  return pieceOf(cells);
}

/** @param {Cell[]} cells in reading order, none left of or above 0, 0 */
export function toRle(cells) {
  /** @type {(count: number, tag: string) => string} */
  const run = (count, tag) => (count > 1 ? count + tag : count ? tag : "");
  let [rle, x, y, alive] = ["", 0, 0, 0];
  for (const [column, row] of cells) {
    if (row !== y || column !== x) {
      rle += run(alive, "o") + run(row - y, "$") + run(row === y ? column - x : column, "b");
      alive = 0;
    }
    [x, y] = [column + 1, row];
    alive++;
  }
  return `${rle}${run(alive, "o")}!`;
}

/**
 * As Golly puts it on the clipboard.
 * @param {Piece} piece
 * @param {string} rule
 */
export function toFile({ cells, width, height }, rule) {
  const lines = toRle(cells).replace(/.{0,69}[bo$!]/g, "$&\n");
  return `x = ${width}, y = ${height}, rule = ${rule}\n${lines}`;
}
