// The frames of one run, fetched ahead of the student so that a slow network never shows.
import { Refusal, request } from "../network.js";

const BATCH = 8;
const BATCH_CHARACTERS = 250_000;
const BEHIND = 3;
const KEPT = 48;

export class Frames {
  /** @type {Map<number, Promise<string | undefined>>} */
  #frames = new Map();
  #closed = new AbortController();

  /**
   * @param {string} address the run's address, without a step
   * @param {number} last
   * @param {number} size about how long one frame is
   */
  constructor(address, last, size) {
    this.address = address;
    this.last = last;
    this.batch = Math.max(1, Math.min(BATCH, Math.floor(BATCH_CHARACTERS / size)));
  }

  /**
   * Undefined if the server had no such frame to give.
   * @param {number} step
   */
  get(step) {
    // The step that somebody is waiting for travels alone.
    if (!this.#frames.has(step)) this.#fetch(step, 1);
    return this.#frames.get(step);
  }

  /**
   * @param {number} step
   * @param {number} ahead how many more steps will be wanted soon
   */
  prefetch(step, ahead) {
    for (const kept of this.#frames.keys()) {
      if (Math.abs(kept - step) > KEPT) this.#frames.delete(kept);
    }
    const end = Math.min(step + Math.min(ahead, 4 * this.batch), this.last);
    for (let next = step + 1; next <= end; next++) {
      if (!this.#frames.has(next)) this.#fetch(next, this.batch);
    }
    for (let back = step - 1; back >= Math.max(step - BEHIND, 0); back--) {
      if (!this.#frames.has(back)) this.#fetch(Math.max(back - this.batch + 1, 0), this.batch);
    }
  }

  close() {
    this.#closed.abort();
  }

  /**
   * @param {number} first
   * @param {number} count
   */
  #fetch(first, count) {
    const { signal } = this.#closed;
    const url = `${withStep(this.address, first)}&frames=${count}`;
    const batch = request(url, { headers: { "HX-Request-Type": "partial" }, signal })
      .then(async (reply) => (reply.ok ? (await reply.text()).split("<!--frame-->") : []))
      .catch((error) => {
        if (signal.aborted || error instanceof Refusal) return [];
        throw error;
      });
    for (let step = first; step < first + count; step++) {
      if (this.#frames.has(step)) continue;
      const frame = batch.then((frames) => {
        if (!frames[step - first]) this.#frames.delete(step);
        return frames[step - first];
      });
      this.#frames.set(step, frame);
    }
  }
}

/**
 * @param {string} address
 * @param {number | string} step
 */
export function withStep(address, step) {
  return `${address}${address.includes("?") ? "&" : "?"}step=${step}`;
}
