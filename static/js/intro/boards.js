// The boards of Life's introduction. A tap shows at once and goes into the address. The server
// sends only what comes of a board, never the board, so a late reply cannot undo a tap.
//
// What the HTML provides, for each board:
//   [data-cells]  its card: the id names it in the address, and data-url gives its outcome
//   .taps         a rect for each cell, with aria-pressed, data-row and data-col
//   #ID-outcome   takes the reply. A rule asks for it on each tap, and a .challenge on Check.
import { currentAddress, replaceAddress } from "../address.js";
import { arrowOf, byId, on } from "../dom.js";
import { htmx, onHtmx } from "../htmx.js";
import { play } from "./playback.js";

const CELL = ".taps rect";

/** @param {Element} inner */
const cardOf = (inner) => /** @type {HTMLElement} */ (inner.closest("[data-cells]"));
/** @param {HTMLElement} card */
const cellsOf = (card) => /** @type {NodeListOf<SVGElement>} */ (card.querySelectorAll(CELL));
/** @param {HTMLElement} card */
const outcomeOf = (card) => byId(`${card.id}-outcome`);
/** @param {HTMLElement | SVGElement} cell */
const placeOf = (cell) => [Number(cell.dataset.row), Number(cell.dataset.col)];
/** @param {Element} cell */
const isLive = (cell) => cell.getAttribute("aria-pressed") === "true";

/** @param {HTMLElement} card */
function spell(card) {
  /** @type {string[]} */
  const rows = [];
  for (const cell of cellsOf(card)) {
    const [row] = placeOf(cell);
    rows[row] = (rows[row] ?? "") + (isLive(cell) ? "o" : "b");
  }
  return rows.map((row) => row.replace(/b+$/, "")).join("$").replace(/\$+$/, "");
}

/**
 * @param {HTMLElement} card
 * @param {boolean} isChecked
 */
function record(card, isChecked) {
  const { pathname, searchParams: query } = new URL(currentAddress(), location.href);
  const { cells = "", start } = card.dataset;
  if (cells === start) query.delete(card.id);
  else query.set(card.id, cells);
  const others = query.getAll("checked").filter((name) => name !== card.id);
  query.delete("checked");
  for (const name of isChecked ? [...others, card.id] : others) query.append("checked", name);
  replaceAddress(`${pathname}?${query}`.replace(/\?$/, "") + location.hash);
}

/** @param {HTMLElement} card */
function ask(card) {
  const outcome = outcomeOf(card);
  const query = new URLSearchParams({ [card.id]: card.dataset.cells ?? "" });
  card.classList.add("waiting");
  htmx.ajax("GET", `${card.dataset.url}?${query}`, { source: outcome, target: outcome });
}

/** @param {HTMLElement} card */
function changed(card) {
  card.dataset.cells = spell(card);
  const link = /** @type {HTMLAnchorElement} */ (card.querySelector("[data-sandbox]"));
  const sandbox = new URL(link.href);
  const [header] = String(sandbox.searchParams.get("rle")).split("\n");
  sandbox.searchParams.set("rle", `${header}\n${card.dataset.cells}!`);
  link.href = sandbox.href;
  record(card, false);
  if (!card.matches(".challenge")) return ask(card);
  card.classList.remove("waiting", "watching");
  outcomeOf(card).replaceChildren();
}

/** @param {Element} cell */
function toggle(cell) {
  cell.setAttribute("aria-pressed", String(!isLive(cell)));
  changed(cardOf(cell));
}

on("click", CELL, toggle);

on("keydown", CELL, (cell, event) => {
  const arrow = arrowOf(event);
  if (arrow) {
    const to = String(placeOf(cell).map((at, axis) => at + arrow[axis]));
    const cells = [...cellsOf(cardOf(cell))];
    const next = cells.find((each) => String(placeOf(each)) === to) ?? cell;
    // A board is one stop for Tab, wherever the arrows have gone in it.
    for (const each of cells) each.tabIndex = each === next ? 0 : -1;
    next.focus();
  } else if (event.key === " " || event.key === "Enter") toggle(cell);
  else return;
  event.preventDefault();
});

on("click", "[data-reset]", (button) => {
  const card = cardOf(button);
  const rows = (card.dataset.start ?? "").split("$");
  for (const cell of cellsOf(card)) {
    const [row, col] = placeOf(cell);
    cell.setAttribute("aria-pressed", String(rows[row]?.[col] === "o"));
  }
  changed(card);
});

on("click", "[data-check]", (button) => {
  record(cardOf(button), true);
  ask(cardOf(button));
});

on("click", "[data-edit], .playback", (element, event) => {
  // The button stands where Check was, so a double click on Check would end the playback unseen.
  if (event.detail > 1) return;
  const card = cardOf(element);
  card.classList.remove("watching");
  /** @type {SVGElement} */ (card.querySelector(`${CELL}[tabindex="0"]`)).focus({ preventScroll: true });
});

// A reply about cells that have since changed would be false.
onHtmx("before:swap", ({ target, response }, event) => {
  const card = cardOf(target);
  if (card && new URL(response.raw.url).searchParams.get(card.id) !== card.dataset.cells) event.preventDefault();
});

onHtmx("after:swap", ({ target }) => {
  const card = cardOf(target);
  card?.classList.remove("waiting");
  if (!card?.querySelector(".playback")) return;
  byId("starting")?.remove();
  const hadFocus = card.contains(document.activeElement);
  card.classList.add("watching");
  const edit = /** @type {HTMLElement} */ (card.querySelector("[data-edit]"));
  if (hadFocus) edit.focus({ preventScroll: true });
  // On a phone the verdict can fall below the screen. A student who has moved on is left there.
  const { top } = edit.getBoundingClientRect();
  if (top > 0 && top < innerHeight) card.querySelector(".said")?.scrollIntoView({ block: "nearest" });
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) play(outcomeOf(card));
});
