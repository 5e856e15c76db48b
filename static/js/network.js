// Requests that outlast a bad network, and the notice that says so.
import { byId } from "./dom.js";

// The server sets this on every reply. A proxy's or a wifi login's page does not have it.
const OUR_HEADER = "X-Algoboard";
const FIRST_TIMEOUT_MS = 8000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 3000;
// Asking again cannot change these.
const TOO_LARGE_STATUSES = [400, 413, 414, 431];

const TOO_LARGE = "That is more than the server will take at once. Shorten it to carry on.";
const LOST = "The server is not answering. Nothing is lost: this page carries on when it is back.";
/** @param {number} status */
const intercepted = (status) =>
  `The server is not answering: something on the network sent a page of its own (${status}). This page keeps trying.`;

/** A reason, fit to show, why a request will not be carried out. */
export class Refusal extends Error {}

let notice = "";
/**
 * Why each request that is being repeated has failed.
 * @type {Map<object, string>}
 */
const failures = new Map();
let noticeShown = "";

function showNotice() {
  const text = [...failures.values()][0] ?? notice;
  if (text !== noticeShown) byId("notice").textContent = noticeShown = text;
}

/** @param {string} message stays until the next one; "" clears it */
export function notify(message) {
  notice = message;
  showNotice();
}

/**
 * One try. Null if the network failed or gave no whole answer in time.
 * @param {string | URL} url
 * @param {RequestInit} init
 * @param {number} timeout
 */
async function attempt(url, init, timeout) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  // Outside the try, because a malformed request throws the same TypeError as a dead network.
  const outgoing = new Request(url, { ...init, signal: controller.signal });
  const timer = setTimeout(abort, timeout);
  init.signal?.addEventListener("abort", abort);
  try {
    const response = await fetch(outgoing);
    await response.clone().arrayBuffer();
    return response;
  } catch (error) {
    if (error instanceof TypeError || error instanceof DOMException) return null;
    throw error;
  } finally {
    clearTimeout(timer);
    init.signal?.removeEventListener("abort", abort);
  }
}

/**
 * Fetch until a whole reply of our own server arrives, whatever its status.
 * Rejects if `init.signal` aborts, or with a Refusal if the request is too large to reach it.
 * @param {string | URL} url
 * @param {RequestInit} [init]
 */
export async function request(url, init = {}) {
  const id = {};
  let timeout = FIRST_TIMEOUT_MS;
  try {
    for (let pause = FIRST_RETRY_MS; ; pause = Math.min(1.5 * pause, LONGEST_RETRY_MS)) {
      init.signal?.throwIfAborted();
      const started = performance.now();
      const response = await attempt(url, init, timeout);
      init.signal?.throwIfAborted();
      if (response?.headers.has(OUR_HEADER)) return response;
      if (response && TOO_LARGE_STATUSES.includes(response.status)) throw new Refusal(TOO_LARGE);
      // A dead wifi link gives silence rather than an error; a merely slow one gets longer each time.
      if (performance.now() - started > 0.9 * timeout) timeout *= 2;
      failures.set(id, response ? intercepted(response.status) : LOST);
      showNotice();
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  } finally {
    failures.delete(id);
    showNotice();
  }
}

/**
 * The latest request wins: starting the task again aborts the signal of the run before.
 * @template {unknown[]} Arguments
 * @param {(signal: AbortSignal, ...args: Arguments) => Promise<void>} task
 * @param {(reason: string) => void} [refused] shows the message of a Refusal that the task throws
 */
export function latestOnly(task, refused = notify) {
  let controller = new AbortController();
  /** @param {Arguments} args */
  const start = async (...args) => {
    controller.abort();
    const { signal } = (controller = new AbortController());
    try {
      await task(signal, ...args);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      refused(error.message);
    }
  };
  return Object.assign(start, { abort: () => controller.abort() });
}
