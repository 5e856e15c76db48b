// Opening a pattern by picker, drop or paste, and saving one.
import { byId, on } from "../dom.js";
import { boardFrom, complain, inTurn, startAfresh } from "./commands.js";
import { ask, askAbout } from "./server.js";
import { now, say, setPlaying } from "./state.js";

const picker = byId("file", HTMLInputElement);
const text = byId("rle", HTMLTextAreaElement);

/**
 * @param {Blob} file
 * @param {string} name
 * @param {string | null} field where a refusal is shown
 */
export function open(file, name, field) {
  const upload = new FormData();
  upload.set("file", file);
  setPlaying(false);
  inTurn(field, async () => {
    startAfresh(await boardFrom(await ask("read", upload)));
    for (const other of ["file", "rle"]) complain(other, "");
    say(`Opened ${name}.`);
  });
}

/** @param {File} file */
async function openFile(file) {
  try {
    // Read it now: a folder, or a file that has since moved, would look like a network fault.
    open(new Blob([await file.arrayBuffer()]), file.name, "file");
  } catch {
    complain("file", `${file.name} cannot be read as a file.`);
  }
}

const openText = () => open(new Blob([text.value]), "the pasted pattern", "rle");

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
  text.value = pasted ?? "";
  openText();
}

picker.addEventListener("change", async () => {
  for (const file of picker.files ?? []) await openFile(file);
  // Otherwise choosing the same file again would not count as a change.
  picker.value = "";
});
byId("choose").addEventListener("click", () => picker.click());
byId("open-text").addEventListener("click", openText);
document.addEventListener("paste", (event) => receive(event, event.clipboardData));
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => receive(event, event.dataTransfer));

on("click", "[data-save]", ({ dataset }) => {
  const { board } = now;
  inTurn("save", async () => {
    const reply = await askAbout("write", board, { format: dataset.save });
    const href = URL.createObjectURL(new Blob([reply.text], { type: "text/plain" }));
    Object.assign(document.createElement("a"), { href, download: reply.filename }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
});
