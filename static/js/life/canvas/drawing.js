// Drawing on the canvas in cells rather than pixels, in the page's colours.
import { byId } from "../../dom.js";
import { camera, screenX, screenY } from "../model/camera.js";
import { eachLit, gridOf } from "../model/frame.js";

/** @import { Box, Cell } from "../model/board.js" */
/** @import { Frame } from "../model/frame.js" */
/** @typedef {"square" | "ring" | "cross"} Mark */

/** Below this many pixels a cell is a plain dot, with no gap, grid or mark. */
export const DETAILED_PX = 5;

export const canvas = byId("board", HTMLCanvasElement);
export const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const style = getComputedStyle(canvas);
const offscreen = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/** @param {string} name one of the style sheet's colours */
export function setColour(name, opacity = 1, lineWidth = 1) {
  context.fillStyle = context.strokeStyle = style.getPropertyValue(`--${name}`);
  context.globalAlpha = opacity;
  context.lineWidth = lineWidth;
}

/** @param {number} px */
export const crisp = (px) => Math.round(px * devicePixelRatio) / devicePixelRatio;

/**
 * A box of cells in pixels, cut off just outside the screen, where a canvas loses precision.
 * @param {Box} box
 * @returns {Box}
 */
export function onScreen([left, top, width, height]) {
  const [x1, x2] = [left, left + width].map((x) => Math.max(-99, Math.min(screenX(x), camera.width + 99)));
  const [y1, y2] = [top, top + height].map((y) => Math.max(-99, Math.min(screenY(y), camera.height + 99)));
  return [crisp(x1), crisp(y1), crisp(x2) - crisp(x1), crisp(y2) - crisp(y1)];
}

/**
 * @param {Mark} shape
 * @param {Cell} cell
 */
export function mark(shape, [x, y], side = camera.scale) {
  const [left, top] = [screenX(x), screenY(y)];
  if (left < -side || top < -side || left > camera.width || top > camera.height) return;
  if (side < DETAILED_PX) return context.fillRect(left, top, Math.max(side, 1), Math.max(side, 1));
  const [middle, centre, reach] = [left + side / 2, top + side / 2, side * 0.22];
  const gap = side < 12 ? 1 : Math.round(side / 12);
  const [x1, y1] = [crisp(left) + gap, crisp(top) + gap];
  const [width, height] = [crisp(left + side) - gap + 1 - x1, crisp(top + side) - gap + 1 - y1];
  if (shape === "square" && side < 12) return context.fillRect(x1, y1, width, height);
  context.beginPath();
  if (shape === "square") {
    context.roundRect(x1, y1, width, height, side / 7);
    return context.fill();
  }
  if (shape === "ring") context.arc(middle + 0.5, centre + 0.5, reach * 1.2, 0, 2 * Math.PI);
  for (const slope of shape === "cross" ? [1, -1] : []) {
    context.moveTo(middle + 0.5 - reach, centre + 0.5 - reach * slope);
    context.lineTo(middle + 0.5 + reach, centre + 0.5 + reach * slope);
  }
  context.lineWidth = Math.max(1.25, side / 10);
  context.lineCap = "round";
  context.stroke();
}

/**
 * Draw a frame's live cells in the current colour.
 * @param {Frame} frame
 */
export function drawFrame(frame) {
  const { box, block } = frame;
  const side = block * camera.scale;
  const [columns, rows] = gridOf(frame);
  if (side >= DETAILED_PX) {
    eachLit(frame, (x, y) => mark("square", [box[0] + x * block, box[1] + y * block], side));
  } else if (columns && rows) {
    // Too many to draw one by one: make a picture with a pixel for each, and stretch it.
    const picture = new ImageData(columns, rows);
    eachLit(frame, (x, y) => (picture.data[4 * (y * columns + x) + 3] = 255));
    Object.assign(offscreen.canvas, { width: columns, height: rows });
    offscreen.putImageData(picture, 0, 0);
    offscreen.globalCompositeOperation = "source-in";
    offscreen.fillStyle = context.fillStyle;
    offscreen.fillRect(0, 0, columns, rows);
    context.imageSmoothingEnabled = side * devicePixelRatio < 1;
    const [width, height] = [columns, rows].map((n) => Math.max(n * side, 2));
    context.drawImage(offscreen.canvas, screenX(box[0]), screenY(box[1]), width, height);
  }
}
