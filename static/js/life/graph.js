// Population against generation: what has been on screen, and the server's samples of the rest.
import { byId } from "../dom.js";
import { sameStory } from "./board.js";
import { askAbout } from "./server.js";
import { now, when } from "./state.js";

const MOST_POINTS = 800;
// Fast play may pass a few generations between two frames, and that is no gap.
const LONGEST_SKIP = 10;
const [WIDTH, HEIGHT] = [300, 100];

const drawer = byId("explore", HTMLDetailsElement);
/** @type {Map<number, number>} population by `gen` */
const points = new Map();
let story = now.board;
/** The generations between 0 and this one have been counted closely enough to join them up. */
let joinedTo = 0;
let hasGap = true;

const inOrder = () => [...points].sort(([a], [b]) => a - b);

function draw() {
  if (!drawer.open || !now.shown) return;
  const { board, about } = now.shown;
  const visible = inOrder().filter(([gen]) => gen <= board.gen);
  const peak = Math.max(0, ...visible.map(([, population]) => population));
  const line = visible.map(([gen, population], i) => {
    const place = [(WIDTH * gen) / (board.gen || 1), HEIGHT * (1 - population / (peak || 1))];
    return `${i && gen <= joinedTo ? "L" : "M"}${place}h0`;
  });
  byId("graph-line").setAttribute("d", line.join(""));
  const labels = { first: about.start, last: about.start + board.gen, peak };
  for (const [id, n] of Object.entries(labels)) byId(`graph-${id}`).textContent = n.toLocaleString("en");
}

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
  joinedTo = Math.min(joinedTo, latest);
}

let isCounting = false;

async function fillGap() {
  const { board } = now;
  if (!drawer.open || !hasGap || isCounting || board !== now.shown?.board) return;
  hasGap = false;
  isCounting = true;
  // A refusal will have been reported for the frames already.
  const { samples } = await askAbout("census", board).catch(() => ({ samples: [] }));
  isCounting = false;
  if (sameStory(board, story)) {
    for (const [gen, population] of samples) points.set(gen, population);
    const counted = samples.at(-1)?.[0] ?? 0;
    joinedTo = Math.max(joinedTo, counted === board.gen && !hasGap ? story.gen : counted);
  }
  draw();
  fillGap();
}

when(["frame"], () => {
  if (!now.shown) return;
  const { board, frame } = now.shown;
  const isSame = sameStory(board, story);
  if (!isSame) points.clear();
  if (!isSame || !board.gen) [joinedTo, hasGap] = [0, board.gen > 0];
  else if (Math.abs(board.gen - story.gen) > LONGEST_SKIP) hasGap = true;
  else if (story.gen <= joinedTo) joinedTo = Math.max(joinedTo, board.gen);
  story = board;
  if (points.size > MOST_POINTS) thinOut(board.gen);
  points.set(board.gen, Number(frame.population));
  draw();
  fillGap();
});
drawer.addEventListener("toggle", () => {
  draw();
  fillGap();
});
