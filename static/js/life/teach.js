// Predict, and the links that carry the board to the worksheet and the lessons.
import { byId, on } from "../dom.js";
import { sameStory } from "./board.js";
import { canvas } from "./camera.js";
import { inTurn } from "./commands.js";
import { eachLit } from "./frame.js";
import { pick } from "./library.js";
import { askAbout, latestOnly } from "./server.js";
import { emit, now, say, setPlaying, when } from "./state.js";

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

// Only the server can cut the board down to a short address, so each link asks it first.
on("click", "[data-carry]", (link, event) => {
  event.preventDefault();
  setPlaying(false);
  inTurn("carry", async () => {
    const { query } = await askAbout("carry", now.board, { to: link.dataset.carry });
    location.assign(`${link.getAttribute("href")}?${new URLSearchParams(query)}`);
  });
});
