// A frame is the server's picture of one generation, a bit for each cell or block of cells.
import { contains } from "./board.js";

/** @import { Box, Cell } from "./board.js" */
/**
 * @typedef {object} Frame
 * @property {string} population digits, since it can outgrow a JavaScript number
 * @property {Box | null} bounds of all the live cells, pictured or not
 * @property {Box} box the cells that are pictured
 * @property {number} block how many cells a side one bit stands for
 * @property {boolean} complete whether every cell is pictured, so that it serves any view
 * @property {string} bits a byte a character, row by row, each row starting on a new byte
 * @property {string[]} shades like `bits`: the low and high bits of each block's density, from 0 to 3
 * @property {number[][]} ships the x, y and heading of each spaceship that is leaving the rest
 * @property {Box | null} body the bounds of the rest, if any spaceship is leaving
 * @property {string} [settled] a sentence, if the board has settled for good
 */

/** @param {Frame} frame */
export const gridOf = ({ box, block }) => [box[2] / block, box[3] / block];

/**
 * @param {Frame} frame
 * @param {Cell} cell
 */
export function isLit(frame, cell) {
  if (!contains(frame.box, cell)) return false;
  const [column, row] = cell.map((place, axis) => (place - frame.box[axis]) / frame.block);
  const byte = Math.floor(row) * Math.ceil(gridOf(frame)[0] / 8) + (column >> 3);
  return (frame.bits.charCodeAt(byte) & (128 >> (column & 7))) > 0;
}

/**
 * @param {Frame} frame
 * @param {(column: number, row: number) => void} visit
 */
export function eachLit(frame, visit, bits = frame.bits) {
  const stride = Math.ceil(gridOf(frame)[0] / 8);
  for (let i = 0; i < bits.length; i++) {
    const byte = bits.charCodeAt(i);
    for (let bit = 0; byte && bit < 8; bit++) {
      if (byte & (128 >> bit)) visit((i % stride) * 8 + bit, Math.floor(i / stride));
    }
  }
}
