// Opens the game tree without a page load, which would end full screen.
import { pushAddress } from "./address.js";
import { byId, on } from "./dom.js";
import { fetchFragment, morph } from "./lesson/frames.js";

let loading = new AbortController();

/** @param {string} url */
async function show(url) {
  loading.abort();
  const { signal } = (loading = new AbortController());
  const text = await fetchFragment(url, "main#main", signal).then((reply) => reply.text(), () => "");
  const main = new DOMParser().parseFromString(text, "text/html").querySelector("main");
  if (signal.aborted || !main) return;
  morph(byId("main"), main.innerHTML);
  document.querySelector(".levels > :last-child")?.scrollIntoView({ block: "nearest" });
}

on("click", "a.node", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  pushAddress(/** @type {HTMLAnchorElement} */ (link).href);
  show(location.href);
});

addEventListener("popstate", () => show(location.href));
