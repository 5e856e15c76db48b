// Frames fetched ahead of need, so that Step and Play never wait for the network.
import { byId } from "../dom.js";
import { contains, drawnAt, sameStory } from "./board.js";
import { camera, inView } from "./camera.js";
import { askAbout, latestOnly } from "./server.js";
import { emit, goTo, now, say, setBoard, setPlaying, when } from "./state.js";

/** @import { Box } from "./board.js" */
/** @import { Frame } from "./frame.js" */
/** @import { About } from "./state.js" */
/** @typedef {{view: Box | null, columns: number, rows: number}} Lens no view means everything */

const SMALLEST_BATCH = 16;
const FIRST_BATCH = 8;
const KEPT_EITHER_SIDE = 150;
const PIXELS_A_BIT = 1.5;
const LARGEST_GRID = Number(byId("life").dataset.largestGrid);

/** @type {Map<number, {frame: Frame, about: About, lens: Lens}>} by `gen` */
const film = new Map();
let story = now.board;
/** @type {Lens} */
let lens = { view: null, columns: 0, rows: 0 };
/** @type {{first: number, count: number} | undefined} */
let order;
let stoppedAt = 0;

/** @param {number} gen */
export const frameAt = (gen) => film.get(gen)?.frame;

/** Change the lens only when it no longer serves, since that means fetching the frames again. */
function focus() {
  // When the user steers, fetch a margin around the screen to pan into.
  const screens = camera.following ? 1 : 1.6;
  const [columns, rows] = [camera.width, camera.height].map((px) =>
    Math.min(Math.ceil((screens * px + 1) / PIXELS_A_BIT), LARGEST_GRID),
  );
  const view = camera.following ? null : inView(screens);
  const [left, top, width, height] = inView();
  const stillCovers =
    view && lens.view
      ? contains(lens.view, [left, top]) &&
        contains(lens.view, [left + width - 1, top + height - 1]) &&
        lens.view[2] < 1.3 * view[2]
      : view === lens.view;
  if (!stillCovers || columns > lens.columns || rows > lens.rows) lens = { view, columns, rows };
}

/** @param {number} gen */
function isSharp(gen) {
  const entry = film.get(gen);
  return entry?.frame.complete || entry?.lens === lens;
}

/** The frames to fetch next, if any are needed yet. */
function nextOrder() {
  const { gen } = now.board;
  // A batch is a second of play.
  const batch = Math.max(SMALLEST_BATCH, byId("speed", HTMLInputElement).valueAsNumber);
  const isRewinding = !film.has(gen) && film.has(gen + 1);
  let first = isRewinding ? Math.max(drawnAt(now.board), gen + 1 - SMALLEST_BATCH) : gen;
  while (isSharp(first)) first++;
  const isEnough = first - gen > batch * (now.playing ? 1.5 : 0.75);
  if (isEnough || first > (now.shown?.about.last ?? first)) return undefined;
  // The frame that someone is waiting for comes in a short batch, to come sooner.
  return { first, count: first === gen && !now.playing ? FIRST_BATCH : batch };
}

const placeOrder = latestOnly(
  async (signal) => {
    if (!order) return;
    const through = lens;
    const details = { ...lens, gen: order.first, count: order.count };
    const reply = await askAbout("frames", story, details, signal);
    order = undefined;
    reply.frames.forEach((/** @type {Frame} */ frame, /** @type {number} */ i) => {
      frame.bits = atob(frame.bits);
      film.set(reply.gen + i, { frame, about: reply.about, lens: through });
    });
    emit("film");
    // One jump may be too short to get back to a drawing. The next sets out from where it stopped.
    const isGaining = reply.stopped && reply.gen < drawnAt(story) && reply.gen > stoppedAt;
    stoppedAt = isGaining ? reply.gen : 0;
    if (isGaining) return project();
    if (reply.stopped) return stopAt(reply.gen, reply.stopped);
    if (reply.folded === undefined) return project();
    // The same cells, with the edits written into the pattern: a tidier address.
    story = { ...story, ...reply.folded, edit: [] };
    setBoard(story);
  },
  (reason) => {
    order = undefined;
    stopAt(now.board.gen, reason);
  },
);

/**
 * @param {number} gen as far as the server got
 * @param {string} reason
 */
function stopAt(gen, reason) {
  const wouldLoseDrawing = gen < drawnAt(now.board);
  if (gen < now.board.gen && !wouldLoseDrawing) goTo(gen);
  if (now.playing) setPlaying(false);
  now.refused = true;
  project();
  emit("film");
  say(wouldLoseDrawing ? `${reason} Your drawing comes later, and is still in the address.` : reason);
}

/** Show the wanted frame if it is here, and fetch what is missing. */
function project() {
  const { board } = now;
  const before = order;
  if (!sameStory(board, story)) {
    film.clear();
    order = undefined;
  }
  story = board;
  for (const gen of film.keys()) if (Math.abs(gen - board.gen) > KEPT_EITHER_SIDE) film.delete(gen);

  const entry = film.get(board.gen);
  if (entry && (entry.frame !== now.shown?.frame || board !== now.shown.board)) {
    now.shown = { board, frame: entry.frame, about: entry.about };
    emit("frame");
  }

  focus();
  let missing = board.gen;
  while (film.has(missing)) missing++;
  if (order && (order.first > missing || order.first + KEPT_EITHER_SIDE < board.gen)) order = undefined;
  if (!now.refused) order ??= nextOrder();
  if (order !== before) placeOrder();
}

export function startProjector() {
  when(["board", "view", "play"], () => {
    now.refused = false;
    project();
  });
  project();
}
