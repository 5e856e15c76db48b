// Play: moves on by a generation whenever one is due and its frame is in the buffer.
import { frameAt } from "./frame-buffer.js";
import { goTo } from "./history.js";
import { say, setPlaying, state, update, when } from "./state.js";

// After a stall, Play carries on from where it is instead of racing to catch up.
const LONGEST_TICK_MS = 100;

let timer = 0;

/**
 * Under B0 an empty board comes back to life, so empty is not always dead.
 * @param {number} gen
 */
const isDead = (gen) => frameAt(gen)?.population === "0" && state.shown?.about.table[0] === "0";

/**
 * @param {number} since the time of the tick before
 * @param {number} due generations due but not yet shown
 */
function tick(since, due) {
  timer = requestAnimationFrame((time) => {
    due += (Math.min(Math.max(time - since, 0), LONGEST_TICK_MS) * state.speed) / 1000;
    let { gen } = state.board;
    const isHeld = state.stroke || state.pending || !frameAt(gen);
    for (; due >= 1 && !isHeld && !isDead(gen) && frameAt(gen + 1); due--) gen++;
    tick(time, Math.min(due, 1));
    if (gen !== state.board.gen) goTo(gen);
    if (gen === state.shown?.about.last) setPlaying(false);
    if (!isHeld && isDead(gen)) {
      setPlaying(false);
      say("Nothing is alive. Draw some cells, choose a pattern, or try Random.");
    }
  });
}

/** @param {number} speed */
export const setSpeed = (speed) => update({ speed });

when(["play"], () => {
  cancelAnimationFrame(timer);
  if (state.playing) tick(performance.now(), 1);
});
