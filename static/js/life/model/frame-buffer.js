// Frames fetched ahead of need, so that Step and Play never wait for the network.
import { latestOnly } from "../../network.js";
import { covers, drawnAt, sameHistory } from "./board.js";
import { camera, inView, showsEverything } from "./camera.js";
import { goTo } from "./history.js";
import { postBoard } from "./server.js";
import { say, setPlaying, state, update, when } from "./state.js";

/** @import { Box } from "./board.js" */
/** @import { Frame } from "./frame.js" */
/** @import { About } from "./state.js" */
/** @typedef {{view: Box | null, columns: number, rows: number}} Viewport no view means everything */
/** @typedef {{gen: number, count: number}} Batch */

const FRAMES_URL = `${location.pathname}/do/frames`;
const SMALLEST_BATCH = 16;
const FIRST_BATCH = 8;
const KEPT_EITHER_SIDE = 150;
const PIXELS_A_BIT = 1.5;

/** @type {Map<number, {frame: Frame, about: About, viewport: Viewport}>} by `gen` */
const buffer = new Map();
/** The board that the buffer's frames belong to. */
let buffered = state.board;
/** @type {Viewport} */
let viewport = { view: null, columns: 0, rows: 0 };
/** @type {Batch | undefined} */
let inFlight;
let stoppedAt = 0;
let largestGrid = 0;

/** @param {number} gen */
export const frameAt = (gen) => buffer.get(gen)?.frame;

/** Change the viewport only when it no longer serves, since that means fetching the frames again. */
function adjustViewport() {
  // Unless all is on screen, fetch a margin around it to move into.
  const screens = showsEverything() ? 1 : 1.6;
  const [columns, rows] = [camera.width, camera.height].map((px) =>
    Math.min(Math.ceil((screens * px + 1) / PIXELS_A_BIT), largestGrid),
  );
  const view = showsEverything() ? null : inView(screens);
  const old = viewport.view;
  const stillCovers = view && old ? covers(old, inView()) && old[2] < 1.3 * view[2] : view === old;
  if (!stillCovers || columns > viewport.columns || rows > viewport.rows) viewport = { view, columns, rows };
}

/** @param {number} gen */
function isSharp(gen) {
  const entry = buffer.get(gen);
  return entry?.frame.complete || entry?.viewport === viewport;
}

/** The frames to fetch next, if any are needed yet. */
function nextBatch() {
  const { board, playing, shown } = state;
  // A batch is a second of play.
  const size = Math.max(SMALLEST_BATCH, state.speed);
  const isRewinding = !buffer.has(board.gen) && buffer.has(board.gen + 1);
  let gen = isRewinding ? Math.max(drawnAt(board), board.gen + 1 - SMALLEST_BATCH) : board.gen;
  while (isSharp(gen)) gen++;
  const isEnough = gen - board.gen > size * (playing ? 1.5 : 0.75);
  if (isEnough || gen > (shown?.about.last ?? gen)) return undefined;
  // The frame that someone is waiting for comes in a short batch, to come sooner.
  return { gen, count: gen === board.gen && !playing ? FIRST_BATCH : size };
}

/** @param {AbortSignal} signal */
async function fetchBatch(signal) {
  if (!inFlight) return;
  const asked = viewport;
  const reply = await postBoard(FRAMES_URL, buffered, { ...viewport, ...inFlight }, signal);
  inFlight = undefined;
  /** @type {Frame | undefined} */
  let frame;
  for (const [i, sent] of reply.frames.entries()) {
    // A frame leaves out what has hardly changed since the one before: its ships, and `settled`.
    frame = /** @type {Frame} */ ({ ...frame, ...sent, bits: atob(sent.bits), shades: sent.shades.map(atob) });
    buffer.set(reply.gen + i, { frame, about: reply.about, viewport: asked });
  }
  update({}, "buffer");
  // One jump may be too short to get back to a drawing. The next starts where it stopped.
  const isGaining = reply.stopped && reply.gen < drawnAt(buffered) && reply.gen > stoppedAt;
  stoppedAt = isGaining ? reply.gen : 0;
  if (reply.stopped && !isGaining) return stopAt(reply.gen, reply.stopped);
  if (reply.compact) update({ board: (buffered = { ...buffered, ...reply.compact }) }, "compact");
  refresh();
}

const fetchLatest = latestOnly(fetchBatch, (reason) => {
  inFlight = undefined;
  stopAt(state.board.gen, reason);
});

/**
 * @param {number} gen as far as the server got
 * @param {string} reason
 */
function stopAt(gen, reason) {
  const wouldLoseDrawing = gen < drawnAt(state.board);
  if (gen < state.board.gen && !wouldLoseDrawing) goTo(gen);
  if (state.playing) setPlaying(false);
  update({ refused: true });
  refresh();
  update({}, "buffer");
  say(wouldLoseDrawing ? `${reason} Your drawing comes later, and is still in the address.` : reason);
}

/** Show the wanted frame if it is here, and fetch what is missing. */
function refresh() {
  const { board, shown } = state;
  const before = inFlight;
  if (!sameHistory(board, buffered)) {
    buffer.clear();
    inFlight = undefined;
  }
  buffered = board;
  for (const gen of buffer.keys()) if (Math.abs(gen - board.gen) > KEPT_EITHER_SIDE) buffer.delete(gen);

  const entry = buffer.get(board.gen);
  if (entry && (entry.frame !== shown?.frame || board !== shown.board)) update({ shown: { ...entry, board } }, "frame");

  adjustViewport();
  let missing = board.gen;
  while (buffer.has(missing)) missing++;
  if (inFlight && (inFlight.gen > missing || inFlight.gen + KEPT_EITHER_SIDE < board.gen)) inFlight = undefined;
  if (!state.refused) inFlight ??= nextBatch();
  if (inFlight !== before) fetchLatest();
}

/** @param {number} limit the most columns or rows that the server will picture */
export function startFetching(limit) {
  largestGrid = limit;
  when(["board", "view", "play"], () => {
    update({ refused: false });
    refresh();
  });
  refresh();
}
