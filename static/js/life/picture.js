// The board's picture, layer on layer, drawn again whenever anything changes.
import { byId } from "../dom.js";
import { cellOf } from "./board.js";
import { brush, freshPaint, isOnBoard, stampedCells } from "./brush.js";
import { camera, canvas, glide } from "./camera.js";
import { frameAt } from "./film.js";
import { eachLit, isLit } from "./frame.js";
import { drawLabels, drawPaper } from "./paper.js";
import { DETAILED_PX, drawFrame, ink, mark, onScreen, pen } from "./pen.js";
import { emit, now, when } from "./state.js";

/** @import { Cell } from "./board.js" */
/** @import { Frame } from "./frame.js" */

const showChanges = byId("show-changes", HTMLInputElement);

/** @param {Map<string, boolean>} paint */
function drawPaint(paint) {
  for (const [key, alive] of paint) {
    const [x, y] = cellOf(key);
    ink(alive ? "cell" : "card");
    if (alive) mark("square", [x, y]);
    else pen.fillRect(...onScreen([x + 0.04, y + 0.04, 0.96, 0.96]));
  }
}

/** @param {Cell} cell */
function markBirth(cell) {
  ink("result");
  mark("ring", cell);
}

/** @param {Cell} cell */
function markDeath(cell) {
  ink("written");
  mark("square", cell);
  ink("card");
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

/** @param {NonNullable<typeof now.guess>} guess */
function drawGuess({ cells, missed = [], extra = [] }) {
  const { stroke } = now;
  ink("cell");
  for (const key of new Set([...cells, ...(stroke?.cells ?? [])])) {
    const [x, y] = cellOf(key);
    // Smaller than a cell, so that the generation underneath still shows.
    if (!stroke?.cells.has(key) || stroke.alive) mark("square", [x + 0.17, y + 0.17], camera.scale * 0.66);
  }
  missed.map(cellOf).forEach(markBirth);
  extra.map(cellOf).forEach(markDeath);
}

function drawBrush() {
  const { cell, stamp, byKeyboard } = brush;
  ink("written", 0.75);
  for (const stamped of stampedCells()) mark("square", stamped);
  if (!cell || stamp || !isOnBoard(cell)) return;
  const [x, y] = cell;
  ink("read", 0.12);
  if (!now.playing && !now.stroke) pen.fillRect(...onScreen([x - 1, y - 1, 3, 3]));
  ink(byKeyboard ? "written" : "read", 1, byKeyboard ? 3 : 1.5);
  pen.strokeRect(...onScreen([x, y, 1, 1]));
}

function draw() {
  const [width, height] = [camera.width, camera.height].map((px) => Math.round(px * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, camera.width, camera.height);
  if (!now.shown) return;
  const { board, frame, about } = now.shown;
  const paint = freshPaint();
  const next = showChanges.checked && !now.guess && !paint.size && frameAt(board.gen + 1);
  drawPaper(about);
  ink(now.guess ? "edge" : "cell", now.guess ? 0.55 : 1);
  drawFrame(frame);
  drawPaint(paint);
  if (next && board === now.board) {
    eachOnlyIn(next, frame, markBirth);
    eachOnlyIn(frame, next, markDeath);
  }
  if (now.guess) drawGuess(now.guess);
  drawBrush();
  drawLabels();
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

when(["board", "frame", "film", "view", "brush", "play"], redraw);
showChanges.addEventListener("change", redraw);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
addEventListener("beforeprint", draw);
new ResizeObserver(() => {
  Object.assign(camera, { width: canvas.clientWidth, height: canvas.clientHeight });
  emit("view");
}).observe(canvas);
