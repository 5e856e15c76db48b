// Share, Print and Copy, on every page.
import { currentAddress } from "./address.js";
import { byId, on } from "./dom.js";
import { onHtmx } from "./htmx.js";
import "./plans/draft.js";
import "./present.js";

// The page has moved on since the server wrote this link.
onHtmx("config:request", (ctx) => ctx.sourceElement.id === "share" && ctx.request.body.set("to", currentAddress()));

onHtmx("after:swap", ({ target }) => {
  const dialog = byId("share-dialog", HTMLDialogElement);
  if (target.id === "share-links" && !dialog.open) dialog.showModal();
});
onHtmx("before:swap", ({ target }) => target.id === "page" && byId("share-dialog", HTMLDialogElement)?.close());

// A script in the head would cost a real load, which ends full screen. One named here does not.
function loadPagesScript() {
  const source = document.querySelector("[data-script]")?.getAttribute("data-script");
  if (source) import(source);
}
onHtmx("after:swap", ({ target }) => target.id === "page" && loadPagesScript());
loadPagesScript();

on("click", "[data-print]", () => print());

on("click", "[data-copy]", (button) => {
  const source = byId(button.dataset.copy ?? "");
  if (source instanceof HTMLTextAreaElement) source.select();
  else getSelection()?.selectAllChildren(source);
  // navigator.clipboard does not exist on plain http, which is how a classroom reaches us.
  if (!document.execCommand("copy")) return;
  getSelection()?.removeAllRanges();
  button.focus();
  const label = (button.dataset.label ??= button.textContent ?? "");
  button.textContent = "Copied";
  // By then a morph may have made this another button.
  setTimeout(() => button.dataset.label && (button.textContent = label), 1500);
});
