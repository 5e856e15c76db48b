// Which cells are on screen. The sheet is the paper that the pattern lies on: fixed on a board
// with edges, growing on the infinite one. The camera follows it until the user takes over.
import { byId } from "../dom.js";
import { overlap } from "./board.js";
import { emit, now, when } from "./state.js";

/** @import { Box, Cell } from "./board.js" */

const SMALLEST_SHEET = 20;
const NEAR_EDGE = 2;
const PADDING_PX = 22;
const LARGEST_CELL_PX = 96;
const SMALLEST_CELL_PX = 1e-14;
const EASING_MS = 160;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

const inFull = new Intl.NumberFormat("en");
export const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
/** @param {number} side */
const brief = (side) => (side < 1e5 ? inFull : compact).format(side);

export const canvas = byId("board", HTMLCanvasElement);

export const camera = {
  /** The point in the middle of the screen, in cells. */
  x: 0,
  y: 0,
  /** Pixels a cell. */
  scale: 20,
  width: canvas.clientWidth,
  height: canvas.clientHeight,
  following: true,
  /** @type {Box} */
  sheet: [0, 0, 1, 1],
  /** @type {Box} the sheet as drawn, on its way to its real size */
  paper: [0, 0, 1, 1],
};

/** @param {number} x */
export const screenX = (x) => (x - camera.x) * camera.scale + camera.width / 2;
/** @param {number} y */
export const screenY = (y) => (y - camera.y) * camera.scale + camera.height / 2;

/**
 * @param {number} left pixels from the canvas's left
 * @param {number} top
 * @returns {Cell} with fractions
 */
export function pointAt(left, top) {
  const { x, y, scale, width, height } = camera;
  return [x + (left - width / 2) / scale, y + (top - height / 2) / scale];
}

/**
 * The cells on screen, or that many screens' width of them.
 * @returns {Box}
 */
export function inView(screens = 1) {
  const [width, height] = [camera.width, camera.height].map((px) => (screens * px) / camera.scale);
  const [left, top] = [camera.x - width / 2, camera.y - height / 2].map(Math.floor);
  return [left, top, Math.ceil(width) + 1, Math.ceil(height) + 1];
}

/**
 * @param {number} x
 * @param {number} y
 */
export function lookAt(x, y, scale = camera.scale) {
  const [safeX, safeY] = [x, y].map((n) => Math.max(-5e15, Math.min(n, 5e15)));
  Object.assign(camera, { x: safeX, y: safeY, scale: allowed(scale), following: false });
  emit("view");
}

/** @param {number} scale */
const allowed = (scale) => Math.max(SMALLEST_CELL_PX, Math.min(scale, LARGEST_CELL_PX));

/**
 * Zoom, keeping one point of the screen where it is.
 * @param {number} factor
 */
export function zoom(factor, left = camera.width / 2, top = camera.height / 2) {
  const [x, y] = pointAt(left, top);
  const scale = allowed(camera.scale * factor);
  const shrink = camera.scale / scale;
  lookAt(x + (camera.x - x) * shrink, y + (camera.y - y) * shrink, scale);
}

let needsNewSheet = true;

/** Show the whole pattern on a sheet cut to its size, and follow it again. */
export function fit() {
  camera.following = needsNewSheet = true;
  layOutSheet();
  emit("view");
}

/**
 * A sheet with room around the pattern, shaped like the screen.
 * @param {Box} bounds
 * @returns {Box}
 */
function sheetAround([left, top, width, height]) {
  const shape = Math.max(camera.width - 2 * PADDING_PX, 1) / Math.max(camera.height - 2 * PADDING_PX, 1);
  const [wide, high] = [width, height].map((side) => Math.max(SMALLEST_SHEET, side * 1.1 + 6));
  const [w, h] = [Math.max(wide, high * shape), Math.max(high, wide / shape)].map(Math.round);
  return [left - Math.floor((w - width) / 2), top - Math.floor((h - height) / 2), w, h];
}

/**
 * The sheet, extended on each side that the pattern has come near.
 * @param {Box} sheet
 * @param {Box} bounds
 */
function grown(sheet, bounds) {
  const larger = /** @type {Box} */ ([...sheet]);
  for (const axis of [0, 1]) {
    let [low, high] = [sheet[axis], sheet[axis] + sheet[axis + 2]];
    const [first, last] = [bounds[axis], bounds[axis] + bounds[axis + 2]];
    const room = Math.max(8, Math.round((high - low) / 6));
    if (first - low < NEAR_EDGE) low = first - room;
    if (high - last < NEAR_EDGE) high = last + room;
    [larger[axis], larger[axis + 2]] = [low, high - low];
  }
  return larger;
}

function layOutSheet() {
  if (!now.shown) return;
  const { about, frame } = now.shown;
  if (about.edges || needsNewSheet) {
    camera.paper = camera.sheet = about.edges ?? sheetAround(frame.bounds ?? [0, 0, 0, 0]);
  } else if (frame.bounds) {
    camera.sheet = grown(camera.sheet, frame.bounds);
  }
  if (needsNewSheet && !overlap(camera.sheet, inView())) camera.following = true;
  needsNewSheet = false;
  byId("size").textContent = camera.sheet.slice(2).map(brief).join(" × ");
  glide(0);
}

/**
 * Let the paper catch up with the sheet, and the camera with the paper.
 * @param {number} elapsed milliseconds
 * @returns {boolean} whether there is further to go
 */
export function glide(elapsed) {
  // The cells must not slide from under a brush.
  if (now.stroke) return false;
  const { sheet, paper } = camera;
  const isThere = paper.every((side, i) => Math.abs(side - sheet[i]) < sheet[2] / 4000);
  const remaining = isThere || reducedMotion.matches ? 0 : Math.exp(-elapsed / EASING_MS);
  camera.paper = /** @type {Box} */ (sheet.map((side, i) => side + (paper[i] - side) * remaining));
  if (camera.following) {
    const [left, top, width, height] = camera.paper;
    const room = [camera.width, camera.height].map((px) => px - 2 * PADDING_PX);
    const scale = allowed(Math.min(room[0] / width, room[1] / height));
    Object.assign(camera, { x: left + width / 2, y: top + height / 2, scale });
  }
  return remaining > 0;
}

when(["scene"], () => (needsNewSheet = true));
when(["frame"], layOutSheet);
