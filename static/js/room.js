// A room's pages: the teacher's clicker, and on a phone, what was typed but not sent.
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
    target.contentDocument?.getElementById("play")?.click();
    target.contentDocument?.addEventListener("keydown", (event) => event.key.startsWith("Page") && pressControlFor(event));
  },
  true,
);

on("click", "#clear-squares", () => {
  for (const square of byId("answer").querySelectorAll("input")) square.checked = false;
});

const typedText = () => [...byId("seat").querySelectorAll("textarea")].map((field) => field.value).join("\n");
/** The form's text when it came, or when the server last kept it. */
let safeText = byId("seat") ? [...byId("seat").querySelectorAll("textarea")].map((field) => field.defaultValue).join("\n") : "";
let sentText = "";

onHtmx("config:request", ({ sourceElement }) => sourceElement.id === "answer" && (sentText = typedText()));

// A receipt speaks of the answer as it was sent.
on("input", "#answer", () => byId("receipt").classList.add("stale"));

onHtmx("before:swap", ({ target, response }) => {
  if (target.id === "receipt") {
    target.classList.remove("stale");
    if (response.raw.ok) safeText = sentText;
  }
  if (target.id !== "seat" || response.raw.status === 204) return;
  if (typedText() === safeText || !typedText().trim()) return;
  byId("unsent-text", HTMLTextAreaElement).value = typedText();
  byId("unsent").hidden = false;
});

function showAskedPlace() {
  const view = byId("seat") ?? byId("room");
  if (view) keepCurrentInView(view);
}

onHtmx("after:swap", ({ target, response }) => {
  if (!response || response.raw.status === 204 || ["receipt", "answered"].includes(target.id)) return;
  if (byId("seat") && target.id !== "share-links") safeText = typedText();
  showAskedPlace();
});
showAskedPlace();
