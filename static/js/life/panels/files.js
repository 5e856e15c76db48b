// The Files drawer: opening, pasting and saving patterns.
import { byId } from "../../dom.js";
import { fromRle } from "../model/piece.js";
import { float } from "../model/selection.js";
import { say, setPlaying, state } from "../model/state.js";
import { complain, onReply, send } from "./requests.js";
import { closeSheet } from "./sheet.js";

const picker = byId("file", HTMLInputElement);
const text = byId("rle", HTMLTextAreaElement);

/**
 * @param {string} id of the element that makes the request
 * @param {BlobPart} contents
 * @param {string} name
 */
function open(id, contents, name) {
  const upload = new FormData();
  upload.set("file", new Blob([contents]), name);
  setPlaying(false);
  send(id, { upload });
}

/** @param {File} file */
async function openFile(file) {
  try {
    // Read it now: a folder, or a file that has since moved, would look like a network fault.
    // One byte past the limit is enough for the server to refuse it.
    open("choose", await file.slice(0, Number(picker.dataset.limit) + 1).arrayBuffer(), file.name);
  } catch {
    complain(byId("file-error"), `${file.name} cannot be read as a file.`);
  }
}

/** @param {string} pattern */
export const openText = (pattern) => open("open-text", pattern, "the pasted pattern");

/** @param {string} pattern to float over the board */
export function pasteText(pattern) {
  text.value = pattern;
  open("add-text", pattern, "the pasted pattern");
}

onReply("add-text", ({ rle, rule }) => {
  if (!rle) return openText(text.value);
  if (rle === "!") return say("That pattern has no live cells.");
  const isForeign = rule !== state.shown?.about.rule && /rule *=|^#r/im.test(text.value);
  const note = isForeign ? "It is for another rule, which Open alone will use." : "";
  float(fromRle(rle), { name: "Pasted pattern", note, text: text.value });
  closeSheet();
  byId("board").focus();
});
for (const id of ["choose", "open-text"]) onReply(id, closeSheet);

/**
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function receive(event, data) {
  const [file] = data?.files ?? [];
  const pasted = data?.getData("text/plain");
  const isTyping = /** @type {Element} */ (event.target).matches?.("textarea, [type=text], [type=number]");
  if (!file && (isTyping || !pasted)) return;
  event.preventDefault();
  if (file) return openFile(file);
  pasteText(pasted ?? "");
}

picker.addEventListener("change", async () => {
  for (const file of picker.files ?? []) await openFile(file);
  // Otherwise choosing the same file again would not count as a change.
  picker.value = "";
});
byId("choose").addEventListener("click", () => picker.click());
byId("open-text").addEventListener("click", () => openText(text.value));
byId("add-text").addEventListener("click", () => pasteText(text.value));
document.addEventListener("paste", (event) => receive(event, event.clipboardData));
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => receive(event, event.dataTransfer));

onReply("save", (reply) => {
  const href = URL.createObjectURL(new Blob([reply.text], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: reply.filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
});
