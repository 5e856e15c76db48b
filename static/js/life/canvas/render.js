// The board's picture, layer on layer, drawn again whenever anything changes.
import { byId } from "../../dom.js";
import { cellOf } from "../model/board.js";
import { isOnBoard, pendingPaint } from "../model/brush.js";
import { camera, glide, resize } from "../model/camera.js";
import { frameAt } from "../model/frame-buffer.js";
import { eachLit, isLit } from "../model/frame.js";
import { state, when } from "../model/state.js";
import { DETAILED_PX, canvas, context, drawFrame, mark, onScreen, setColour } from "./drawing.js";
import { drawExtent, drawGrid, drawLabels } from "./grid.js";
import { drawSelection } from "./selection.js";
import { drawShipMarks } from "./ships.js";

/** @import { Cell } from "../model/board.js" */
/** @import { Frame } from "../model/frame.js" */
/** @import { Guess } from "../model/state.js" */

const showChanges = byId("show-changes", HTMLInputElement);
const showAxes = byId("show-axes", HTMLInputElement);

/** @param {Map<string, boolean>} paint */
function drawPaint(paint) {
  for (const isAlive of [false, true]) {
    setColour(isAlive ? "cell" : "card");
    for (const [key, alive] of paint) if (alive === isAlive) mark(alive ? "square" : "blank", cellOf(key));
  }
}

/** @param {Cell} cell */
function markBirth(cell) {
  setColour("result");
  mark("ring", cell);
}

/** @param {Cell} cell */
function markDeath(cell) {
  setColour("written");
  mark("square", cell);
  setColour("card");
  if (camera.scale >= DETAILED_PX) mark("cross", cell);
}

/**
 * @param {Frame} frame
 * @param {Frame} other
 * @param {(cell: Cell) => void} visit given each cell that is alive in `frame` alone
 */
function eachOnlyIn(frame, other, visit) {
  if (frame.block > 1 || other.block > 1) return;
  eachLit(frame, (column, row) => {
    /** @type {Cell} */
    const cell = [frame.box[0] + column, frame.box[1] + row];
    if (!isLit(other, cell)) visit(cell);
  });
}

/** @param {Guess} guess */
function drawGuess({ cells, mistakes }) {
  const { stroke } = state;
  setColour("cell");
  for (const key of new Set([...cells, ...(stroke?.cells ?? [])])) {
    const [x, y] = cellOf(key);
    // Smaller than a cell, so that the generation underneath still shows.
    if (!stroke?.cells.has(key) || stroke.alive) mark("square", [x + 0.17, y + 0.17], camera.scale * 0.66);
  }
  mistakes?.missed.forEach(markBirth);
  mistakes?.extra.forEach(markDeath);
}

function drawCursor() {
  const { cursor, selection, byKeyboard, tool } = state;
  const isBrush = tool === "draw" || tool === "erase";
  if (!cursor || selection || !isOnBoard(cursor) || !(isBrush || byKeyboard)) return;
  const [x, y] = cursor;
  setColour("read", 0.12);
  if (isBrush && !state.playing && !state.stroke) context.fillRect(...onScreen([x - 1, y - 1, 3, 3]));
  setColour(byKeyboard ? "written" : "read", 1, byKeyboard ? 3 : 1.5);
  context.strokeRect(...onScreen([x, y, 1, 1]));
}

function draw() {
  const [width, height] = [camera.width, camera.height].map((px) => Math.round(px * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, camera.width, camera.height);
  if (!state.shown) return;
  const { board, frame, about } = state.shown;
  const paint = pendingPaint();
  const next = showChanges.checked && !state.guess && !paint.size && frameAt(board.gen + 1);
  // Predict's marking names cells by their coordinates.
  const hasAxes = showAxes.checked || !!state.guess;
  drawExtent();
  setColour(state.guess ? "edge" : "cell", state.guess ? 0.55 : 1);
  drawFrame(frame);
  drawPaint(paint);
  drawGrid(about, hasAxes);
  if (next && board === state.board) {
    eachOnlyIn(next, frame, markBirth);
    eachOnlyIn(frame, next, markDeath);
  }
  if (state.guess) drawGuess(state.guess);
  drawCursor();
  drawSelection();
  drawShipMarks(frame);
  if (hasAxes) drawLabels();
}

let isDue = false;
let drawnAt = 0;

function redraw() {
  if (isDue) return;
  isDue = true;
  requestAnimationFrame((time) => {
    isDue = false;
    const isGliding = glide(Math.min(time - drawnAt, 34));
    drawnAt = time;
    draw();
    if (isGliding) redraw();
  });
}

when(["board", "frame", "buffer", "view", "brush", "guess", "play"], redraw);
for (const option of [showChanges, showAxes]) option.addEventListener("change", redraw);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
addEventListener("beforeprint", draw);
const measure = () => resize(canvas.clientWidth, canvas.clientHeight);
new ResizeObserver(measure).observe(canvas);
measure();
