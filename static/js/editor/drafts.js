// The code that a student has typed on each page, kept in this browser.
import { notify } from "../network.js";

/**
 * @typedef {object} Draft
 * @property {string} code
 * @property {string} base the code that the server had sent when this was typed
 * @property {string} [earlier] the draft that this one took the place of
 */

/** @param {string} name */
const keyOf = (name) => `algoboard-code:${name}`;

/** @type {(name: string) => Draft | null} */
export function loadDraft(name) {
  try {
    const draft = JSON.parse(localStorage.getItem(keyOf(name)) ?? "null");
    return typeof draft?.code === "string" ? draft : null;
  } catch {
    return null;
  }
}

/** @type {(name: string, draft: Draft) => void} */
export function saveDraft(name, draft) {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify({ ...draft, format: 1 }));
  } catch {
    notify("This browser will not keep your draft. Press Run, and the address will hold your code.");
  }
}
