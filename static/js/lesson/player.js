// The player is only a cursor over the server's frames: a wanted step, a clock and some keys.
//
// What the HTML provides:
//   #lesson           data-address (without a step), data-step and data-last. With the class
//                     "predict" nothing is fetched ahead, since the next frame is the answer.
//   #stage            one frame. ADDRESS&step=N&frames=K gives K of them, joined by <!--frame-->.
//     [data-address]  in a frame, replaces the run's address
//     #story          is announced, with any .error in #inputs
//     #quiz           stops Play; [name=answer] takes the focus after an answer
//     .figure, .listing   scroll to keep their .asked or .current in view
//   #inputs           the form that runs the lesson as it is typed in
//   [data-at-step]    a link or form that carries the step being shown
//   #transport        the buttons #first, #back, #play, #next and #last
//   #scrubber, #step, #speed, #announcer
import { replaceAddress } from "../address.js";
import { byId, on } from "../dom.js";
import { htmx } from "../htmx.js";
import { latestOnly, notify } from "../network.js";
import { Frames, withStep } from "./frames.js";
import { keepCurrentInView, uncoverFigure } from "./scrolling.js";

const FAILED = "The server could not draw that step. Press the button again to retry.";

let frames = new Frames("", 0, 1);
let wanted = 0;
let shown = 0;
let playing = false;
let clock = 0;
let due = 0;
/**
 * Commands given while a new page is on its way; they are meant for that page.
 * @type {(() => void)[] | null}
 */
let held = null;

const hasLesson = () => !!byId("lesson");
const speed = () => Number(byId("speed", HTMLSelectElement).value);

export const isSuspended = () => !!held;

/** The step for another mode to start at: this one, unless it is the end. */
export const resumeStep = () => (shown < frames.last ? String(shown) : "");

/** The address of the lesson that the server has just sent, if it sent one. */
export function addressOnPage() {
  const { address, step = 0 } = byId("lesson")?.dataset ?? {};
  return address && withStep(address, step);
}

/** @param {string} address */
function useFrames(address) {
  frames.close();
  frames = new Frames(address, Number(byId("lesson").dataset.last), byId("stage").innerHTML.length);
}

/** Take over the lesson that is on the page now. */
function begin() {
  const { address = "", step } = byId("lesson").dataset;
  useFrames(address);
  shown = Number(step);
  want(shown);
  keepCurrentInView();
  prefetch();
}

/** The page is about to be replaced, so none of its frames may appear. */
export function suspend() {
  if (hasLesson()) pause();
  frames.close();
  held = [];
}

/** @param {boolean} isAfterAnswer */
export function resume(isAfterAnswer) {
  const commands = held ?? [];
  held = null;
  if (hasLesson()) {
    begin();
    announce();
    if (isAfterAnswer || hasLostFocus()) focusNextAction();
  }
  commands.forEach(whenReady);
}

/** @param {() => void} command */
export function whenReady(command) {
  if (held) held.push(command);
  else command();
}

/** @type {Element | null} */
let lastFocused = null;
on("focusin", "*", (element) => (lastFocused = element));
const hasLostFocus = () => lastFocused?.isConnected === false && document.activeElement === document.body;

function focusNextAction() {
  const control = document.querySelector("#stage [name=answer]:not([type=hidden]), #next-question") ?? byId("next");
  /** @type {HTMLElement} */ (control).focus({ preventScroll: true });
}

function announce() {
  const said = document.querySelectorAll("#inputs .error, #story");
  byId("announcer").textContent = [...said].map((part) => part.textContent).join(" ");
}

function prefetch() {
  if (!byId("lesson").matches(".predict")) frames.prefetch(wanted, Math.max(8, playing ? 2 * speed() : 0));
}

/** @param {number} step */
function want(step) {
  wanted = Math.max(0, Math.min(step, frames.last));
  byId("scrubber", HTMLInputElement).value = String(wanted);
}

