// Questions for the server, repeated until it is able to answer.
import { byId } from "../dom.js";
import { request } from "../network.js";

/** @import { Board } from "./board.js" */

const BUSY_PAUSE_MS = 800;

/** The server's reason for not doing something. */
export class Refusal extends Error {}

/**
 * @param {string} action
 * @param {FormData | object} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function ask(action, question, signal) {
  const url = byId("life").dataset[action] ?? "";
  const body =
    question instanceof FormData
      ? question
      : new Blob([JSON.stringify(question)], { type: "application/json" });
  for (;;) {
    const response = await request(url, { method: "POST", body, signal });
    const reply = await response.json().catch(() => ({ errors: ["The server could not do that."] }));
    signal?.throwIfAborted();
    const reason = Object.values(reply.errors ?? {}).join(" ");
    const isBusy = response.status === 503;
    byId("progress").textContent = isBusy ? `${reason} Waiting…` : "Working…";
    if (!reason) return reply;
    if (!isBusy) throw new Refusal(reason);
    await new Promise((resolve) => setTimeout(resolve, BUSY_PAUSE_MS));
  }
}

/** The server's short name for the latest long pattern, which saves sending it each time. */
let known = { rle: "", name: "" };

/**
 * @param {string} rle
 * @param {string} [name]
 */
export function learnName(rle, name) {
  if (name) known = { rle, name };
}

/**
 * @param {string} action
 * @param {Board} board
 * @param {object} [details]
 * @param {AbortSignal} [signal]
 */
export async function askAbout(action, board, details, signal) {
  const question = { ...board, ...details };
  if (known.name && known.rle === board.rle) {
    const reply = await ask(action, { ...question, rle: "", name: known.name }, signal);
    if (!reply.forgotten) return reply;
  }
  const reply = await ask(action, question, signal);
  learnName(board.rle, reply.name);
  return reply;
}

/**
 * Wrap a task so that starting it again abandons the run before: no late reply can win.
 * @param {(signal: AbortSignal) => Promise<void>} task
 * @param {(reason: string) => void} refused
 */
export function latestOnly(task, refused) {
  let controller = new AbortController();
  return async () => {
    controller.abort();
    const { signal } = (controller = new AbortController());
    try {
      await task(signal);
    } catch (error) {
      if (error instanceof Refusal) refused(error.message);
      else if (!signal.aborted) throw error;
    }
  };
}
