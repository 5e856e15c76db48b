// The Rule and Edges panels. The server reads every rule; this only shows what it said.
import { byId } from "../dom.js";
import { sameStory } from "./board.js";
import { boardFrom, complain, currentRule, inTurn, startAfresh } from "./commands.js";
import { askAbout } from "./server.js";
import { change, now, when } from "./state.js";

/** @import { About } from "./state.js" */

const field = byId("rule", HTMLInputElement);
const presets = byId("preset", HTMLSelectElement);
const counts = byId("counts", HTMLFormElement);
const explorer = byId("explorer", HTMLFormElement);
const edgesForm = byId("edges-form", HTMLFormElement);
const [width, height] = ["width", "height"].map((id) => byId(id, HTMLInputElement));

/**
 * Carry the cells as they stand over to another rule or other edges.
 * @param {string} where the field that a refusal is shown beside
 * @param {{to?: string, suffix?: string, flip?: number}} wish
 */
async function amend(where, wish) {
  await inTurn(where, async () => {
    let asked, board;
    // If the user paints or steps meanwhile, the answer is for cells that are out of date.
    do {
      asked = now.board;
      board = await boardFrom(await askAbout("amend", asked, wish));
    } while (!sameStory(asked, now.board) || asked.gen !== now.board.gen);
    if (board.rule.replace(/^[^:]*/, "") !== now.shown?.about.suffix) startAfresh(board);
    else if (board.rule !== currentRule()) change(board);
    complain("rule", "");
    complain("width", "");
  });
  // After a refusal, what was typed stays, but the toggles go back to the truth.
  if (!byId(`${where}-error`).textContent || !now.shown) return;
  showToggles(now.shown.about);
  showKindOfEdges(now.shown.about);
}

/** The 3x3 block drawn in the explorer, as its index in the rule's table. */
const block = () => new FormData(explorer).getAll("cell").reduce((sum, bit) => sum + Number(bit), 0);

function showVerdict() {
  const wasAlive = new FormData(explorer).getAll("cell").includes("16");
  const isAlive = now.shown?.about.table[block()] === "1";
  byId("verdict-cell").classList.toggle("alive", isAlive);
  byId("verdict").textContent = wasAlive
    ? `The centre ${isAlive ? "survives" : "dies"}.`
    : `The centre ${isAlive ? "is born" : "stays dead"}.`;
}

/** @param {About} about */
function showToggles({ rule }) {
  const [, birth = "", survival = ""] = rule.match(/^B(\d*)\/S(\d*)$/) ?? [];
  for (const box of counts.querySelectorAll("input")) {
    box.checked = (box.name === "B" ? birth : survival).includes(box.value);
  }
  presets.value = rule;
  if (presets.selectedIndex < 0) presets.value = "";
}

/** @param {About} about */
function showKindOfEdges({ edges, wraps }) {
  const kind = edges ? (wraps ? "wrap-around" : "bounded") : "infinite";
  byId(`${kind}-edges`, HTMLInputElement).checked = true;
  byId("edges-now").textContent = kind;
}

/** @type {About | undefined} */
let described;

function describe() {
  // While more changes are on their way, the controls are ahead of the board.
  const about = now.shown?.about;
  if (!about || now.awaited || now.shown?.board !== now.board) return;
  if (about.rule !== described?.rule) {
    if (described || !field.ariaInvalid) field.value = about.rule;
    showToggles(about);
    showVerdict();
    const name = presets.value ? presets.selectedOptions[0].text : about.rule;
    byId("rule-now").textContent = name.startsWith("MAP") ? "your own" : name;
  }
  if (about.suffix !== described?.suffix) {
    showKindOfEdges(about);
    byId("size-name").textContent = about.edges ? "Board" : "Canvas";
    if (about.edges) [width.valueAsNumber, height.valueAsNumber] = about.edges.slice(2);
  }
  described = about;
}

/** @param {Event} event */
function applyEdges(event) {
  event.preventDefault();
  const kind = new FormData(edgesForm).get("kind");
  if (!kind && event.type === "submit") return complain("width", "Choose bounded or wrap-around first.");
  if (kind && ![width, height].every((side) => /^\d{1,9}$/.test(side.value) && Number(side.value))) {
    return complain("width", "The width and the height must be whole numbers, from 1 up.");
  }
  amend("width", { suffix: kind ? `:${kind}${width.value},${height.value}` : "" });
}

byId("rule-form").addEventListener("submit", (event) => {
  event.preventDefault();
  amend("rule", { to: field.value });
});
presets.addEventListener("change", () => amend("rule", { to: presets.value }));
counts.addEventListener("change", () => {
  const [birth, survival] = ["B", "S"].map((name) => new FormData(counts).getAll(name).join(""));
  amend("rule", { to: `B${birth}/S${survival}` });
});
explorer.addEventListener("change", showVerdict);
byId("flip-entry").addEventListener("click", () => amend("rule", { flip: block() }));
byId("kinds").addEventListener("change", applyEdges);
edgesForm.addEventListener("submit", applyEdges);
when(["frame", "play"], describe);
