// Joins the panels' htmx attributes to the model. htmx decides when a request is made and where
// its answer goes; this adds the board to it, since the board is in no form.
import { byId } from "../../dom.js";
import { onHtmx } from "../../htmx.js";
import { Refusal } from "../../network.js";
import { runCommand } from "../model/commands.js";
import { post, postBoard } from "../model/server.js";
import { setPlaying, state, when } from "../model/state.js";
import { openDrawer } from "./sheet.js";

/**
 * Make the request of an element that has `hx-trigger="send"`.
 * @param {string} id
 * @param {object} [fields] to send besides its form's
 */
export const send = (id, fields) => byId(id).dispatchEvent(new CustomEvent("send", { detail: fields }));

/**
 * Drop an element's request, and the answer that it last showed.
 * @param {string} id
 */
export function discard(id, targetId = id) {
  byId(id).dispatchEvent(new CustomEvent("htmx:abort"));
  byId(targetId).textContent = "";
}

/**
 * @param {string} id of the element that asks, or of one around it
 * @param {(reply: any) => void} listener given each answer that is not a refusal
 */
export const onReply = (id, listener) =>
  byId(id).addEventListener("reply", (event) => listener(/** @type {CustomEvent} */ (event).detail));

/**
 * Show or clear the message beside a field, and bring it into view.
 * @param {Element} note
 */
export function complain(note, message = "") {
  note.textContent = message;
  const field = document.querySelector(`:is(input, textarea)[aria-describedby="${note.id}"]`);
  if (field) field.ariaInvalid = message ? "true" : null;
  if (!message) return;
  setPlaying(false);
  if (note.closest("details")) openDrawer(note.id);
  // Present hides the panel.
  if (note.closest(".presenting .panel")) byId("board-error").textContent = message;
}

onHtmx("before:request", (ctx) => {
  const { sourceElement, sourceEvent } = ctx;
  const { body, signal } = ctx.request;
  if (!sourceElement.closest("#life")) return;
  ctx.fetch = async (url) => {
    const fields = { ...Object.fromEntries(body), .../** @type {CustomEvent} */ (sourceEvent).detail };
    const ask = () => (fields.upload ? post(url, fields.upload, signal) : postBoard(url, state.board, fields, signal));
    let html = "";
    try {
      const reply = await (sourceElement.matches("[data-command]") ? runCommand(ask) : ask());
      sourceElement.dispatchEvent(new CustomEvent("reply", { detail: reply, bubbles: true }));
      html = reply.html ?? "";
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      html = new Option(error.message).innerHTML;
    }
    return new Response(html);
  };
});

onHtmx("after:swap", ({ target }) => target.matches("#life .error") && complain(target, target.textContent ?? ""));

// These messages are about the board as it was.
when(["board"], () => {
  for (const note of state.shown ? document.querySelectorAll(".transient:not(:empty)") : []) complain(note);
});
