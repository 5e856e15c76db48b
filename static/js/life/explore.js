// Jumping, identifying the pattern, and the fate of the cell pointed at.
import { byId } from "../dom.js";
import { sameStory } from "./board.js";
import { brush, isOnBoard, isPainted } from "./brush.js";
import { camera } from "./camera.js";
import { complain } from "./commands.js";
import { askAbout, latestOnly } from "./server.js";
import { goTo, now, setPlaying, when } from "./state.js";

// A pointer on its way somewhere else is not asking about the cells that it crosses.
const LINGER_MS = 90;

byId("jump-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const typed = byId("gen", HTMLInputElement).value.replace(/[\s,_]/g, "").replace(/^10\^/, "1e");
  const { start = 0, last = Infinity } = now.shown?.about ?? {};
  const gen = (/^\d+((\.\d+)?e\d+)?$/i.test(typed) ? Number(typed) : NaN) - start;
  if (!(Number.isInteger(gen) && gen >= 0 && gen <= last)) {
    const [from, to] = [start, start + last].map((n) => n.toLocaleString("en"));
    return complain("gen", `Give a whole number from ${from} to ${to}.`);
  }
  complain("gen", "");
  setPlaying(false);
  goTo(gen, true);
  byId("stage").scrollIntoView({ block: "nearest" });
});
when(["change"], () => complain("gen", ""));

/** @param {string} text */
const showIdentity = (text) => void (byId("identity").textContent = text);

let identified = now.board;
const identify = latestOnly(async (signal) => {
  identified = now.board;
  showIdentity("Looking…");
  const { identity } = await askAbout("identify", identified, {}, signal);
  showIdentity(sameStory(identified, now.board) ? identity : "");
}, showIdentity);

byId("identify").addEventListener("click", identify);
when(["board"], () => sameStory(identified, now.board) || showIdentity(""));

/** @param {string} text */
const showFate = (text) => void (byId("fate").textContent = text);

const tellFate = latestOnly(async (signal) => {
  const { cell, stamp, byKeyboard } = brush;
  const isBusy = now.playing || now.stroke || now.shown?.board !== now.board;
  byId("fate").ariaLive = byKeyboard ? "polite" : "off";
  if (!cell || isBusy || camera.scale < 1 || !isOnBoard(cell)) return showFate("");
  const place = `(${cell.join(", ")})`.replaceAll("-", "−");
  if (stamp) return showFate(place);
  // Until the guess is checked, a cell's fate is the answer.
  if (now.guess && !now.guess.missed) return showFate(`${place} ${isPainted(cell) ? "painted" : "blank"}`);
  showFate("");
  await new Promise((resolve) => setTimeout(resolve, LINGER_MS));
  signal.throwIfAborted();
  showFate(`${place} ${(await askAbout("fate", now.board, { cell }, signal)).fate}`);
}, showFate);

when(["brush", "frame", "play"], tellFate);
