// The plan editor. The text is the plan: the server lists its slides, and reorders them.
import { replaceAddress } from "../address.js";
import { byId, on } from "../dom.js";
import { onHtmx } from "../htmx.js";
import { STORAGE_KEY, loadDraft, saveDraft } from "./draft.js";
import "./pictures.js";

const EARLIER_KEPT = 20;
const field = () => byId("plan-text", HTMLTextAreaElement);

/** @param {string} text */
function show(text) {
  field().value = text;
  field().dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {string} text takes the place of the draft, which can be brought back */
function replaceDraft(text) {
  const draft = loadDraft();
  const earlier = [...new Set([draft.text, ...draft.earlier])].filter((each) => each.trim() && each !== text).slice(0, EARLIER_KEPT);
  const isKept = saveDraft({ text, earlier });
  const options = earlier.map((each) => new Option(each.trim().split("\n")[0].replace(/^#+ */, "").slice(0, 40), each));
  const list = byId("earlier-drafts", HTMLSelectElement);
  list.replaceChildren(new Option("Earlier drafts", ""), ...options);
  list.hidden = !options.length;
  show(text);
  return isKept;
}

function begin() {
  // Once the text is in the draft, a reload must not put the address's older text back.
  if (field() && replaceDraft(field().value || loadDraft().text)) replaceAddress(`${byId("plan", HTMLFormElement).action}/edit`);
}

on("input", "#plan-text", () => saveDraft({ text: field().value }));
on("change", "#earlier-drafts", (list) => replaceDraft(/** @type {HTMLSelectElement} */ (list).value));
on("change", "#plan-file", async (input) => {
  const chooser = /** @type {HTMLInputElement} */ (input);
  if (chooser.files?.length) replaceDraft((await chooser.files[0].text()).replaceAll("\r\n", "\n"));
  chooser.value = "";
});

// The editor's address holds no text, so Share is given the plan's own.
onHtmx("config:request", ({ sourceElement, request }) => {
  if (sourceElement.id !== "share" || !field()) return;
  const { pathname } = new URL(byId("plan", HTMLFormElement).action);
  request.body.set("to", `${pathname}?${new URLSearchParams({ text: field().value })}`);
});

// "Add to plan" in another tab.
addEventListener("storage", ({ key }) => key === STORAGE_KEY && field() && show(loadDraft().text));

onHtmx("after:swap", ({ target, request }) => {
  if (target.id === "page") return void setTimeout(begin);
  const moved = target.querySelector("[data-text]")?.getAttribute("data-text");
  if (moved && String(request.body.get("text")).replaceAll("\r\n", "\n") === field().value) saveDraft({ text: (field().value = moved) });
});

begin();
