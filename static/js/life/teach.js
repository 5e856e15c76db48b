// Predict, and the links that carry the board to the worksheet and the lessons.
import { byId, on } from "../dom.js";
import { sameStory } from "./board.js";
import { canvas } from "./camera.js";
import { inTurn } from "./commands.js";
import { eachLit } from "./frame.js";
import { pick } from "./library.js";
import { Refusal, askAbout, latestOnly } from "./server.js";
import { emit, now, say, setPlaying, when } from "./state.js";

/** @import { Board } from "./board.js" */

const predict = byId("predict", HTMLInputElement);
let asked = now.board;

function poseQuestion() {
  asked = now.board;
  now.guess = predict.checked ? { cells: new Set() } : undefined;
  byId("predicting").hidden = !predict.checked;
  emit("brush");
}

function stopPredicting() {
  predict.checked = false;
  poseQuestion();
  say("");
}

const check = latestOnly(async (signal) => {
  const { guess } = now;
  if (!guess) return;
  const cells = [...guess.cells].join(" ");
  const { missed, extra, verdict } = await askAbout("check", now.board, { guess: cells }, signal);
  if (now.guess !== guess || [...guess.cells].join(" ") !== cells) return;
  Object.assign(guess, { missed: missed.map(String), extra: extra.map(String) });
  say(verdict);
  emit("brush");
}, say);

predict.addEventListener("change", () => {
  setPlaying(false);
  pick();
  byId("tools", HTMLFormElement).reset();
  poseQuestion();
  byId("stage").scrollIntoView({ block: "nearest" });
});
byId("trace").addEventListener("click", () => {
  const cells = new Set();
  const frame = now.shown?.frame;
  if (frame?.block === 1) eachLit(frame, (x, y) => cells.add(`${frame.box[0] + x},${frame.box[1] + y}`));
  now.guess = { cells };
  say("");
  emit("brush");
});
byId("check").addEventListener("click", check);
byId("predict-done").addEventListener("click", () => {
  stopPredicting();
  canvas.focus();
});
on("click", "[data-cells]", () => now.guess && stopPredicting());
when(["play"], () => now.playing && now.guess && stopPredicting());
when(["board"], () => {
  if (now.guess && !(sameStory(asked, now.board) && asked.gen === now.board.gen)) poseQuestion();
});

const drawer = byId("learn", HTMLDetailsElement);
/** @type {{board: Board, reasons: Record<string, string | undefined>} | undefined} */
let linked;

/**
 * Point each link at the board as it stands. Only the server can cut it down to an address.
 * @param {AbortSignal} [signal]
 */
async function relink(signal) {
  const { board } = now;
  const reply = await askAbout("carry", board, {}, signal);
  linked = { board, reasons: {} };
  for (const link of byId("carry").querySelectorAll("a")) {
    const { query = {}, reason } = reply[link.id];
    if (document.documentElement.matches(".embedded")) query.embed = 1;
    link.search = `${new URLSearchParams(query)}`;
    linked.reasons[link.id] = reason;
  }
  return linked;
}

const keepLinked = latestOnly(
  async (signal) => {
    if (drawer.open && !now.playing && now.shown?.board === now.board) await relink(signal);
  },
  () => {},
);
when(["frame", "play"], keepLinked);
drawer.addEventListener("toggle", keepLinked);

on("click", "#carry a", (element, event) => {
  const link = /** @type {HTMLAnchorElement} */ (element);
  if (linked?.board === now.board && !linked.reasons[link.id]) return;
  event.preventDefault();
  setPlaying(false);
  inTurn("carry", async () => {
    const reason = (await relink()).reasons[link.id];
    if (reason) throw new Refusal(reason);
    location.assign(link.href);
  });
});
