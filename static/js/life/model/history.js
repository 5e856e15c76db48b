// Changes to the board, moves in time, and Undo. In Predict, Undo and Clear act on the guess.
import { at, buildsOn, drawnAt } from "./board.js";
import { follow } from "./camera.js";
import { paintGuess, stepGuess } from "./predict.js";
import { say, setPlaying, state, update } from "./state.js";

/** @import { Board } from "./board.js" */
/** @typedef {{board: Board, isNewScene: boolean}[]} Stack */

const UNDO_STEPS = 500;

/** @type {{undo: Stack, redo: Stack}} */
const stacks = { undo: [], redo: [] };

/**
 * @param {Board} board
 * @param {boolean} isNewScene
 * @param {Stack} stack where to push the board that it replaces
 */
function replace(board, isNewScene, stack) {
  stack.push({ board: state.board, isNewScene });
  if (stack.length > UNDO_STEPS) stack.shift();
  say("");
  if (isNewScene) update({}, "scene");
  update({ board }, "change", "board");
}

/** @param {Board} board */
export function change(board, isNewScene = false) {
  stacks.redo.length = 0;
  replace(board, isNewScene, stacks.undo);
}

/** @param {"undo" | "redo"} direction */
export const canRevert = (direction) => !!(state.guess ? state.guess[direction] : stacks[direction].length);

/** @param {"undo" | "redo"} direction */
export function revert(direction) {
  if (state.guess) return stepGuess(direction);
  const step = stacks[direction].pop();
  if (!step) return;
  setPlaying(false);
  replace(step.board, step.isNewScene, direction === "undo" ? stacks.redo : stacks.undo);
}

export function clear() {
  const { board, shown, guess } = state;
  if (guess) return paintGuess([...guess.cells], false);
  const rule = board.rule || (shown ? shown.about.rule + shown.about.suffix : "");
  setPlaying(false);
  follow();
  change({ rle: "", rule, edit: [], gen: 0 }, true);
}

/** @param {number} gen */
export function goTo(gen, isNewScene = false) {
  const board = at(state.board, Math.max(0, Math.min(gen, state.shown?.about.last ?? gen)));
  const dropsEdits = board.edit.length < state.board.edit.length;
  if (dropsEdits || isNewScene) change(board, isNewScene);
  else update({ board }, "board");
  say(dropsEdits ? "This is before your latest drawing. Undo brings it back." : "");
}

/**
 * Pause, and go to a generation.
 * @param {number} gen
 * @param {boolean} [isNewScene]
 */
export function seek(gen, isNewScene) {
  const start = state.shown?.about.start;
  setPlaying(false);
  if (gen > 0 || state.board.gen) goTo(gen, isNewScene);
  else if (start) say(`This pattern, under this rule, starts at generation ${start.toLocaleString("en")}.`);
}

/** Back to the board as last drawn; from there, back to the very start. */
export function reset() {
  const drawn = drawnAt(state.board);
  seek(drawn < state.board.gen ? drawn : 0, true);
}

/** Give up waiting for a jump, and keep what is on the screen. */
export function cancel() {
  const { shown, board } = state;
  if (shown && !buildsOn(board, shown.board)) change(shown.board);
  else goTo(shown?.board.gen ?? 0);
  say("Cancelled.");
}
