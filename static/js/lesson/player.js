// The player is only a cursor over the server's frames: a wanted step, a clock and some keys.
import { replaceAddress } from "../address.js";
import { byId, on } from "../dom.js";
import { notify } from "../network.js";
import { Frames, morph } from "./frames.js";

const FAILED = "The server could not draw that step. Press the button again to retry.";

/** @type {Frames} */
let frames;
let wanted = 0;
let shown = 0;
let playing = false;
let clock = 0;
let due = 0;
/**
 * Commands given while a new input is on its way; they are meant for that input.
 * @type {(() => void)[] | null}
 */
let held = null;

const speed = () => Number(byId("speed", HTMLSelectElement).value);
const isAsking = () => !!byId("quiz");
// In Predict, a frame fetched ahead would be the answer.
const ahead = () => (byId("lesson").matches(".predict") ? 0 : Math.max(8, playing ? 2 * speed() : 0));

/** Take over the lesson that is on the page now. */
export function begin() {
  const { address = "", step, last } = byId("lesson").dataset;
  frames = new Frames(address, Number(last), byId("stage").innerHTML.length);
  wanted = shown = Number(step);
  byId("scrubber", HTMLInputElement).value = String(shown);
  keepCurrentInView();
  if (frames.last && ahead()) frames.get(shown, ahead());
  const commands = held ?? [];
  held = null;
  commands.forEach(whenReady);
}

/** The lesson on the page is about to be replaced, so none of its frames may appear. */
export function suspend() {
  setPlaying(false);
  frames.close();
  held = [];
}

/** @param {() => void} command */
export function whenReady(command) {
  if (held) held.push(command);
  else command();
}

export function announce() {
  const said = document.querySelectorAll("#inputs .error, #story");
  byId("announcer").textContent = [...said].map((part) => part.textContent).join(" ");
}

/** @param {number} step */
async function go(step) {
  wanted = step = Math.max(0, Math.min(step, frames.last));
  byId("scrubber", HTMLInputElement).value = String(step);
  if (step === shown) return;
  replaceAddress(`${frames.address}&step=${step}`);
  const source = frames;
  const frame = await source.get(step, ahead());
  // A late reply must never overwrite a newer state.
  if (held || source !== frames || step !== wanted || step === shown) return;
  if (!frame) {
    setPlaying(false);
    notify(FAILED);
    return void go(shown);
  }
  morph(byId("stage"), frame);
  shown = step;
  byId("step").textContent = String(step);
  byId("resume", HTMLInputElement).value = step < frames.last ? String(step) : "";
  keepCurrentInView();
  if (!playing) announce();
  else if (step === frames.last || isAsking()) setPlaying(false);
  else windClock();
}

function windClock() {
  // Count from when the last step was due, so that drawing time does not slow the pace.
  due = Math.max(due + 1000 / speed(), performance.now());
  clearTimeout(clock);
  clock = setTimeout(() => go(shown + 1), due - performance.now());
}

/** @param {boolean} play */
function setPlaying(play) {
  if (playing && !play) announce();
  playing = play && frames.last > 0;
  clearTimeout(clock);
  byId("play").textContent = playing ? "Pause" : "Play";
  if (!playing) return;
  due = performance.now();
  go(wanted === frames.last ? 0 : wanted + 1);
}

/** Scroll the figure and the code inside their own boxes, and never the page. */
function keepCurrentInView() {
  for (const box of byId("stage").querySelectorAll(".figure, .listing")) {
    const current = box.querySelector(".asked") ?? box.querySelector(".current, td.written, td.result");
    if (!current) continue;
    const [outer, inner] = [box.getBoundingClientRect(), current.getBoundingClientRect()];
    const margin = Math.min(2 * inner.height, outer.height / 4);
    if (inner.top < outer.top + margin || inner.bottom > outer.bottom - margin) {
      box.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
    }
    if (box.matches(".figure") && (inner.left < outer.left + margin || inner.right > outer.right - margin)) {
      box.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
    }
  }
}

/** On a phone the sentence floats over the figure until the inputs have been scrolled away. */
function uncoverFigure() {
  const figure = document.querySelector("#stage > .figure");
  if (!figure) return;
  const { top, bottom } = figure.getBoundingClientRect();
  const covered = bottom - byId("story").getBoundingClientRect().top;
  if (top > 0 && covered > 0) scrollBy(0, Math.min(top, covered + 8));
}

/** @param {() => number} step */
const jump = (step) => () => {
  setPlaying(false);
  go(step());
};
/** @type {Record<string, () => void>} */
const COMMANDS = {
  first: jump(() => 0),
  back: jump(() => wanted - 1),
  next: jump(() => wanted + 1),
  last: jump(() => frames.last),
  play: () => setPlaying(!playing),
};
/** @type {Record<string, string>} */
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last", " ": "play" };
/** @type {Record<string, string>} */
const CLICKER = { PageUp: "back", PageDown: "next" };

on("click", "#transport button", (button, event) => {
  event.preventDefault();
  whenReady(COMMANDS[button.id]);
  uncoverFigure();
});

on("input", "#scrubber", (scrubber) => {
  const step = Number(/** @type {HTMLInputElement} */ (scrubber).value);
  whenReady(jump(() => step));
});

on("keydown", "html", (page, event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.isComposing || event.altKey || event.ctrlKey || event.metaKey) return;
  const needsTheKey =
    target.closest("input, textarea, select, dialog, .paint") ||
    (event.key === " " ? target.closest("button, summary") : target.matches(".figure, .listing") && target.scrollWidth > target.clientWidth);
  const command = (page.matches(".presenting") && CLICKER[event.key]) || (!needsTheKey && KEYS[event.key]);
  if (!command) return;
  event.preventDefault();
  whenReady(COMMANDS[command]);
});

begin();
