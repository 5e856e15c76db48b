// Present: large type and full screen. It lasts as long as the tab, from page to page.
import { byId, on } from "./dom.js";

const STORAGE_KEY = "presenting";
const root = document.documentElement;
/** A page load ends full screen, and a browser gives it back only on a key or a click. */
let isOwedFullScreen = false;
let isLeaving = false;

/** @param {boolean} presenting */
function setPresenting(presenting) {
  root.classList.toggle("presenting", presenting);
  byId("present").setAttribute("aria-pressed", String(presenting));
  try {
    sessionStorage.setItem(STORAGE_KEY, presenting ? "1" : "");
  } catch {
    // With storage blocked, it lasts until the next page load.
  }
}

function wasPresenting() {
  try {
    return !!sessionStorage.getItem(STORAGE_KEY);
  } catch {
    return false;
  }
}

function enterFullScreen() {
  isOwedFullScreen = false;
  // A phone may have no full screen; the large type still helps.
  root.requestFullscreen?.().catch(() => {});
}

function restore() {
  isLeaving = false;
  setPresenting((isOwedFullScreen = wasPresenting()));
}

// A page inside a course page has no Present.
if (byId("present")) {
  restore();
  addEventListener("pageshow", (event) => event.persisted && restore());
  addEventListener("beforeunload", () => (isLeaving = true));

  on("click", "#present", (button) => {
    const starting = !root.matches(".presenting");
    setPresenting(starting);
    isOwedFullScreen = false;
    // Space should now play, not press this button again.
    button.blur();
    if (starting) enterFullScreen();
    else if (document.fullscreenElement) document.exitFullscreen();
  });
  on("click", "html", () => isOwedFullScreen && enterFullScreen());
  on("keydown", "html", (_, event) => isOwedFullScreen && event.key !== "Escape" && enterFullScreen());
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement && !isLeaving) setPresenting(false);
  });
}
