// What this browser has done in each lesson. It is kept in localStorage, and never sent.
//
// What the HTML provides:
//   #lesson [data-progress]     names what has been done in the lesson on the page
//   [data-lesson] [data-done]   on the home page, shown if that lesson has had that done
//   #clear-progress, #restore-progress
import { byId, on } from "./dom.js";
import { onHtmx } from "./htmx.js";

const KEY = "algoboard-progress";
const FORMAT = 1;

/** @typedef {Record<string, string[]>} Progress by a lesson's path */

/** @type {Progress | null} */
let cleared = null;

/** @returns {Progress | null} null where storage is refused, or holds a format that is not ours */
function load() {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "null") ?? { format: FORMAT, lessons: {} };
    return stored.format === FORMAT ? stored.lessons : null;
  } catch {
    return null;
  }
}

/** @param {Progress} lessons */
function save(lessons) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ format: FORMAT, lessons }));
  } catch {
    // The lesson works without it.
  }
}

/** @param {boolean} hasStepped a link that opens at the end is not watching */
function record(hasStepped) {
  const earned = [...document.querySelectorAll("#lesson [data-progress]")].map((each) => each.getAttribute("data-progress") ?? "");
  if (hasStepped && document.querySelector("#lesson.watch #story .answer")) earned.push("watched");
  const lessons = earned.length > 0 && load();
  if (!lessons) return;
  const [path] = (byId("lesson").dataset.address ?? "").split("?");
  save({ ...lessons, [path]: [...new Set([...(lessons[path] ?? []), ...earned])] });
}

function show() {
  if (!byId("clear-progress")) return;
  const lessons = load() ?? {};
  for (const mark of document.querySelectorAll("[data-done]")) {
    const path = mark.closest("[data-lesson]")?.getAttribute("data-lesson") ?? "";
    mark.toggleAttribute("hidden", !lessons[path]?.includes(mark.getAttribute("data-done") ?? ""));
  }
  const isEmpty = !Object.keys(lessons).length;
  byId("clear-progress").hidden = isEmpty;
  byId("restore-progress").hidden = !(isEmpty && cleared);
}

on("click", "#clear-progress", () => {
  cleared = load();
  localStorage.removeItem(KEY);
  show();
  byId("restore-progress").focus();
});
on("click", "#restore-progress", () => {
  save(cleared ?? {});
  show();
  byId("clear-progress").focus();
});

onHtmx("after:swap", ({ target }) => {
  record(target.id === "stage");
  show();
});
// Back from a page that was loaded afresh, such as the sandbox, may restore this one as it was.
addEventListener("pageshow", show);
record(false);
show();