const go = latestOnly(async (signal, /** @type {number} */ step) => {
  want(step);
  if (wanted !== shown) {
    const coming = frames.get(wanted);
    prefetch();
    const frame = await coming;
    if (signal.aborted) return;
    notify(frame ? "" : FAILED);
    if (!frame) return pause();
    show(frame);
    if (!playing) return announce();
    if (shown === frames.last || byId("quiz")) return pause();
  }
  if (playing) windClock();
});

/** @param {string} frame the wanted one */
function show(frame) {
  const [lesson, stage] = [byId("lesson"), byId("stage")];
  htmx.swap({ target: stage, text: frame, swap: "innerMorph", sourceElement: stage });
  shown = wanted;
  lesson.dataset.step = byId("step").textContent = String(shown);
  const address = stage.querySelector("[data-address]")?.getAttribute("data-address");
  if (address && address !== frames.address) useFrames((lesson.dataset.address = address));
  // Only now, so that the address never names a step that is not on the page.
  replaceAddress(withStep(frames.address, shown));
  keepCurrentInView();
  if (hasLostFocus()) focusNextAction();
}

function windClock() {
  // Count from when the last step was due, so that drawing time does not slow the pace.
  due = Math.max(due + 1000 / speed(), performance.now());
  clock = setTimeout(() => go(shown + 1), due - performance.now());
}

function play() {
  if (!frames.last) return;
  playing = true;
  byId("play").textContent = "Pause";
  due = performance.now();
  go(wanted === frames.last ? 0 : wanted === shown ? shown + 1 : wanted);
}

/** Stop at the step on the page, giving up any that is on its way. */
function pause() {
  clearTimeout(clock);
  go.abort();
  want(shown);
  if (!playing) return;
  playing = false;
  byId("play").textContent = "Play";
  announce();
}

/** @param {() => number} step */
const jump = (step) => () => {
  if (playing) pause();
  go(step());
};
/** @type {Record<string, () => void>} */
const COMMANDS = {
  first: jump(() => 0),
  back: jump(() => wanted - 1),
  next: jump(() => wanted + 1),
  last: jump(() => frames.last),
  play: () => (playing ? pause() : play()),
};
/** @type {Record<string, string>} */
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last", " ": "play" };
/** @type {Record<string, string>} */
const CLICKER = { PageUp: "back", PageDown: "next" };

/** @param {() => void} command */
const run = (command) => whenReady(() => hasLesson() && command());

on("click", "#transport button", (button, event) => {
  event.preventDefault();
  run(COMMANDS[button.id]);
  uncoverFigure();
});

on("input", "#scrubber", (scrubber) => {
  const step = Number(/** @type {HTMLInputElement} */ (scrubber).value);
  run(jump(() => step));
});

/** @param {number} step */
export function goTo(step) {
  if (!held) jump(() => step)();
}

// What is shared is the step that stays behind the dialog.
on("click", "#share", () => hasLesson() && pause());

// The second half of a double click would answer the next question, unread.
on("click", "#quiz button, button[form=quiz]", (_, event) => event.detail > 1 && event.preventDefault());

/**
 * @param {Element} target
 * @param {string} key
 */
function needsKey(target, key) {
  if (target.closest("input:not([type=range]), textarea, select, [contenteditable], .paint")) return true;
  if (key === " ") return !!target.closest("button, summary, [role=button]");
  return target.matches("input") || (target.matches(".figure, .listing") && target.scrollWidth > target.clientWidth);
}

on("keydown", "html", (page, event) => {
  if (!hasLesson() || document.querySelector("dialog[open]")) return;
  if (event.defaultPrevented || event.isComposing || event.altKey || event.ctrlKey || event.metaKey) return;
  const { key, target } = event;
  const command = (page.matches(".presenting") && CLICKER[key]) || (!needsKey(/** @type {Element} */ (target), key) && KEYS[key]);
  if (!command) return;
  event.preventDefault();
  run(COMMANDS[command]);
});

if (hasLesson()) begin();
