// A lesson's forms and links work by themselves. This makes them work without a page load.
import { pushAddress, replaceAddress } from "../address.js";
import { byId, on } from "../dom.js";
import { notify } from "../network.js";
import { fetchFragment, morph } from "./frames.js";
import { announce, begin, suspend, whenReady } from "./player.js";

const TYPING_PAUSE_MS = 350;
// A server drops a longer one before the lesson can name its limit.
const LONGEST_ADDRESS = 200_000;
const TOO_LONG = "That is far more text than a lesson can take. Shorten it to carry on.";

let loading = new AbortController();
let isLoading = false;
/**
 * The address that typing last made. More typing replaces it, so Back skips the half-typed.
 * @type {string | null}
 */
let typedAddress = null;

/**
 * @param {string} url
 * @param {"typing" | "inputs" | "answer" | "link" | "history"} cause
 */
async function load(url, cause) {
  loading.abort();
  const { signal } = (loading = new AbortController());
  isLoading = true;
  suspend();
  if (url.length > LONGEST_ADDRESS) return notify(TOO_LONG);
  if (cause === "typing") await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
  const reply = await fetchFragment(url, "main#main", signal).catch(() => null);
  const text = await reply?.text().catch(() => "");
  if (signal.aborted || !reply || !text) return;
  if (!reply.ok && reply.status !== 422) return location.assign(url);
  morph(byId("main"), text);
  isLoading = false;
  // Fields that were typed in ignore the server's new values until they are reset.
  if (cause === "link" || cause === "history") byId("inputs", HTMLFormElement).reset();

  const { address, step } = byId("lesson").dataset;
  const here = `${address}&step=${step}`;
  const isSameVisit = cause === "history" || cause === "answer" || (cause !== "link" && typedAddress === location.search);
  if (isSameVisit) replaceAddress(here);
  else pushAddress(here);
  typedAddress = cause === "typing" ? new URL(here, location.href).search : null;
  announce();
  if (cause === "answer") focusNextAnswer();
  begin();
}

function focusNextAnswer() {
  const answer = document.querySelector("#stage [name=answer]") ?? byId("next");
  /** @type {HTMLElement} */ (answer).focus({ preventScroll: true });
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [submitter]
 */
function addressOf(form, submitter) {
  const fields = /** @type {any} */ (new FormData(form, submitter));
  return `${form.action}?${new URLSearchParams(fields)}`;
}

on("input", "#inputs", (form) => load(addressOf(/** @type {HTMLFormElement} */ (form)), "typing"));

on("submit", "#lesson form", (element, event) => {
  const form = /** @type {HTMLFormElement} */ (element);
  const { submitter } = event;
  event.preventDefault();
  if (isLoading && form.id === "quiz") return;
  // A quick second move belongs on the board that the first one makes, not on the stale one.
  if (isLoading && form.id !== "inputs") return whenReady(() => submitter?.click());
  const cause = form.id === "inputs" ? "inputs" : form.id === "quiz" ? "answer" : "link";
  load(addressOf(form, submitter), cause);
});

// The second half of a double click would answer the next question, unread.
on("click", "#quiz button", (_, event) => event.detail > 1 && event.preventDefault());

on("click", "#lesson a", (element, event) => {
  const link = /** @type {HTMLAnchorElement} */ (element);
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (isLoading) {
    event.preventDefault();
    whenReady(() => link.click());
  } else if (link.pathname === location.pathname) {
    event.preventDefault();
    load(link.href, "link");
  }
});

addEventListener("popstate", () => load(location.href, "history"));
