// htmx, as every page has it: its requests outlast a bad network, and its morph knows SVG.
import { Refusal, notify, request } from "./network.js";

/** The vendored script, which has no types. */
export const htmx = /** @type {any} */ (window).htmx;

/**
 * What htmx knows of one request.
 * @typedef {object} Context
 * @property {HTMLElement} sourceElement
 * @property {Event} sourceEvent
 * @property {Element} target
 * @property {{action: string, anchor?: string, headers: Record<string, string>, body: FormData, submitter?: HTMLElement, signal: AbortSignal, abort: () => void}} request
 * @property {{raw: Response}} response
 * @property {(url: string, init: RequestInit) => Promise<Response>} fetch
 */

/**
 * @param {string} name an htmx event, without its prefix
 * @param {(ctx: Context, event: Event) => void} handler
 */
export function onHtmx(name, handler) {
  document.addEventListener(`htmx:${name}`, (event) => handler(/** @type {CustomEvent} */ (event).detail.ctx, event));
}

/** Thrown from `ctx.fetch`, it makes htmx drop the request without an error. */
export const dropped = () => new DOMException("Dropped", "AbortError");

onHtmx("config:request", (ctx) => {
  // Nothing reads it, and a long address would make it a header that servers refuse.
  delete ctx.request.headers["HX-Current-URL"];
  // The server lets no room be run from a frame, which another site could have laid under a button.
  if (top !== self) ctx.request.headers["X-Framed"] = "1";
  ctx.fetch = (url, init) =>
    request(url, init).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      notify(error.message);
      throw dropped();
    });
});

// To hold a kept element, the morph makes a new parent with createElement. An <svg> or <g> made
// so is HTML, and paints nothing. The server's element goes in whole instead.
/** @type {Element[]} */
const placeholders = [];
htmx.registerExtension("svg-morph", {
  /** @type {(old: Element, detail: {newNode: Element}) => boolean} */
  htmx_before_morph_node(old, { newNode }) {
    if (old.namespaceURI === newNode.namespaceURI) return true;
    old.before(document.importNode(newNode, true));
    placeholders.push(old);
    return false;
  },
  htmx_before_settle() {
    for (const placeholder of placeholders.splice(0)) placeholder.remove();
  },
});
