// <code-editor> puts CodeMirror in place of the textarea inside it, which its form still sends.
//
// It lives in a shadow root, where a morph leaves it alone, and where CodeMirror adopts its
// stylesheet instead of writing a <style>, which the content security policy would refuse.
//
// What the HTML provides:
//   data-draft             the name of its draft
//   data-default           the code is only a starter, so any draft takes its place
//   [data-running-line], [data-error-line]   elsewhere on the page, the lines to mark
//   [data-replaces-code]   a link whose code replaces even unsent edits; Undo brings those back
// It sets data-edited while its text is not what the server last sent.
import { byId, on } from "../dom.js";
import { onHtmx } from "../htmx.js";
import { loadDraft, saveDraft } from "./drafts.js";
import { TOOLS, createView, markLines } from "./setup.js";

/** @param {string} name */
const lineIn = (name) => Number(document.querySelector(`[data-${name}-line]`)?.getAttribute(`data-${name}-line`) ?? 0);

/** @type {(tag: string, part: string, text?: string) => HTMLElement} */
function element(tag, part, text = "") {
  const made = Object.assign(document.createElement(tag), { textContent: text });
  made.part.add(part);
  return made;
}

class CodeEditor extends HTMLElement {
  /** @type {any} */
  #view = null;
  #restore = element("button", "restore", "Restore your draft");
  #name = "";
  #served = "";
  /** What was last sent from here: its echo must not undo the typing since. */
  #sent = "";
  /** The text in the editor is the draft, and not code that came by a link. */
  #isDraft = false;
  #isLoading = false;

  get #field() {
    return /** @type {HTMLTextAreaElement} */ (this.querySelector("textarea"));
  }

  /** @returns {string} */
  get #text() {
    return this.#view.state.doc.toString();
  }

  connectedCallback() {
    // A morph connects an element before it has filled it.
    queueMicrotask(() => this.refresh());
  }

  #build() {
    const typed = this.#field.value; // while this script was on its way
    const root = this.attachShadow({ mode: "open" });
    const label = this.#field.getAttribute("aria-label") ?? "";
    this.#view = createView(root, { code: typed, label, onChange: () => this.#changed(), onRun: () => this.#field.form?.requestSubmit() });
    const tools = element("div", "tools");
    for (const [name, command] of Object.entries(TOOLS)) {
      const button = tools.appendChild(element("button", "tool", name));
      button.onclick = () => command(this.#view);
      button.onmousedown = (event) => event.preventDefault(); // the phone's keyboard stays up
    }
    this.#restore.onclick = () => this.#replace(this.#otherDraft() ?? this.#text);
    tools.append(this.#restore, Object.assign(element("span", "hint", "Tab indents. To leave, press Esc and then Tab."), { id: "hint" }));
    root.append(tools);
    // Outside the shadow root, the player cannot tell that these keys are typing.
    this.addEventListener("keydown", (event) => event.stopPropagation());
    this.#load();
    if (typed !== this.#served) this.#replace(typed);
  }

  /** @param {string} text */
  #replace(text) {
    if (text !== this.#text) this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text } });
  }

  /** Show the server's code, or the draft that was made from it. */
  #load(isForced = false) {
    this.#name = this.dataset.draft ?? "";
    this.#served = this.#sent = this.#field.defaultValue;
    const draft = loadDraft(this.#name);
    this.#isDraft = !!draft && !isForced && (this.hasAttribute("data-default") || [draft.base, draft.code].includes(this.#served));
    this.#isLoading = true;
    this.#replace(draft && this.#isDraft ? draft.code : this.#served);
    this.#isLoading = false;
    if (this.#isDraft) this.#save();
  }

  #save() {
    const old = loadDraft(this.#name);
    // Another tab may have written since, and then its draft is kept as the earlier one.
    const isOwn = this.#isDraft && (old?.code === this.#saved || old?.code === this.#text);
    saveDraft(this.#name, { code: (this.#saved = this.#text), base: this.#served, earlier: isOwn ? old?.earlier : old?.code });
    this.#isDraft = true;
  }
  #saved = "";

  #otherDraft() {
    const draft = loadDraft(this.#name);
    return [draft?.code, draft?.earlier].find((code) => code && code !== this.#text);
  }

  #changed() {
    if (this.#isLoading) return;
    this.#save();
    this.#field.value = this.#text;
    queueMicrotask(() => this.#show()); // CodeMirror is still in its update
  }

  #show() {
    const isEdited = this.#text !== this.#served;
    this.#field.value = this.#text;
    this.toggleAttribute("data-edited", isEdited);
    this.#restore.hidden = !this.#otherDraft();
    markLines(this.#view, isEdited ? {} : { running: lineIn("running"), faulty: lineIn("error") });
  }

  noteSent() {
    if (this.#view) this.#sent = this.#text;
  }

  /** Catch up with a page that the server has changed. */
  refresh(isForced = false) {
    if (!this.#field) return;
    if (!this.#view) this.#build();
    const served = this.#field.defaultValue;
    const isEcho = served === this.#sent && served !== this.#served;
    if (isEcho && !isForced) {
      // Code that has just become an exercise's own, or a mended listing, goes on under that name.
      this.#isDraft &&= this.#name === this.dataset.draft;
      [this.#name, this.#served] = [this.dataset.draft ?? "", served];
      this.#save();
    } else if (isForced || served !== this.#served || this.#name !== this.dataset.draft) this.#load(isForced);
    this.#show();
  }
}
customElements.define("code-editor", CodeEditor);

const editors = () => /** @type {NodeListOf<CodeEditor>} */ (document.querySelectorAll("code-editor"));

onHtmx("config:request", ({ request }) => request.body.has("code") && editors().forEach((editor) => editor.noteSent()));

// On a phone the figure is below the editor.
on("click", "#transport button", () => editors().length && byId("story")?.scrollIntoView({ block: "nearest" }));

let isReplacing = false;
on("click", "a, button", (control) => (isReplacing = control.matches("[data-replaces-code]")));

onHtmx("after:swap", ({ target, request }) => {
  const isPage = target.id === "page";
  // After navigation.js, which gives every field the server's text.
  queueMicrotask(() => {
    editors().forEach((editor) => editor.refresh(isPage && isReplacing));
    if (!isPage) return;
    isReplacing = false;
    if (!["run", "check"].includes(request.submitter?.id ?? "")) return;
    const said = ["#verdict", "#failure", "#outcome", "[data-testid=output]"].map((part) => document.querySelector(part)?.textContent);
    byId("announcer").textContent = said.find((text) => text) ?? byId("announcer").textContent;
    // On a phone these are below the editor, where an error is shown.
    const below = byId("verdict") ?? (byId("failure").textContent ? byId("failure") : byId("story"));
    below?.scrollIntoView({ block: below.id === "verdict" ? "start" : "nearest" });
  });
});
