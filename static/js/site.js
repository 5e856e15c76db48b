// Present, Share, Print and Copy, on every page.
import { currentAddress } from "./address.js";
import { byId, on } from "./dom.js";
import { request } from "./network.js";

/** @param {boolean} presenting */
function showPresenting(presenting) {
  document.documentElement.classList.toggle("presenting", presenting);
  byId("present").ariaPressed = String(presenting);
}

on("click", "#present", (button) => {
  const starting = button.ariaPressed !== "true";
  showPresenting(starting);
  // Space should now play, not press this button again.
  button.blur();
  // A phone may have no full screen; the large type still helps.
  if (starting) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
});
document.addEventListener("fullscreenchange", () => showPresenting(!!document.fullscreenElement));

on("click", "#share", async (link, event) => {
  event.preventDefault();
  const response = await request(/** @type {HTMLAnchorElement} */ (link).pathname, {
    method: "POST",
    body: new URLSearchParams({ to: currentAddress() }),
    headers: { "HX-Request-Type": "partial" },
  });
  byId("share-links").innerHTML = await response.text();
  byId("share-dialog", HTMLDialogElement).showModal();
});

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
  setTimeout(() => (button.textContent = label), 1500);
});
