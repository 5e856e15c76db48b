// Changes that need the server first: a file to read, a soup to mix, a rule to check.
import { byId } from "../dom.js";
import { camera } from "./camera.js";
import { shelve } from "./link.js";
import { Refusal, learnName } from "./server.js";
import { change, emit, now, say } from "./state.js";

/** @import { Board } from "./board.js" */

let queue = Promise.resolve();

/**
 * Show or clear the message beside a field, opening the panel that holds it.
 * @param {string} field
 * @param {string} message
 */
export function complain(field, message) {
  const note = byId(`${field}-error`);
  note.textContent = message;
  byId(field).ariaInvalid = message ? "true" : null;
  const panel = note.closest("details");
  if (message && panel) panel.open = true;
}

/**
 * Run a task after those asked for before it. A refusal leaves the board as it was.
 * @param {string | null} field where a refusal is shown, if not under the board
 * @param {() => Promise<void>} task
 */
export function inTurn(field, task) {
  now.awaited++;
  emit("play");
  queue = queue.then(async () => {
    try {
      await task();
      if (field) complain(field, "");
    } catch (error) {
      if (!(error instanceof Refusal)) reportError(error);
      else if (field) complain(field, error.message);
      else say(error.message);
    }
    now.awaited--;
    emit("play");
  });
  return queue;
}

/**
 * A board that starts from the server's pattern, already safe from a reload.
 * @param {{board: {rle: string, rule: string}, board_name: string}} reply
 * @returns {Promise<Board>}
 */
export async function boardFrom(reply) {
  const board = { ...reply.board, edit: [], gen: 0 };
  learnName(board.rle, reply.board_name);
  await shelve(board);
  return board;
}

/** @param {Board} board */
export function startAfresh(board) {
  camera.following = true;
  change(board, true);
}

/** The whole rule in force, edges included. */
export const currentRule = () =>
  now.board.rule || (now.shown ? now.shown.about.rule + now.shown.about.suffix : "");
