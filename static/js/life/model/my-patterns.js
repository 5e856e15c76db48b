// Named pieces, kept in this browser. Each has a key of its own, so no tab can spoil another's.
import { update } from "./state.js";

const FORMAT = 1;
const PREFIX = "algoboard-life-pattern:";

/** @returns {{name: string, rle: string}[]} by name */
export function myPatterns() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => ({ ...JSON.parse(localStorage[key]), name: key.slice(PREFIX.length) }))
      .filter(({ format }) => format === FORMAT)
      .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  } catch {
    // With storage blocked there are none, and keeping one says why.
    return [];
  }
}

/**
 * Throws if the browser will not store it.
 * @param {string} wanted
 * @param {string} rle
 * @returns {string} the name, with a number added if it was taken
 */
export function keepPattern(wanted, rle) {
  let name = wanted;
  for (let n = 2; localStorage.getItem(PREFIX + name); n++) name = `${wanted} ${n}`;
  localStorage.setItem(PREFIX + name, JSON.stringify({ format: FORMAT, rle }));
  navigator.storage?.persist?.();
  update({}, "patterns");
  return name;
}

/** @param {string} name */
export function forgetPattern(name) {
  localStorage.removeItem(PREFIX + name);
  update({}, "patterns");
}

addEventListener("storage", () => update({}, "patterns"));
