// The controls under the board.
import { byId } from "../../dom.js";
import { setTool } from "../model/brush.js";
import { fit, zoom } from "../model/camera.js";
import { setSpeed } from "../model/clock.js";
import { canRevert, cancel, clear, reset, revert, seek } from "../model/history.js";
import { deselect, finishPlacing } from "../model/selection.js";
import { say, setPlaying, state, when } from "../model/state.js";

const speed = byId("speed", HTMLInputElement);

const actions = {
  reset,
  clear,
  fit,
  undo: () => revert("undo"),
  redo: () => revert("redo"),
  back: () => seek(state.board.gen - 1),
  step: () => finishPlacing() && seek(state.board.gen + 1),
  play: () => (state.playing || finishPlacing()) && setPlaying(!state.playing),
  "zoom-in": () => zoom(2),
  "zoom-out": () => zoom(1 / 2),
  cancel() {
    cancel();
    byId("play").focus();
  },
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);

function readSpeed() {
  setSpeed(speed.valueAsNumber);
  byId("pace").textContent = `${speed.value}/s`;
  speed.ariaValueText = `${speed.value} generations a second`;
}
speed.addEventListener("input", readSpeed);
readSpeed();

byId("tools").addEventListener("change", ({ target }) => {
  setTool(/** @type {HTMLInputElement} */ (target).value);
  deselect();
  say("");
});

when(["brush"], () => (byId(`${state.tool}-tool`, HTMLInputElement).checked = true));
when(["play"], () => (byId("play").textContent = state.playing ? "Pause" : "Play"));
when(["board", "guess"], () => {
  // Not `disabled`, which would throw the keyboard's focus off a button just pressed.
  byId("undo").ariaDisabled = String(!canRevert("undo"));
  byId("redo").ariaDisabled = String(!canRevert("redo"));
});
