// The sandbox's state, and the events that announce its changes.

/** @import { Board, Box, Cell } from "./board.js" */
/** @import { Frame } from "./frame.js" */
/** @import { Piece } from "./piece.js" */
/**
 * @typedef {object} About what the server says of a board, whatever its generation
 * @property {number} start the pattern's own generation
 * @property {number} last the highest `gen` allowed
 * @property {string} rule without the edges
 * @property {string} suffix the edges as a rule spells them, such as ":T30,20"
 * @property {Box | null} edges
 * @property {boolean} wraps
 * @property {string} words the rule as a sentence
 * @property {string} table the rule's verdict on each 3x3 block
 * @property {Record<string, "all" | "some" | "none">} counts by "B3" or "S2": in how many
 *   arrangements of that many neighbours a cell is born, or survives
 */
/**
 * @typedef {object} Guess the next generation as the user paints it in Predict
 * @property {Set<string>} cells
 * @property {Guess} [undo]
 * @property {Guess} [redo]
 * @property {{missed: Cell[], extra: Cell[]}} [mistakes] once it has been checked
 */
/**
 * @typedef {object} Source where a floating piece came from
 * @property {string} name
 * @property {string} [note]
 * @property {string} [text] as it was pasted, with its rule
 * @property {boolean} [isMine] whether it is one of My patterns
 */
/**
 * @typedef {object} Selection it has either `without` or `source`
 * @property {Piece} piece
 * @property {Cell} corner
 * @property {Board} [without] if the piece is on the board: the board without it
 * @property {Source} [source] if the piece floats over the board
 * @property {boolean} [isStamped] whether a floating piece has been painted anywhere yet
 */
/**
 * @typedef {object} State
 * @property {Board} board what the user asked for, which may be ahead of the screen
 * @property {{board: Board, frame: Frame, about: About}} [shown] what is on the screen
 * @property {string} tool "draw", "erase", "select" or "pan"
 * @property {Cell} [cursor] the cell pointed at or focused
 * @property {boolean} [byKeyboard] whether the keyboard put the cursor there
 * @property {{cells: Set<string>, alive: boolean}} [stroke] paint that is not yet an edit
 * @property {Selection} [selection]
 * @property {{from: Cell, to?: Cell}} [marquee] a box to select; until it has `to`, it ends at the cursor
 * @property {Cell} [grip] where the cursor took hold of the selection, while it is dragged
 * @property {Cell} [hover] the cell under the mouse, while a floating piece follows it
 * @property {Guess} [guess]
 * @property {boolean} playing
 * @property {number} speed generations a second
 * @property {number} pending how many commands are waiting for the server; Play waits for them
 * @property {boolean} [refused] whether the server refused the last frames
 * @property {string} [busy] the server's reason for making us wait
 * @property {string} message shown under the board, until the next change
 * @property {"whole" | "kept" | "saving" | "unsaved"} link whether the address holds the drawing,
 *   names it in this browser's storage, is about to, or cannot
 */
/**
 * "board": `board` changed. Just before it come "change", if Undo can take it back, and "scene",
 * if the view should start afresh. "compact": `board` is the same, in fewer characters.
 * "frame": `shown` changed. "buffer": frames arrived.
 * "brush": the tool, cursor, stroke or selection changed. "status": `message`, `busy` or `link` did.
 * "patterns": My patterns changed.
 * @typedef {"board" | "change" | "scene" | "compact" | "frame" | "buffer" | "play" | "view" | "brush" | "guess" | "status" | "patterns"} Event
 */

/** @type {Readonly<State>} */
export const state = {
  board: { rle: "", rule: "", edit: [], gen: 0 },
  tool: "draw",
  playing: false,
  speed: 10,
  pending: 0,
  message: "",
  link: "whole",
};

const events = new EventTarget();

/**
 * For the modules in model/ only.
 * @param {Partial<State>} changes
 * @param {Event[]} names the events that announce them
 */
export function update(changes, ...names) {
  Object.assign(state, changes);
  for (const name of names) events.dispatchEvent(new CustomEvent(name));
}

/**
 * @param {Event[]} names
 * @param {() => void} listener
 */
export function when(names, listener) {
  for (const name of names) events.addEventListener(name, listener);
}

/** @param {string} message */
export const say = (message) => message === state.message || update({ message }, "status");

/** @param {boolean} playing */
export const setPlaying = (playing) => update({ playing }, "play");
