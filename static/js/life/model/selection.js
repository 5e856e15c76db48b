// The selection: a piece picked out on the board, or one that floats over it until it is placed.
// Each action on a picked piece paints it afresh on the board without it, so it is one Undo, and
// cells that it passes over come to no harm.
import { latestOnly } from "../../network.js";
import { boxBetween, contains, covers, stamped } from "./board.js";
import { isOnBoard, isPainted, showAtOnce } from "./brush.js";
import { camera, inView, reveal } from "./camera.js";
import { change } from "./history.js";
import { flipped, fromRle, turned } from "./piece.js";
import { postBoard } from "./server.js";
import { say, setPlaying, state, update, when } from "./state.js";

/** @import { Board, Box, Cell } from "./board.js" */
/** @import { Piece } from "./piece.js" */
/** @import { Selection, Source } from "./state.js" */

const SELECT_URL = `${location.pathname}/do/select`;
const EVERYTHING = /** @type {Box} */ ([-(2 ** 53), -(2 ** 53), 2 ** 54, 2 ** 54]);
const LARGEST_SEARCH = 2500; // cells in the box of a piece that looks for a clear place

/** @type {WeakMap<Board, Selection>} so that Undo and Redo bring the selection with them */
const selectedOn = new WeakMap();

/** @param {Selection} [selection] */
function setSelection(selection) {
  if (selection?.without) selectedOn.set(state.board, selection);
  else selectedOn.delete(state.board);
  update({ selection, grip: undefined, hover: undefined, marquee: undefined }, "brush");
}

export function deselect() {
  fetchSelection.abort();
  setSelection();
}

/** @type {(piece: Piece, cell: Cell) => Cell} */
const centredOn = ({ width, height }, [x, y]) => [x - Math.floor(width / 2), y - Math.floor(height / 2)];

/**
 * Where the selection is on the screen, which in mid-drag is not yet where it is on the board.
 * @param {Selection} selection
 * @returns {Box}
 */
export function boxOf({ piece, corner }) {
  const { grip, cursor, hover } = state;
  let [x, y] = hover ? centredOn(piece, hover) : corner;
  if (grip && cursor) [x, y] = [x + cursor[0] - grip[0], y + cursor[1] - grip[1]];
  return [x, y, piece.width, piece.height];
}

/**
 * A piece's cells on the board, around the far side if the board wraps.
 * @param {Piece} piece
 * @param {number[]} corner
 * @returns {Cell[]}
 */
export function cellsAt({ cells }, [x, y]) {
  const { wraps, edges } = state.shown?.about ?? {};
  if (!wraps || !edges) return cells.map((cell) => [x + cell[0], y + cell[1]]);
  /** @type {(place: number, axis: number) => number} */
  const wrap = (place, axis) => edges[axis] + ((((place - edges[axis]) % edges[axis + 2]) + edges[axis + 2]) % edges[axis + 2]);
  return cells.map((cell) => [wrap(x + cell[0], 0), wrap(y + cell[1], 1)]);
}

/**
 * Paint a piece on a board, as one change.
 * @param {Selection} selection
 * @param {Board} board
 * @param {Cell[]} [vacated]
 * @returns {boolean} whether it fits there
 */
function put({ piece, corner }, board, vacated = []) {
  const cells = cellsAt(piece, corner);
  const fits = cells.every(isOnBoard);
  if (fits) showAtOnce(() => change(stamped(board, cells, true)), vacated, cells);
  else say("The pattern does not fit on the board there.");
  return fits;
}

/**
 * @param {Piece} piece
 * @param {number[]} corner
 */
function moveTo(piece, [x, y]) {
  const old = state.selection;
  if (!old) return;
  // On a board that wraps, the box goes round with its middle.
  const [middle] = cellsAt({ ...piece, cells: [[Math.floor(piece.width / 2), Math.floor(piece.height / 2)]] }, [x, y]);
  const moved = { ...old, piece, corner: centredOn(piece, middle) };
  if (piece === old.piece && `${moved.corner}` === `${old.corner}`) return setSelection(old);
  setSelection(!old.without || put(moved, old.without, cellsAt(old.piece, old.corner)) ? moved : old);
}

const fetchSelection = latestOnly(
  async (signal, /** @type {Box} */ box) => {
    const { rle, corner } = await postBoard(SELECT_URL, state.board, { box }, signal);
    const piece = fromRle(rle);
    if (!piece.width) return setSelection();
    setSelection({ piece, corner, without: stamped(state.board, cellsAt(piece, corner), false) });
  },
  (reason) => {
    setSelection();
    say(reason);
  },
);

/** Start a box at the cursor. */
export function startMarquee() {
  deselect();
  setPlaying(false);
  say("");
  if (state.cursor) update({ marquee: { from: state.cursor } }, "brush");
}

export function selectAll() {
  deselect();
  setPlaying(false);
  update({ tool: "select" }, "brush");
  fetchSelection(EVERYTHING);
}

/** Whether the cursor is on the selection, or near enough for a finger. */
export function isOnSelection(margin = 0) {
  const { selection, cursor } = state;
  if (!selection || !cursor) return false;
  const [x, y, width, height] = boxOf(selection);
  return contains([x - margin, y - margin, width + 2 * margin, height + 2 * margin], cursor);
}

/** From now on the selection moves with the cursor. */
export const grab = () => update({ grip: state.cursor, hover: undefined }, "brush");

