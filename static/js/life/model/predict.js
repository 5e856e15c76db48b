// Predict: the user paints a guess at the next generation, and the board itself stays as it is.
import { eachLit } from "./frame.js";
import { say, setPlaying, state, update, when } from "./state.js";

/** @import { Guess } from "./state.js" */

/** @param {boolean} isOn */
export function setPredicting(isOn) {
  if (isOn) {
    setPlaying(false);
    update({ tool: "draw", selection: undefined }, "brush");
  }
  say("");
  update({ guess: isOn ? { cells: new Set() } : undefined }, "guess");
}

/** @param {Set<string>} cells */
const setGuess = (cells) => update({ guess: { cells, undo: state.guess } }, "guess");

/**
 * @param {Iterable<string>} painted
 * @param {boolean} alive
 */
export function paintGuess(painted, alive) {
  const cells = new Set(state.guess?.cells);
  for (const cell of painted) cells[alive ? "add" : "delete"](cell);
  if (cells.size !== state.guess?.cells.size) setGuess(cells);
}

/** Start the guess from the generation on screen. */
export function copyBoard() {
  const cells = new Set();
  const frame = state.shown?.frame;
  if (frame?.block === 1) eachLit(frame, (x, y) => cells.add(`${frame.box[0] + x},${frame.box[1] + y}`));
  setGuess(cells);
}

/** @param {"undo" | "redo"} direction */
export function stepGuess(direction) {
  const { guess } = state;
  const back = direction === "undo" ? "redo" : "undo";
  const next = guess?.[direction];
  if (next) update({ guess: { ...next, mistakes: undefined, [back]: guess } }, "guess");
}

/** @param {Guess["mistakes"]} mistakes */
export function markGuess(mistakes) {
  // With no cursor, the next tap asks about its cell, even the one that was painted last.
  if (state.guess) update({ guess: { ...state.guess, mistakes }, cursor: state.byKeyboard ? state.cursor : undefined }, "brush");
}

when(["play", "brush"], () => state.guess && (state.playing || state.selection) && setPredicting(false));
when(["board"], () => state.guess && setPredicting(true));
