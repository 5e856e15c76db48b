// Which cells are on screen. The extent is the part of the plane that is drawn as a board: fixed
// if the board has edges, growing on the infinite one. Until the user steers, the camera shows the
// focus: a box that keeps up with the pattern's main body, and lets spaceships fly out of it.
import { covers, drawnAt, overlap } from "./board.js";
import { state, update, when } from "./state.js";

/** @import { Box, Cell } from "./board.js" */

const SMALLEST_EXTENT = 20;
const NEAR_EDGE = 2;
const PADDING_PX = 22;
const LARGEST_CELL_PX = 96;
const SMALLEST_CELL_PX = 1e-14;
const EASING_MS = 160;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

const own = {
  /** The point in the middle of the screen, in cells. */
  x: 0,
  y: 0,
  /** Pixels a cell. */
  scale: 20,
  width: 0,
  height: 0,
  following: true,
  /** @type {Box} */
  extent: [0, 0, 1, 1],
  /** @type {Box} the extent as drawn, on its way to its real size */
  drawnExtent: [0, 0, 1, 1],
  /** @type {Box} */
  focus: [0, 0, 1, 1],
  /** @type {Box} */
  drawnFocus: [0, 0, 1, 1],
};

/** @type {Readonly<typeof own>} */
export const camera = own;

/**
 * @param {number} width of the canvas, in pixels
 * @param {number} height
 */
export function resize(width, height) {
  Object.assign(own, { width, height });
  update({}, "view");
}

/** Whether the cells are too small to point at one. */
export const isFarOut = () => camera.scale < 1;

export const follow = () => void (own.following = true);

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
  Object.assign(own, { x: safeX, y: safeY, scale: allowed(scale), following: false });
  update({}, "view");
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

let needsNewExtent = true;
let includesShips = false;

/** Whether the camera is keeping every live cell on screen. */
export const showsEverything = () => camera.following && (needsNewExtent || includesShips || !state.shown?.frame.body);

/** Follow the main body again or, if the camera is on that already, the whole pattern. */
export function fit() {
  const bounds = state.shown?.frame.bounds;
  includesShips = camera.following && !showsEverything() && !!bounds && !covers(inView(), bounds);
  own.following = needsNewExtent = true;
  layOutExtent();
  update({}, "view");
}

/**
 * Bring a box into view, if it is not.
 * @param {Box} box
 */
export function reveal(box) {
  const [left, top, width, height] = inView();
  if (covers([left + 1, top + 1, width - 2, height - 2], box) || (camera.following && state.shown?.about.edges)) return;
  if (camera.following) {
    own.focus = grown(camera.focus, box, NEAR_EDGE);
    own.extent = grown(camera.extent, camera.focus, 0, 0);
    return update({}, "view");
  }
  const scale = Math.min(camera.scale, camera.width / (box[2] + 4), camera.height / (box[3] + 4));
  lookAt(box[0] + box[2] / 2, box[1] + box[3] / 2, scale);
}

/**
 * An extent with room around the pattern, shaped like the screen.
 * @param {Box} bounds
 * @returns {Box}
 */
function extentAround([left, top, width, height]) {
  const shape = Math.max(camera.width - 2 * PADDING_PX, 1) / Math.max(camera.height - 2 * PADDING_PX, 1);
  const [wide, high] = [width, height].map((side) => Math.max(SMALLEST_EXTENT, side * 1.1 + 6));
  const [w, h] = [Math.max(wide, high * shape), Math.max(high, wide / shape)].map(Math.round);
  return [left - Math.floor((w - width) / 2), top - Math.floor((h - height) / 2), w, h];
}

/**
 * The extent, extended on each side that the pattern has come near.
 * @param {Box} extent
 * @param {Box} bounds
 * @param {number} [margin] how far beyond the pattern; by default more, the larger it is
 */
function grown(extent, bounds, margin, near = NEAR_EDGE) {
  const larger = /** @type {Box} */ ([...extent]);
  for (const axis of [0, 1]) {
    let [low, high] = [extent[axis], extent[axis] + extent[axis + 2]];
    const [first, last] = [bounds[axis], bounds[axis] + bounds[axis + 2]];
    const room = margin ?? Math.max(8, Math.round((high - low) / 6));
    if (first - low < near) low = first - room;
    if (high - last < near) high = last + room;
    [larger[axis], larger[axis + 2]] = [low, high - low];
  }
  return larger;
}

/**
 * The focus slides after a small pattern that is leaving it, and grows around a large one.
 * @param {Box} focus
 * @param {Box} subject
 * @returns {Box}
 */
function keptUp(focus, subject) {
  const larger = grown(focus, subject);
  const [left, top, width, height] = subject;
  if (`${larger}` === `${focus}` || 2 * width > focus[2] || 2 * height > focus[3]) return larger;
  return [left - Math.floor((focus[2] - width) / 2), top - Math.floor((focus[3] - height) / 2), focus[2], focus[3]];
}

function layOutExtent() {
  if (!state.shown) return;
  const { about, frame, board } = state.shown;
  // What was just drawn or opened is all wanted, even a glider that is about to leave.
  const isAsDrawn = board.gen === drawnAt(board);
  const subject = (includesShips || (needsNewExtent && !board.gen) ? null : frame.body) ?? frame.bounds;
  if (about.edges || needsNewExtent) {
    own.drawnFocus = own.focus = about.edges ?? extentAround(subject ?? [0, 0, 0, 0]);
    own.drawnExtent = own.extent = about.edges ?? grown(camera.focus, frame.bounds ?? camera.focus, undefined, 0);
  } else if (subject && frame.bounds) {
    // The board keeps still for someone who is drawing near its edge.
    if (!isAsDrawn || !covers(inView(), subject)) own.focus = keptUp(camera.focus, subject);
    own.extent = grown(grown(camera.extent, frame.bounds), camera.focus, 0, 0);
  }
  if (needsNewExtent && !overlap(frame.bounds ?? camera.extent, inView())) follow();
  needsNewExtent = false;
  glide(0);
}

/**
 * Ease the drawn extent and focus towards the real ones, and the camera with them.
 * @param {number} elapsed milliseconds
 * @returns {boolean} whether there is further to go
 */
export function glide(elapsed) {
  // The cells must not slide from under a brush.
  if (state.stroke || state.grip || state.marquee) return false;
  let isGliding = false;
  /** @type {(drawn: Box, real: Box) => Box} */
  const eased = (drawn, real) => {
    if (reducedMotion.matches || drawn.every((side, i) => Math.abs(side - real[i]) < real[2] / 4000)) return real;
    isGliding = true;
    return /** @type {Box} */ (real.map((side, i) => side + (drawn[i] - side) * Math.exp(-elapsed / EASING_MS)));
  };
  own.drawnExtent = eased(camera.drawnExtent, camera.extent);
  own.drawnFocus = eased(camera.drawnFocus, camera.focus);
  if (camera.following) {
    const [left, top, width, height] = camera.drawnFocus;
    const room = [camera.width, camera.height].map((px) => px - 2 * PADDING_PX);
    const scale = allowed(Math.min(room[0] / width, room[1] / height));
    Object.assign(own, { x: left + width / 2, y: top + height / 2, scale });
  }
  return isGliding;
}

when(["scene"], () => {
  needsNewExtent = true;
  includesShips = false;
});
when(["frame"], layOutExtent);
