// Drawing the selection, and the box that is being dragged out to make one.
import { boxBetween } from "../model/board.js";
import { isOnBoard } from "../model/brush.js";
import { camera } from "../model/camera.js";
import { boxOf, cellsAt } from "../model/selection.js";
import { state } from "../model/state.js";
import { context, drawPicture, mark, onScreen, pictureOf, setColour } from "./drawing.js";

/** @import { Box } from "../model/board.js" */
/** @import { Piece } from "../model/piece.js" */

// A piece with more cells is drawn as one stretched picture, if that is not too large.
const MOST_MARKS = 1500;
const LARGEST_PICTURE = 2048;

/** @type {WeakMap<Piece, ImageData>} */
const pictures = new WeakMap();

/**
 * @param {Piece} piece
 * @param {number[]} corner
 */
function drawPiece(piece, [x, y], isErasing = false) {
  const { cells, width, height } = piece;
  const isWhole = !state.shown?.about.wraps || (isOnBoard([x, y]) && isOnBoard([x + width - 1, y + height - 1]));
  if (cells.length > MOST_MARKS && Math.max(width, height) <= LARGEST_PICTURE && isWhole) {
    let picture = pictures.get(piece);
    if (!picture) pictures.set(piece, (picture = pictureOf(width, height, (add) => cells.forEach((cell) => add(...cell)))));
    return drawPicture(picture, [x, y], camera.scale);
  }
  for (const cell of cellsAt(piece, [x, y])) mark(isErasing ? "blank" : "square", cell);
}

/** @param {Box} box */
function drawOutline(box) {
  const [left, top, width, height] = onScreen(box);
  setColour("written", 0.08);
  context.fillRect(left - 3, top - 3, width + 7, height + 7);
  setColour("written", 1, 1.5);
  context.setLineDash([5, 4]);
  context.strokeRect(left - 3, top - 3, width + 7, height + 7);
  context.setLineDash([]);
}

export function drawSelection() {
  const { selection, marquee, cursor, grip } = state;
  const end = marquee?.to ?? cursor;
  if (marquee && end) drawOutline(boxBetween(marquee.from, end));
  if (!selection) return;
  if (grip && selection.without) {
    setColour("card");
    drawPiece(selection.piece, selection.corner, true);
  }
  drawOutline(boxOf(selection));
  setColour("written", selection.source ? 0.75 : 1);
  drawPiece(selection.piece, boxOf(selection));
}
