// The Patterns drawer: choosing a pattern, to stamp it or to open it alone.
import { byId, on } from "../../dom.js";
import { cellOf } from "../model/board.js";
import { setStamp, transformStamp } from "../model/brush.js";
import { say, state, when } from "../model/state.js";
import { send } from "./requests.js";

function putDown() {
  setStamp();
  say("");
  byId("board").focus();
}

on("click", "[data-cells]", ({ dataset: { name = "", cells = "" }, title }) => {
  if (name === state.stamp?.name) return putDown();
  setStamp({ name, cells: cells.split(" ").map(cellOf) });
  say(title);
  // On a phone the board is off the top of the screen by now.
  byId("stage").scrollIntoView({ block: "nearest" });
  byId("board").focus({ preventScroll: true });
});
byId("turn").addEventListener("click", () => transformStamp(([x, y]) => [-y, x]));
byId("flip").addEventListener("click", () => transformStamp(([x, y]) => [-x, y]));
byId("stamp-done").addEventListener("click", putDown);
byId("open-alone").addEventListener("click", () => {
  send("open-alone", { classic: state.stamp?.name });
  putDown();
});

/** @type {string | undefined} */
let shownName;

when(["brush"], () => {
  if (shownName === state.stamp?.name) return;
  shownName = state.stamp?.name;
  byId("stamping").hidden = !shownName;
  byId("stamping").ariaLabel = shownName ?? null;
  for (const button of byId("library").querySelectorAll("button")) {
    button.ariaPressed = String(button.dataset.name === shownName);
  }
});
