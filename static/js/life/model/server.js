// Requests to the server, repeated while it is busy.
import { Refusal, request } from "../../network.js";
import { state, update } from "./state.js";

/** @import { Board } from "./board.js" */

const BUSY_PAUSE_MS = 800;

/**
 * @param {string} url
 * @param {BodyInit} body
 * @param {AbortSignal} signal
 * @returns {Promise<any>} the JSON, or `{html}` for a fragment
 */
export async function post(url, body, signal) {
  for (;;) {
    const response = await request(url, { method: "POST", body, signal });
    const html = await response.text();
    signal.throwIfAborted();
    const isJson = response.headers.get("Content-Type")?.includes("json");
    const reply = isJson ? JSON.parse(html) : response.ok ? { html } : { errors: ["The server could not do that."] };
    const reason = Object.values(reply.errors ?? {}).join(" ");
    const busy = response.status === 503 ? reason : undefined;
    if (busy !== state.busy) update({ busy }, "status");
    if (!reason) return reply;
    if (!busy) throw new Refusal(reason);
    await new Promise((resolve) => setTimeout(resolve, BUSY_PAUSE_MS));
  }
}

/** The server's short name for the latest long pattern, which saves sending it each time. */
let known = { rle: "", name: "" };

/**
 * @param {string} rle
 * @param {string} [name]
 */
export function rememberName(rle, name) {
  if (name) known = { rle, name };
}

/**
 * @param {string} url
 * @param {Board} board
 * @param {object} fields
 * @param {AbortSignal} signal
 */
export async function postBoard(url, board, fields, signal) {
  /** @param {object} [named] */
  const send = (named) =>
    post(url, new Blob([JSON.stringify({ ...board, ...fields, ...named })], { type: "application/json" }), signal);
  if (known.name && known.rle === board.rle) {
    const reply = await send({ rle: "", name: known.name });
    if (!reply.forgotten) return reply;
  }
  const reply = await send();
  rememberName(board.rle, reply.name);
  return reply;
}