/** End a drag or a marquee. */
export function drop(keep = true) {
  const { selection, grip, marquee, cursor } = state;
  if (grip && selection) return keep ? moveTo(selection.piece, boxOf(selection)) : setSelection(selection);
  if (!marquee || marquee.to) return;
  if (!keep || !cursor) return deselect();
  // The box stays on the screen until its cells arrive.
  update({ marquee: { ...marquee, to: cursor } }, "brush");
  fetchSelection(boxBetween(marquee.from, cursor));
}

/** @param {Cell} [hover] the cell under a mouse, which a floating piece follows */
export const hoverAt = (hover) => state.selection?.source && update({ hover }, "brush");

/** @param {Cell} cell */
export const centreOn = (cell) => state.selection && moveTo(state.selection.piece, centredOn(state.selection.piece, cell));

/** @param {Cell} by */
export function nudge([across, down]) {
  if (!state.selection) return;
  const [x, y] = boxOf(state.selection);
  moveTo(state.selection.piece, [x + across, y + down]);
  if (state.selection) reveal(boxOf(state.selection));
}

/** @param {typeof turned} how */
function transform(how) {
  const { selection, hover } = state;
  if (!selection) return;
  const [x, y, width, height] = boxOf(selection);
  const piece = how(selection.piece);
  // Rounding towards zero brings it back to the same place after four turns.
  moveTo(piece, [x + Math.trunc((width - piece.width) / 2), y + Math.trunc((height - piece.height) / 2)]);
  hoverAt(hover);
}

export const turn = () => transform(turned);
export const flip = () => transform(flipped);

export function remove() {
  const { piece, corner, without } = state.selection ?? {};
  if (piece && corner && without) showAtOnce(() => change({ ...without }), cellsAt(piece, corner), []);
  setSelection();
}

/**
 * The nearest corner to `wanted` at which a piece is in view and touches no live cell.
 * @param {Piece} piece
 * @param {Cell} wanted
 */
function clearPlace({ width, height }, wanted) {
  const view = inView(0.9);
  /** @param {Cell} corner */
  function isClear([x, y]) {
    if (![view, state.shown?.about.edges ?? view].every((box) => covers(box, [x, y, width, height]))) return false;
    for (let row = y - 2; row < y + height + 2; row++) {
      for (let column = x - 2; column < x + width + 2; column++) if (isPainted([column, row])) return false;
    }
    return true;
  }
  /** @type {Cell[]} */
  const steps = Array.from({ length: width * height > LARGEST_SEARCH ? 0 : 41 ** 2 }, (_, i) => [20 - (i % 41), 20 - Math.floor(i / 41)]);
  return steps
    .sort((a, b) => Math.hypot(...a) - Math.hypot(...b))
    .map(([across, down]) => /** @type {Cell} */ ([wanted[0] + across, wanted[1] + down]))
    .find(isClear);
}

/** Put a copy beside the selection, and select that. */
export function duplicate() {
  const old = state.selection;
  if (!old?.without) return;
  /** @type {Cell} */
  const beside = [old.corner[0] + old.piece.width + 2, old.corner[1]];
  const copy = { piece: old.piece, corner: clearPlace(old.piece, beside) ?? beside, without: state.board };
  if (!put(copy, state.board)) return;
  setSelection(copy);
  reveal(boxOf(copy));
}

/**
 * Hold a piece over the board, near the middle of the screen.
 * @param {Piece} piece
 * @param {Source} source
 */
export function float(piece, source) {
  const middle = centredOn(piece, [Math.floor(camera.x), Math.floor(camera.y)]);
  const { frame, about } = state.shown ?? {};
  const body = frame?.body ?? frame?.bounds;
  // With no room for it on the screen, it goes under the pattern and the camera draws back.
  const hasRoomBelow = body && !about?.edges && camera.following && body[3] < 4 * piece.height;
  /** @type {Cell} */
  const fallback = hasRoomBelow ? [middle[0], body[1] + body[3] + 4] : middle;
  const selection = { piece, source, corner: clearPlace(piece, middle) ?? fallback };
  fetchSelection.abort();
  setSelection(selection);
  say("");
  reveal(boxOf(selection));
}

/** Paint the floating piece where it is, and hold it still for another copy. */
export function stamp() {
  const { selection, hover } = state;
  if (!selection?.source) return;
  const [x, y] = boxOf(selection);
  /** @type {Selection} */
  const here = { ...selection, corner: [x, y], isStamped: true };
  if (put(here, state.board)) update({ selection: here, hover }, "brush");
}

/**
 * Let go of the selection. A floating piece is painted first, unless it is there already.
 * @returns {boolean} false if it does not fit, and so still floats
 */
export function place() {
  const { selection, board } = state;
  if (selection?.source && !(selection.isStamped && cellsAt(selection.piece, boxOf(selection)).every(isPainted))) {
    stamp();
    if (state.board === board) return false;
  }
  deselect();
  return true;
}

/** Before the board runs: what is on the screen should run, but a piece in use as a stamp is spare. */
export function finishPlacing() {
  if (state.selection?.isStamped) deselect();
  return !state.selection || place();
}

when(["board"], () => {
  fetchSelection.abort();
  if (state.selection?.source) return;
  const selection = state.tool === "select" && !state.playing ? selectedOn.get(state.board) : undefined;
  if (selection || state.selection || state.marquee) setSelection(selection);
});
when(["compact"], () => state.selection?.without && selectedOn.set(state.board, state.selection));
