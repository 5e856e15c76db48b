// The controls under the board, the clock that plays, and the figures above it.
import { byId } from "../dom.js";
import { buildsOn, cellOf, drawnAt } from "./board.js";
import { freshPaint } from "./brush.js";
import { boardFrom, currentRule, inTurn, startAfresh } from "./commands.js";
import { frameAt } from "./film.js";
import { isLit } from "./frame.js";
import { ask } from "./server.js";
import { change, future, goTo, now, past, redo, say, setPlaying, undo, when } from "./state.js";

const PATIENCE_MS = 500;
// After a stall, Play carries on from where it is instead of racing to catch up.
const LONGEST_TICK_MS = 100;

const speed = byId("speed", HTMLInputElement);

let clock = 0;

/**
 * @param {number} since the time of the tick before
 * @param {number} owed generations due but not yet shown
 */
function tick(since, owed) {
  clock = requestAnimationFrame((time) => {
    owed += (Math.min(Math.max(time - since, 0), LONGEST_TICK_MS) * speed.valueAsNumber) / 1000;
    let { gen } = now.board;
    const isHeld = now.stroke || now.awaited || !frameAt(gen);
    for (; owed >= 1 && !isHeld && frameAt(gen + 1); owed--) gen++;
    tick(time, Math.min(owed, 1));
    if (gen !== now.board.gen) goTo(gen);
    if (gen === now.shown?.about.last) setPlaying(false);
  });
}

/**
 * @param {number} gen
 * @param {boolean} [newScene]
 */
function rewindTo(gen, newScene) {
  setPlaying(false);
  const start = now.shown?.about.start.toLocaleString("en") ?? "0";
  if (now.board.gen) goTo(gen, newScene);
  else if (start !== "0") say(`This pattern, under this rule, starts at generation ${start}.`);
}

function cancel() {
  const { shown, board } = now;
  if (shown && !buildsOn(board, shown.board)) change(shown.board);
  else goTo(shown?.board.gen ?? 0);
  say("Cancelled.");
  byId("play").focus();
}

const actions = {
  /** Back to the board as last drawn; from there, back to the very start. */
  reset: () => rewindTo(drawnAt(now.board) < now.board.gen ? drawnAt(now.board) : 0, true),
  undo,
  redo,
  cancel,
  back: () => rewindTo(now.board.gen - 1),
  step() {
    setPlaying(false);
    goTo(now.board.gen + 1);
  },
  play: () => setPlaying(!now.playing),
  clear() {
    setPlaying(false);
    startAfresh({ rle: "", rule: currentRule(), edit: [], gen: 0 });
  },
  random() {
    const seed = Math.floor(Math.random() * 2 ** 32);
    inTurn(null, async () => startAfresh(await boardFrom(await ask("soup", { rule: currentRule(), seed }))));
  },
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);

/**
 * The digits alone, in groups that the style sheet puts commas between.
 * @param {string} id
 * @param {number | bigint} number
 */
function showNumber(id, number) {
  if (byId(id).textContent === `${number}`) return;
  const groups = number.toLocaleString("en").split(",");
  byId(id).replaceChildren(
    ...groups.map((textContent) => Object.assign(document.createElement("span"), { textContent })),
  );
}

function showFigures() {
  if (!now.shown) return;
  const { board, frame, about } = now.shown;
  let population = BigInt(frame.population);
  for (const [key, alive] of frame.block === 1 ? freshPaint() : []) {
    population += BigInt(alive) - BigInt(isLit(frame, cellOf(key)));
  }
  showNumber("generation", about.start + board.gen);
  showNumber("population", population);
  const spoken = `Generation ${about.start + board.gen}, population ${population}`;
  const isQuiet = now.playing || now.stroke || byId("spoken").textContent === spoken;
  if (!isQuiet) byId("spoken").textContent = spoken;
}

let patience = 0;

/** Say that work is going on, once it has taken long enough to notice. */
function showWorking() {
  const needed = now.board.gen + Number(now.playing);
  const isWaiting = now.awaited > 0 || (!frameAt(needed) && !now.refused);
  byId("cancel").hidden = now.board.gen === (now.shown?.board.gen ?? 0);
  if (isWaiting) {
    patience ||= setTimeout(() => (byId("working").hidden = false), PATIENCE_MS);
  } else {
    clearTimeout(patience);
    patience = 0;
    byId("working").hidden = true;
  }
}

function showButtons() {
  // Not `disabled`, which would throw the keyboard's focus off a button just pressed.
  byId("undo").ariaDisabled = String(!past.length);
  byId("redo").ariaDisabled = String(!future.length);
}

function showSpeed() {
  byId("pace").textContent = `${speed.value}/s`;
  speed.ariaValueText = `${speed.value} generations a second`;
}

when(["play"], () => {
  byId("play").textContent = now.playing ? "Pause" : "Play";
  cancelAnimationFrame(clock);
  if (now.playing) tick(performance.now(), 1);
});
when(["board", "frame", "brush", "play"], showFigures);
when(["board", "frame", "film", "play"], showWorking);
when(["board"], showButtons);
speed.addEventListener("input", showSpeed);
showSpeed();
