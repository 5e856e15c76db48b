// Population against generation: what has been on screen, and the server's samples of the rest.
import { byId } from "../dom.js";
import { sameStory } from "./board.js";
import { askAbout, latestOnly } from "./server.js";
import { now, when } from "./state.js";

const MOST_POINTS = 800;
const [WIDTH, HEIGHT] = [300, 100];

const panel = byId("explore", HTMLDetailsElement);
/** @type {Map<number, number>} population by `gen` */
const points = new Map();
let story = now.board;
/** No gap up to this `gen` is waiting for samples. */
let coveredTo = -1;

const inOrder = () => [...points].sort(([a], [b]) => a - b);

function draw() {
  if (!panel.open || !now.shown) return;
  const { board, about } = now.shown;
  const visible = inOrder().filter(([gen]) => gen <= board.gen);
  const peak = Math.max(1, ...visible.map(([, population]) => population));
  const line = visible.map(([gen, population], i) => {
    // Lift the pen over generations that nobody has counted.
    const isJoined = i > 0 && gen <= coveredTo;
    return `${isJoined ? "L" : "M"}${(WIDTH * gen) / (board.gen || 1)},${HEIGHT * (1 - population / peak)}h0`;
  });
  byId("graph-line").setAttribute("d", line.join(""));
  const [first, last, highest] = [about.start, about.start + board.gen, peak].map((n) => n.toLocaleString("en"));
  byId("graph-first").textContent = first;
  byId("graph-last").textContent = last;
  byId("graph-peak").textContent = highest;
}

const fillGaps = latestOnly(
  async (signal) => {
    const { board } = now;
    if (!panel.open || board.gen <= coveredTo || now.playing || board !== now.shown?.board) return;
    const { samples } = await askAbout("census", board, {}, signal);
    for (const [gen, population] of samples) points.set(gen, population);
    coveredTo = Math.max(coveredTo, samples.at(-1)?.[0] ?? -1);
    draw();
  },
  () => {},
);

when(["frame"], () => {
  if (!now.shown) return;
  const { board, frame } = now.shown;
  if (!sameStory(board, story)) {
    points.clear();
    coveredTo = -1;
  }
  // Play may skip a few generations between two frames, and that is no gap.
  if (board.gen === 0 || (story.gen <= coveredTo && board.gen - story.gen < 10)) {
    coveredTo = Math.max(coveredTo, board.gen);
  }
  story = board;
  points.set(board.gen, Number(frame.population));
  if (points.size > MOST_POINTS) thinOut(board.gen);
  draw();
});

/**
 * Keep about half of the points, evenly spread, so that hours of play take no more memory.
 * @param {number} latest
 */
function thinOut(latest) {
  let kept = -Infinity;
  for (const [gen] of inOrder()) {
    if (gen > latest || gen - kept < (2 * latest) / MOST_POINTS) points.delete(gen);
    else kept = gen;
  }
  coveredTo = Math.min(coveredTo, latest);
}

when(["frame", "play"], fillGaps);
panel.addEventListener("toggle", () => {
  draw();
  fillGaps();
});
