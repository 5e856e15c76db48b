// Drawing on the canvas in cells rather than pixels, in the page's colours.
import { byId } from "../../dom.js";
import { camera, screenX, screenY } from "../model/camera.js";
import { eachLit, gridOf } from "../model/frame.js";

/** @import { Box, Cell } from "../model/board.js" */
/** @import { Frame } from "../model/frame.js" */
/** @typedef {"square" | "blank" | "ring" | "cross"} Mark */

/** Below this many pixels a cell is a plain dot, with no gap, grid or mark. */
export const DETAILED_PX = 5;
/** From this many, a cell has round corners and is drawn on its own. Below, the grid makes its gap. */
export const ROUNDED_PX = 12;

// A block's opacity, of 255: the sparsest has this much, and each shade adds a step.
const PALEST = 84;
const SHADE_STEP = 54;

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
  if (shape === "blank") return context.fillRect(...onScreen([x + 0.04, y + 0.04, 0.96, 0.96]));
  const [middle, centre, reach] = [left + side / 2, top + side / 2, side * 0.22];
  const gap = side < ROUNDED_PX ? 1 : Math.round(side / 12);
  const [x1, y1] = [crisp(left) + gap, crisp(top) + gap];
  const [width, height] = [crisp(left + side) - gap + 1 - x1, crisp(top + side) - gap + 1 - y1];
  if (shape === "square" && side < ROUNDED_PX) return context.fillRect(x1, y1, width, height);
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
 * A picture with a pixel for each cell, for when there are too many to draw one by one.
 * @param {number} columns
 * @param {number} rows
 * @param {(add: (x: number, y: number, opacity?: number) => void) => void} fill
 */
export function pictureOf(columns, rows, fill) {
  const picture = new ImageData(columns, rows);
  const { data } = picture;
  fill((x, y, opacity = 255) => (data[4 * (y * columns + x) + 3] += opacity));
  return picture;
}

/**
 * Draw a picture in the current colour.
 * @param {ImageData} picture
 * @param {number[]} corner
 * @param {number} side of each of its pixels, on the screen
 */
export function drawPicture(picture, [left, top], side) {
  const { width, height } = picture;
  Object.assign(offscreen.canvas, { width, height });
  offscreen.putImageData(picture, 0, 0);
  offscreen.globalCompositeOperation = "source-in";
  offscreen.fillStyle = context.fillStyle;
  offscreen.fillRect(0, 0, width, height);
  context.imageSmoothingEnabled = side * devicePixelRatio < 1;
  context.drawImage(offscreen.canvas, screenX(left), screenY(top), Math.max(width * side, 2), Math.max(height * side, 2));
}

/**
 * Draw a frame's live cells in the current colour.
 * @param {Frame} frame
 */
export function drawFrame(frame) {
  const { box, block, shades } = frame;
  const side = block * camera.scale;
  const [columns, rows] = gridOf(frame);
  if (side >= ROUNDED_PX && block === 1) {
    eachLit(frame, (x, y) => mark("square", [box[0] + x, box[1] + y]));
  } else if (columns && rows) {
    const picture = pictureOf(columns, rows, (add) => {
      eachLit(frame, (x, y) => add(x, y, shades.length ? PALEST : 255));
      shades.forEach((bits, i) => eachLit(frame, (x, y) => add(x, y, SHADE_STEP << i), bits));
    });
    drawPicture(picture, box, side);
  }
}
