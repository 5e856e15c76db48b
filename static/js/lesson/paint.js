// Painting a Life lesson's board is only another way to type in its Board field.
import { byId, on } from "../dom.js";

const CELL = ".paint button";
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** @type {string | null} */
let brush = null;

const rows = () => [...document.querySelectorAll(".paint tbody tr")].map((row) => [...row.querySelectorAll("button")]);
/** @param {HTMLElement} cell */
const opposite = (cell) => String(cell.ariaPressed !== "true");

/**
 * @param {HTMLElement} cell
 * @param {string} live
 */
function paint(cell, live) {
  if (cell.ariaPressed === live) return;
  cell.ariaPressed = live;
  const field = byId("field-board", HTMLTextAreaElement);
  field.value = rows().map((row) => row.map((each) => Number(each.ariaPressed === "true")).join("")).join("/");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// A mouse paints as it drags. A finger taps, and is left free to scroll a large board.
on("pointerdown", "html", (_, event) => {
  const cell = /** @type {HTMLElement} */ (event.target).closest(CELL);
  brush = cell instanceof HTMLElement && event.pointerType === "mouse" && !event.button ? opposite(cell) : null;
  if (brush) paint(/** @type {HTMLElement} */ (cell), brush);
});
on("pointerover", CELL, (cell, event) => brush && event.buttons === 1 && paint(cell, brush));
on("click", CELL, (cell, event) => (!brush || !event.detail) && paint(cell, opposite(cell)));

on("keydown", CELL, (cell, event) => {
  if (!ARROWS[event.key]) return;
  event.preventDefault();
  const [down, right] = ARROWS[event.key];
  const board = /** @type {HTMLElement[][]} */ (rows());
  const row = board.findIndex((cells) => cells.includes(cell));
  board[row + down]?.[board[row].indexOf(cell) + right]?.focus();
});
