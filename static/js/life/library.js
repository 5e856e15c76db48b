// Picking a pattern from the library, to stamp it or to open it alone.
import { byId, on } from "../dom.js";
import { cellOf } from "./board.js";
import { brush } from "./brush.js";
import { canvas } from "./camera.js";
import { open } from "./files.js";
import { emit, say } from "./state.js";

/** @import { Cell } from "./board.js" */

/** @type {HTMLElement | undefined} */
let picked;

/** @param {HTMLElement} [button] */
export function pick(button) {
  if (picked) picked.ariaPressed = "false";
  picked = button;
  brush.stamp = button?.dataset.cells?.split(" ").map(cellOf);
  byId("stamping").hidden = !button;
  if (button) {
    button.ariaPressed = "true";
    byId("stamp-name").textContent = button.innerText;
  }
  say(button?.title ?? "");
  emit("brush");
}

/** @param {(cell: Cell) => Cell} move */
function transform(move) {
  brush.stamp = brush.stamp?.map(move);
  emit("brush");
}

on("click", "[data-cells]", (button) => {
  pick(button === picked ? undefined : button);
  if (!picked) return;
  // On a phone the board is off the top of the screen by now.
  byId("stage").scrollIntoView({ block: "nearest" });
  canvas.focus({ preventScroll: true });
});
byId("turn").addEventListener("click", () => transform(([x, y]) => [-y, x]));
byId("flip").addEventListener("click", () => transform(([x, y]) => [-x, y]));
byId("stamp-done").addEventListener("click", () => {
  pick();
  canvas.focus();
});
byId("open-alone").addEventListener("click", () => {
  open(new Blob([picked?.dataset.rle ?? ""]), picked?.textContent?.trim() ?? "", null);
  pick();
  canvas.focus();
});
