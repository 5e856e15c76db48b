// On a small screen the drawers are a sheet over the board. The style sheet decides when.
import { byId, on } from "../../dom.js";

const panel = byId("panel");
const patterns = byId("patterns", HTMLDetailsElement);

/** @param {string} opener the id of the button that the sheet is open for; empty closes it */
function setSheet(opener) {
  byId("life").dataset.sheet = opener;
  for (const id of ["show-patterns", "show-more"]) byId(id).ariaExpanded = String(id === opener);
}

export const closeSheet = () => setSheet("");

/** @param {string} id of the drawer, or of anything in it */
export function openDrawer(id) {
  byId(id).closest("details")?.toggleAttribute("open", true);
  setSheet("show-more");
}

on("click", "[aria-controls=panel]", ({ id, ariaExpanded }) => {
  if (ariaExpanded === "true") return closeSheet();
  setSheet(id);
  patterns.open = id === "show-patterns";
  panel.scrollTop = 0;
  panel.focus();
});
byId("close-sheet").addEventListener("click", () => {
  byId(byId("life").dataset.sheet ?? "").focus();
  closeSheet();
});
// The drawer that closes may have been a long one above.
on("click", "#panel summary", ({ parentElement: drawer }) =>
  requestAnimationFrame(() => (panel.scrollTop = drawer?.offsetTop ?? 0)),
);
byId("stage").addEventListener("click", closeSheet);
