import { byId } from "./dom.js";

const RETRY_MS = 700;
const SLOW_MS = 8000;
const LOST = "The server is not answering. Nothing is lost: this page carries on when it is back.";

/** @param {string} message */
export function notify(message) {
  if (byId("notice").textContent !== message) byId("notice").textContent = message;
}

/**
 * Fetch until a whole answer arrives. It rejects only if `init.signal` aborts.
 * @param {string | URL} url
 * @param {RequestInit} [init]
 */
export async function request(url, init = {}) {
  // A dead wifi link gives silence rather than an error; a merely slow one gets longer each time.
  for (let patience = SLOW_MS; ; ) {
    const timeout = AbortSignal.timeout(patience);
    try {
      const signal = AbortSignal.any(init.signal ? [init.signal, timeout] : [timeout]);
      const response = await fetch(url, { ...init, signal });
      await response.clone().arrayBuffer();
      // 502 and 504 are a proxy's word that the server behind it is away.
      if (response.status !== 502 && response.status !== 504) {
        notify("");
        return response;
      }
    } catch {
      init.signal?.throwIfAborted();
      if (timeout.aborted) patience *= 2;
    }
    notify(LOST);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
