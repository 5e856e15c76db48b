// Figures that answer: a table's cell says what it means, and a phrase lights what it speaks of.
//
// What the HTML provides:
//   .cells          covers a table's cells, with data-rows and data-cols
//   #inspection     takes the server's sentence, with data-sources and data-written-at
//   [data-points]   while pointed at or focused, lights each [data-name] that it lists
import { arrowOf, byId, on } from "../dom.js";
import { htmx, onHtmx } from "../htmx.js";
import { withStep } from "./frames.js";
import { goTo } from "./player.js";

const REST_MS = 80;

/**
 * The row and column being inspected.
 * @type {number[] | null}
 */
let cell = null;
let wantsStep = false;
let resting = 0;

/** @param {Element} cells */
const sizeOf = (cells) => ["data-rows", "data-cols"].map((name) => Number(cells.getAttribute(name)));

/**
 * @param {number[]} place
 * @param {string} kind
 */
function outline([row, col], kind) {
  const cells = document.querySelector(".cells");
  if (!(cells instanceof SVGRectElement)) return;
  const [rows, cols] = sizeOf(cells);
  const { x, y, width, height } = cells.getBBox();
  const box = { x: x + (col * width) / cols, y: y + (row * height) / rows, width: width / cols, height: height / rows };
  const shape = document.createElementNS(cells.namespaceURI, "rect");
  for (const [name, value] of Object.entries({ ...box, class: `inspected ${kind}` })) shape.setAttribute(name, String(value));
  cells.parentElement?.append(shape);
}

function clear() {
  clearTimeout(resting);
  for (const shape of document.querySelectorAll(".inspected")) shape.remove();
  byId("inspection")?.replaceChildren();
}

/** @param {number[] | null} place */
function inspect(place, thenGo = false) {
  clear();
  [cell, wantsStep] = [place, thenGo];
  if (!place) return;
  outline(place, "cursor");
  const { address = "", step = 0 } = byId("lesson").dataset;
  const url = `${withStep(address.replace(/\?|$/, "/cell$&"), step)}&row=${place[0]}&col=${place[1]}`;
  resting = setTimeout(() => htmx.ajax("GET", url, { source: "#inspection", target: "#inspection" }), thenGo ? 0 : REST_MS);
}

/**
 * @param {Element} cells
 * @param {MouseEvent} event
 */
function cellAt(cells, { clientX, clientY }) {
  const { left, top, width, height } = cells.getBoundingClientRect();
  const shares = [(clientY - top) / height, (clientX - left) / width];
  return sizeOf(cells).map((count, axis) => Math.max(0, Math.min(Math.floor(shares[axis] * count), count - 1)));
}

on("pointermove", ".cells", (cells, event) => {
  const place = cellAt(cells, event);
  if (event.pointerType === "mouse" && String(place) !== String(cell)) inspect(place);
});
on("pointerout", ".cells", (_, event) => event.pointerType === "mouse" && !wantsStep && inspect(null));
on("click", ".cells", (cells, event) => inspect(cellAt(cells, event), true));
on("focusin", ".cells", (cells) => cells.matches(":focus-visible") && inspect(cell ?? [0, 0]));
on("focusout", ".cells", () => inspect(null));
on("keydown", ".cells:focus-visible", (cells, event) => {
  const move = arrowOf(event) ?? (event.key === "Enter" && [0, 0]);
  if (!move) return;
  event.preventDefault();
  const place = sizeOf(cells).map((count, axis) => Math.max(0, Math.min((cell?.[axis] ?? 0) + move[axis], count - 1)));
  inspect(place, event.key === "Enter");
});

onHtmx("after:swap", ({ target }) => {
  if (target.id === "page") return inspect(null);
  if (target.id === "stage") return inspect(document.querySelector(".cells") && cell);
  if (target.id !== "inspection") return;
  if (!cell) return clear();
  const { sources = "", writtenAt } = target.querySelector("p")?.dataset ?? {};
  for (const source of sources.split(" ").filter(Boolean)) outline(source.split(",").map(Number), "source");
  if (wantsStep && writtenAt) goTo(Number(writtenAt));
  wantsStep = false;
});

/** @type {Element | null} */
let pointer = null;

function light() {
  const names = pointer?.isConnected ? (pointer.getAttribute("data-points") ?? "").split(" ") : [];
  for (const part of document.querySelectorAll("[data-name]")) part.classList.toggle("lit", names.includes(part.getAttribute("data-name") ?? ""));
}

/** @param {Event} event */
function lightWhatIsPointedAt({ target }) {
  pointer = target instanceof Element ? target.closest("[data-points]") : null;
  light();
}
// A phrase keeps its part lit while the arrow keys step.
onHtmx("after:swap", () => pointer && light());
document.addEventListener("pointerover", lightWhatIsPointedAt);
document.addEventListener("focusin", lightWhatIsPointedAt);
