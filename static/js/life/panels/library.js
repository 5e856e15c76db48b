// The Patterns drawer: the classics and My patterns. The one chosen floats on the board.
import { byId, on } from "../../dom.js";
import { forgetPattern, keepPattern, myPatterns } from "../model/my-patterns.js";
import { fromRle, toRle } from "../model/piece.js";
import { deselect, float } from "../model/selection.js";
import { say, state, when } from "../model/state.js";
import { closeSheet } from "./sheet.js";

const library = byId("library");
const dialog = byId("keep-dialog", HTMLDialogElement);
const nameField = byId("keep-name", HTMLInputElement);

/** @param {HTMLElement} button */
function drawThumbnail(button) {
  const { cells, width, height } = fromRle(button.dataset.rle ?? "");
  const side = Math.max(width, height, 6) + 1;
  button.querySelector("svg")?.setAttribute("viewBox", `${(width - side) / 2} ${(height - side) / 2} ${side} ${side}`);
  button.querySelector("path")?.setAttribute("d", cells.map(([x, y]) => `M${x} ${y}h.86v.86h-.86z`).join(""));
}

function showMine() {
  const { content } = byId("my-pattern", HTMLTemplateElement);
  const buttons = myPatterns().map(({ name, rle }) => {
    const button = /** @type {HTMLElement} */ (content.children[0].cloneNode(true));
    Object.assign(button.dataset, { name, rle });
    button.append(name);
    drawThumbnail(button);
    return button;
  });
  byId("mine").replaceChildren(...buttons);
}

library.querySelectorAll("button").forEach(drawThumbnail);
showMine();
when(["patterns"], showMine);

/** @type {HTMLElement | undefined} */
let chosen;

on("click", "[data-rle]", (button) => {
  const { name = "", rle = "" } = button.dataset;
  if (button === chosen) deselect();
  else float(fromRle(rle), { name, note: button.title, isMine: !!button.closest("#mine") });
  chosen = state.selection && button;
  if (chosen) chosen.ariaPressed = "true";
  closeSheet();
  byId("board").focus();
});

/** @type {object | undefined} */
let shownSource;

when(["brush"], () => {
  if (shownSource === state.selection?.source) return;
  shownSource = state.selection?.source;
  if (chosen) chosen.ariaPressed = "false";
  chosen = undefined;
});

byId("keep").addEventListener("click", () => {
  nameField.value = "";
  dialog.showModal();
});
byId("keep-cancel").addEventListener("click", () => dialog.close());
dialog.addEventListener("submit", () => {
  const rle = toRle(state.selection?.piece.cells ?? []);
  try {
    say(`Kept as “${keepPattern(nameField.value.trim() || nameField.placeholder, rle)}”, under Patterns.`);
  } catch {
    say("This browser would not keep the pattern. Copy it, or save the board as a file.");
  }
});

// It floats on, so a slip of the finger can be put right with Keep.
byId("forget").addEventListener("click", () => {
  const { piece, source } = state.selection ?? {};
  if (!piece || !source) return;
  forgetPattern(source.name);
  float(piece, { name: source.name });
  say(`“${source.name}” is no longer in My patterns. Keep puts it back.`);
  byId("keep").focus();
});
