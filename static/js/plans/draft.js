// The teacher's plan, kept in this browser, and "Add to plan" under Share.
import { byId, on } from "../dom.js";
import { notify } from "../network.js";

export const STORAGE_KEY = "algoboard-plan";
const MARKDOWN_MARKS = /[\\`*_[\]<&#]/g;

/** @returns {{text: string, earlier: string[]}} */
export function loadDraft() {
  try {
    return { text: "", earlier: [], ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}") };
  } catch {
    return { text: "", earlier: [] };
  }
}

/** @param {{text?: string, earlier?: string[]}} changes */
export function saveDraft(changes) {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ ...loadDraft(), ...changes, format: 1 }));
    return true;
  } catch {
    notify("This browser will not keep your plan. Write it in the editor, and save it as a .md file.");
    return false;
  }
}

on("submit", "#add-to-plan", (form, event) => {
  event.preventDefault();
  const caption = byId("plan-caption", HTMLInputElement).value.trim() || document.title.split(" · ")[0];
  const slide = `# ${caption.replace(MARKDOWN_MARKS, "\\$&")}\n\n[Figure](<${form.dataset.address}>)`;
  if (saveDraft({ text: `${loadDraft().text.trim()}\n\n${slide}\n`.trimStart() })) byId("plan-added").hidden = false;
  else byId("share-dialog", HTMLDialogElement).close();
});
