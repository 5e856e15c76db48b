// The frames of one run, fetched ahead of the student so that a slow network never shows.
import { request } from "../network.js";

const BATCH = 8;
const BATCH_CHARACTERS = 250_000;
const BEHIND = 3;
const KEPT = 48;

/**
 * @param {string} url
 * @param {string} target the element that the reply is for
 * @param {AbortSignal} signal
 */
export function fetchFragment(url, target, signal) {
  const headers = { "HX-Request": "true", "HX-Request-Type": "partial", "HX-Target": target };
  return request(url, { headers, signal });
}

/**
 * @param {Element} target
 * @param {string} text
 */
export function morph(target, text) {
  const { htmx } = /** @type {any} */ (window);
  htmx.swap({ target, text, swap: "innerMorph", sourceElement: target });
}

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
   * @param {number} ahead how many more steps will be wanted soon
   */
  get(step, ahead) {
    for (const kept of this.#frames.keys()) {
      if (Math.abs(kept - step) > KEPT) this.#frames.delete(kept);
    }
    // The step that somebody is waiting for travels alone.
    this.#fetch(step, 1);
    const frame = this.#frames.get(step);
    if (ahead) {
      const end = Math.min(step + Math.min(ahead, 4 * this.batch), this.last);
      for (let next = step + 1; next <= end; next++) this.#fetch(next, this.batch);
      for (let back = step - 1; back >= Math.max(step - BEHIND, 0); back--) {
        if (!this.#frames.has(back)) this.#fetch(Math.max(back - this.batch + 1, 0), this.batch, true);
      }
    }
    return frame;
  }

  close() {
    this.#closed.abort();
  }

  /**
   * @param {number} first
   * @param {number} count
   */
  #fetch(first, count, evenIfStarted = false) {
    if (this.#frames.has(first) && !evenIfStarted) return;
    const url = `${this.address}&step=${first}&frames=${count}`;
    const batch = fetchFragment(url, "div#stage", this.#closed.signal)
      .then(async (reply) => (reply.status < 500 ? (await reply.text()).split("<!--frame-->") : []))
      .catch(() => []);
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
