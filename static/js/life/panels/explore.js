// The Explore drawer, and the fate of the cell pointed at.
import { byId } from "../../dom.js";
import { isOnBoard, isPainted } from "../model/brush.js";
import { isFarOut } from "../model/camera.js";
import { seek } from "../model/history.js";
import { setPlaying, state, when } from "../model/state.js";
import { complain, discard, send } from "./requests.js";
import { closeSheet } from "./sheet.js";

byId("jump-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const typed = byId("gen", HTMLInputElement).value.replace(/[\s,_]/g, "").replace(/^10\^/, "1e");
  const { start = 0, last = Infinity } = state.shown?.about ?? {};
  const gen = (/^\d+((\.\d+)?e\d+)?$/i.test(typed) ? Number(typed) : NaN) - start;
  if (!(Number.isInteger(gen) && gen >= 0 && gen <= last)) {
    const [from, to] = [start, start + last].map((n) => n.toLocaleString("en"));
    return complain(byId("gen-error"), `Give a whole number from ${from} to ${to}.`);
  }
  complain(byId("gen-error"));
  seek(gen, true);
  closeSheet();
});

// Identify's answer is about one generation, so it goes when the board moves on.
byId("identify").addEventListener("click", () => setPlaying(false));
when(["board"], () => discard("identify", "identity"));

const drawer = byId("explore", HTMLDetailsElement);
const refreshGraph = () => drawer.open && state.shown && send("graph");
when(["frame"], refreshGraph);
drawer.addEventListener("toggle", refreshGraph);

// A pointer on its way somewhere else is not asking about the cells that it crosses.
const LINGER_MS = 90;
let timer = 0;

when(["brush", "guess", "board", "frame", "play"], () => {
  const { cursor, guess } = state;
  const fate = byId("fate");
  clearTimeout(timer);
  discard("fate");
  fate.ariaLive = state.byKeyboard ? "polite" : "off";
  const isAsking = state.byKeyboard || state.tool === "draw" || state.tool === "erase";
  const isBusy = state.playing || state.stroke || state.selection || state.marquee || state.shown?.board !== state.board;
  if (!cursor || !isAsking || isBusy || isFarOut() || !isOnBoard(cursor)) return;
  const place = `(${cursor.join(", ")})`.replaceAll("-", "−");
  // Until the guess is checked, a cell's fate is the answer.
  if (guess && !guess.mistakes) fate.textContent = `${place} ${isPainted(cursor) ? "painted" : "blank"}`;
  else timer = setTimeout(send, LINGER_MS, "fate", { cell: cursor });
});
