// What the sandbox is doing now, how that changes, and Undo.
import { byId } from "../dom.js";
import { at } from "./board.js";

/** @import { Board, Box } from "./board.js" */
/**
 * @typedef {object} About what the server says of a board, whatever its generation
 * @property {number} start the pattern's own generation
 * @property {number} last the highest `gen` allowed
 * @property {string} rule without the edges
 * @property {string} suffix the edges as a rule spells them, such as ":T30,20"
 * @property {Box | null} edges
 * @property {boolean} wraps
 * @property {string} table the rule's verdict on each 3x3 block
 */
/**
 * "board": the wanted board changed. Just before it come "change", if Undo can take it back, and
 * "scene", if it is a different sight altogether. "frame": the shown board changed.
 * "film": frames arrived.
 * @typedef {"board" | "change" | "scene" | "frame" | "film" | "play" | "view" | "brush"} Event
 */

const UNDO_STEPS = 500;

export const now = {
  /** @type {Board} what the user wants, which may be ahead of the screen */
  board: JSON.parse(byId("life").dataset.board ?? ""),
  /** @type {{board: Board, frame: import("./frame.js").Frame, about: About} | undefined} what is on the screen */
  shown: undefined,
  /** @type {{cells: Set<string>, alive: boolean} | undefined} paint not yet let go of */
  stroke: undefined,
  /** @type {{cells: Set<string>, missed?: string[], extra?: string[]} | undefined} in Predict */
  guess: undefined,
  playing: false,
  /** How many changes are waiting for the server. Play holds still for them. */
  awaited: 0,
  /** Whether the server turned down the last frames. It is asked again when the user acts. */
  refused: false,
};

const events = new EventTarget();

/** @param {Event} event */
export const emit = (event) => void events.dispatchEvent(new CustomEvent(event));

/**
 * @param {Event[]} names
 * @param {() => void} listener
 */
export function when(names, listener) {
  for (const name of names) events.addEventListener(name, listener);
}

/** @param {string} message shown under the board, until the next change */
export function say(message) {
  if (byId("message").textContent !== message) byId("message").textContent = message;
}

/** @param {boolean} playing */
export function setPlaying(playing) {
  now.playing = playing;
  emit("play");
}

/** @param {Board} board */
export function setBoard(board) {
  now.board = board;
  emit("board");
}

/** @typedef {{board: Board, newScene: boolean}[]} Trail */
/** @type {Trail} */
export const past = [];
/** @type {Trail} */
export const future = [];

/**
 * @param {Board} board
 * @param {boolean} newScene
 * @param {Trail} trail where to leave the way back
 */
function swap(board, newScene, trail) {
  trail.push({ board: now.board, newScene });
  if (trail.length > UNDO_STEPS) trail.shift();
  say("");
  if (newScene) emit("scene");
  emit("change");
  setBoard(board);
}

/** @param {Board} board */
export function change(board, newScene = false) {
  future.length = 0;
  swap(board, newScene, past);
}

/**
 * @param {Trail} from
 * @param {Trail} to
 */
function retrace(from, to) {
  const step = from.pop();
  if (!step) return;
  setPlaying(false);
  swap(step.board, step.newScene, to);
}

export const undo = () => retrace(past, future);
export const redo = () => retrace(future, past);

/** @param {number} gen */
export function goTo(gen, newScene = false) {
  const board = at(now.board, Math.max(0, Math.min(gen, now.shown?.about.last ?? gen)));
  const dropsEdits = board.edit.length < now.board.edit.length;
  if (dropsEdits || newScene) change(board, newScene);
  else setBoard(board);
  say(dropsEdits ? "This is before your latest drawing. Undo brings it back." : "");
}
