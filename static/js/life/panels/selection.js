// The buttons that act on the selection, and the clipboard.
import { byId } from "../../dom.js";
import { toFile, toRle } from "../model/piece.js";
import { deselect, duplicate, flip, place, remove, selectAll, turn } from "../model/selection.js";
import { say, state } from "../model/state.js";
import { openText, pasteText } from "./files.js";
import { send } from "./requests.js";
import { openDrawer } from "./sheet.js";

/** What the clipboard is known to hold. A page on plain http cannot read it unless the user pastes. */
let copied = "";
addEventListener("blur", () => (copied = ""));
document.addEventListener("copy", () => (copied = ""));

function copy() {
  const { selection, shown } = state;
  if (!selection || !shown) return false;
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const field = byId("clipboard", HTMLTextAreaElement);
  // navigator.clipboard does not exist on plain http either.
  Object.assign(field, { value: toFile(selection.piece, shown.about.rule), hidden: false }).focus();
  field.select();
  const isCopied = document.execCommand("copy");
  // Or WebKit would send the next paste to this field.
  getSelection()?.removeAllRanges();
  field.hidden = true;
  focused.focus();
  if (isCopied) copied = field.value;
  say(isCopied ? "Copied. Paste it here, in another tab, or in Golly." : "This browser would not copy it.");
  return isCopied;
}

function paste() {
  if (copied) return pasteText(copied);
  openDrawer("files");
  byId("rle").focus();
  byId("rle", HTMLTextAreaElement).select();
  say("Paste the pattern into the box, and press Add to the board.");
}

function openAlone() {
  const { piece, source } = state.selection ?? {};
  if (source?.text) openText(source.text);
  else if (piece) send("open-alone", { piece: toRle(piece.cells) });
  deselect();
}

const actions = {
  turn,
  flip,
  duplicate,
  copy,
  paste,
  place,
  cut: () => copy() && remove(),
  delete: remove,
  deselect,
  "put-back": deselect,
  "select-all": selectAll,
  "open-alone": openAlone,
};
for (const [id, action] of Object.entries(actions)) {
  byId(id).addEventListener("click", () => {
    action();
    // The button may have gone with the selection, and the focus must not.
    if (!byId(id).offsetParent) byId("board").focus();
  });
}
