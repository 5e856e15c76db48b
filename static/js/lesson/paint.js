// Painting a Life lesson's board is only another way to type in its Board field.
//
// What the HTML provides: #field-board, and in .paint one element for each cell, HTML or SVG,
// with aria-pressed, data-row and data-col (both counted from 0).
import { arrowOf, byId, on } from "../dom.js";

const CELL = ".paint [aria-pressed]";
/**
 * What the mouse is painting: live cells, dead cells or nothing.
 * @type {boolean | null}
 */
let brush = null;

/** @param {Element} cell */
const isLive = (cell) => cell.getAttribute("aria-pressed") === "true";
/** @param {Element} cell */
const placeOf = (cell) => [Number(cell.getAttribute("data-row")), Number(cell.getAttribute("data-col"))];

/**
 * @param {Element} cell
 * @param {boolean} live
 */
function paint(cell, live) {
  if (isLive(cell) === live) return;
  cell.setAttribute("aria-pressed", String(live));
  /** @type {number[][]} */
  const rows = [];
  for (const each of document.querySelectorAll(CELL)) {
    const [row, col] = placeOf(each);
    (rows[row] ??= [])[col] = Number(isLive(each));
  }
  const field = byId("field-board", HTMLTextAreaElement);
  // A board typed one row a line stays so. If the field shrank, the board would move under the pointer.
  const separator = field.value.trim().includes("\n") ? "\n" : "/";
  const ending = field.value.slice(field.value.trimEnd().length);
  field.value = rows.map((row) => row.join("")).join(separator) + ending;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// A mouse paints as it drags. A finger taps, and is left free to scroll a large board.
on("pointerdown", "html", (_, event) => {
  const cell = /** @type {Element} */ (event.target).closest(CELL);
  brush = cell && event.pointerType === "mouse" && !event.button ? !isLive(cell) : null;
  if (cell && brush !== null) paint(cell, brush);
});
// Not pointerover, which also fires when the board moves under a still pointer.
on("pointermove", CELL, (cell, event) => brush !== null && event.buttons === 1 && paint(cell, brush));
on("click", CELL, (cell, event) => (brush === null || !event.detail) && paint(cell, !isLive(cell)));

on("keydown", CELL, (cell, event) => {
  const arrow = arrowOf(event);
  if (arrow) {
    const [row, col] = placeOf(cell).map((at, axis) => at + arrow[axis]);
    /** @type {HTMLElement | null} */ (document.querySelector(`${CELL}[data-row="${row}"][data-col="${col}"]`))?.focus();
  } else if (event.key === " " || event.key === "Enter") paint(cell, !isLive(cell));
  else return;
  event.preventDefault();
});
