// What the page says about the board: its figures, its story, the hint, the message, waiting, and whether it has a link.
import { byId } from "../../dom.js";
import { cellOf, drawnAt } from "../model/board.js";
import { pendingPaint } from "../model/brush.js";
import { camera, isFarOut } from "../model/camera.js";
import { frameAt } from "../model/frame-buffer.js";
import { isLit } from "../model/frame.js";
import { state, when } from "../model/state.js";

const PATIENCE_MS = 500;

/** @param {number} side */
const brief = (side) =>
  side.toLocaleString("en", side < 1e5 ? undefined : { notation: "compact", maximumSignificantDigits: 4 });

/**
 * Leave unchanged text alone, or a screen reader would read it again.
 * @param {string} id
 * @param {string} text
 */
export function showText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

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

when(["board", "frame", "brush", "play"], () => {
  if (!state.shown) return;
  const { board, frame, about } = state.shown;
  let population = BigInt(frame.population);
  for (const [key, alive] of frame.block === 1 ? pendingPaint() : []) {
    population += BigInt(alive) - BigInt(isLit(frame, cellOf(key)));
  }
  const generation = about.start + board.gen;
  showNumber("generation", generation);
  showNumber("population", population);
  if (!state.playing && !state.stroke) showText("spoken", `Generation ${generation}, population ${population}`);
});

when(["frame", "view"], () => state.shown && showText("size", camera.extent.slice(2).map(brief).join(" × ")));

/** The note over the board: what is selected, or else how the run has ended. */
function story() {
  const { selection, shown, guess, stroke } = state;
  if (selection?.source) return [selection.source.name, selection.source.note].filter(Boolean).join(". ");
  const count = selection?.piece.cells.length;
  if (count) return count === 1 ? "1 cell selected" : `${count.toLocaleString("en")} cells selected`;
  // Before it has run, or in Predict, this would give the answer away.
  if (!shown || guess || stroke || shown.board.gen <= drawnAt(state.board)) return "";
  return shown.frame.settled ?? "";
}

// The style sheet shows the buttons and the hint that go with the mode.
when(["brush", "guess", "frame", "play", "view"], () => {
  const { selection, guess, tool, shown } = state;
  const source = selection?.source;
  const usable = isFarOut() && tool !== "select" ? "pan" : tool;
  const mode = guess ? "predict" : source ? "floating" : selection ? "selected" : usable;
  if (byId("life").dataset.mode !== mode) byId("life").dataset.mode = mode;
  byId("life").classList.toggle("playing", state.playing);
  byId("forget").hidden = !source?.isMine;
  byId("keep").hidden = !!(source?.isMine || (source?.note && !source.text));
  showText("story", story());
  if (shown) showText("rule-words", shown.about.words);
});

let timer = 0;

// Say that work is going on, once it has taken long enough to notice.
when(["board", "frame", "buffer", "play"], () => {
  const { board, shown, playing, pending, refused } = state;
  byId("cancel").hidden = board.gen === (shown?.board.gen ?? 0);
  if (pending || (!frameAt(board.gen + Number(playing)) && !refused)) {
    timer ||= setTimeout(() => (byId("working").hidden = false), PATIENCE_MS);
  } else {
    clearTimeout(timer);
    timer = 0;
    byId("working").hidden = true;
  }
});

when(["status"], () => {
  showText("message", state.message);
  showText("progress", state.busy ? `${state.busy} Waiting…` : "Working…");
  // The style sheet shows the notes that go with this, on the page and in Share.
  document.body.dataset.link = state.link;
});
