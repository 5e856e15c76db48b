// A room's pages: the teacher's clicker, and on a phone, what was typed or drawn but not sent.
// site.js loads this when a page names it in data-script.
import { byId, on } from "./dom.js";
import { onHtmx } from "./htmx.js";
import { keepCurrentInView } from "./lesson/scrolling.js";

/** @param {KeyboardEvent} event */
function pressControlFor(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
  /** @type {HTMLElement | null} */
  const control = document.querySelector(`#room [aria-keyshortcuts~="${CSS.escape(event.key)}"]`);
  if (!control) return;
  event.preventDefault();
  if (!event.repeat) control.click();
}
on("keydown", "html", (_, event) => pressControlFor(event));

// The second half of a double click on Reveal would give the answer away.
on("click", "#room button", (_, event) => event.detail > 1 && event.preventDefault());

// A board that the teacher has just picked starts by itself, and the clicker still works in it.
document.addEventListener(
  "load",
  ({ target }) => {
    if (!(target instanceof HTMLIFrameElement && target.closest("#room"))) return;
    target.contentDocument?.documentElement.classList.add("presenting", "on-slide");
    target.contentDocument?.getElementById("play")?.click();
    target.contentDocument?.addEventListener("keydown", (event) => event.key.startsWith("Page") && pressControlFor(event));
  },
  true,
);

on("click", "#clear-squares", () => {
  for (const square of byId("answer").querySelectorAll("input")) square.checked = false;
  byId("receipt").classList.add("stale");
});

// A poll that has no news, or that fails, leaves the page alone.
onHtmx("after:request", ({ sourceElement, response }, event) => {
  if (sourceElement.matches(".poll") && response.raw.status !== 200) event.preventDefault();
});

/**
 * The drawing as plaintext, which can be pasted into the next gallery or the sandbox.
 * @param {"checked" | "defaultChecked"} which
 */
function drawingIn(which) {
  const squares = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("#seat .squares input")]);
  if (!squares.some((square) => square[which])) return [];
  const side = Math.sqrt(squares.length);
  const cells = squares.map((square) => (square[which] ? "O" : ".")).join("");
  return Array.from({ length: side }, (_, row) => cells.slice(row * side, (row + 1) * side));
}

/** @param {"value" | "defaultValue"} which */
function textIn(which) {
  const typed = [...document.querySelectorAll("#seat textarea")].map((field) => /** @type {HTMLTextAreaElement} */ (field)[which]);
  return [...drawingIn(which === "value" ? "checked" : "defaultChecked"), ...typed].join("\n");
}
let sentText = "";
let acceptedText = "";

onHtmx("config:request", ({ sourceElement }) => sourceElement.closest("#answer") && (sentText = textIn("value")));

// A receipt speaks of the answer as it was sent.
on("input", "#answer", () => byId("receipt").classList.add("stale"));

onHtmx("before:swap", ({ target, response }) => {
  if (target.id === "receipt") {
    target.classList.remove("stale");
    if (response.raw.ok) acceptedText = sentText;
  } else if (target.id === "seat" && ![acceptedText, textIn("defaultValue")].includes(textIn("value"))) {
    byId("unsent-text", HTMLTextAreaElement).value = textIn("value");
    byId("unsent").hidden = !textIn("value").trim();
  }
});

function showAskedPlace() {
  const view = byId("seat") ?? byId("room");
  if (view) keepCurrentInView(view);
}
onHtmx("after:swap", ({ target }) => ["receipt", "answered"].includes(target.id) || showAskedPlace());
showAskedPlace();
