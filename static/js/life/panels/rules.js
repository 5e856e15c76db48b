// The Rule and Edges drawers. The server reads every rule; this only shows what it said.
import { byId } from "../../dom.js";
import { state, when } from "../model/state.js";
import { complain, send } from "./requests.js";

/** @import { About } from "../model/state.js" */

const CENTRE = 16;

const field = byId("rule", HTMLInputElement);
const presets = byId("preset", HTMLSelectElement);
const explorer = byId("explorer", HTMLFormElement);

/** The 3x3 block drawn in the explorer, as its index in the rule's table. */
const block = () => new FormData(explorer).getAll("cell").reduce((sum, bit) => sum + Number(bit), 0);

function showOutcome() {
  const isAlive = state.shown?.about.table[block()] === "1";
  // The page has a sentence for each outcome, and the style sheet shows the one named here.
  byId("outcome").dataset.outcome = `${block() & CENTRE ? 1 : 0}${isAlive ? 1 : 0}`;
}

/** @param {About} about */
function showChoices({ rule, counts, edges, wraps }) {
  for (const box of byId("counts").querySelectorAll("input")) {
    const arrangements = counts[box.value];
    box.checked = arrangements === "all";
    box.indeterminate = arrangements === "some";
    box.disabled = !arrangements;
  }
  presets.value = rule;
  if (presets.selectedIndex < 0) presets.value = "";
  const kind = edges ? (wraps ? "wrap-around" : "bounded") : "infinite";
  byId(`${kind}-edges`, HTMLInputElement).checked = true;
  byId("edges-now").textContent = kind;
}

/** @type {About | undefined} */
let described;

when(["frame", "play"], () => {
  const { shown } = state;
  // While more changes are on their way, the controls are ahead of the board.
  if (!shown || state.pending || shown.board !== state.board) return;
  const { about } = shown;
  const isNewRule = about.rule !== described?.rule;
  const isNewEdges = about.suffix !== described?.suffix;
  // After a refusal, what was typed stays, but the toggles go back to the truth.
  if (isNewRule || isNewEdges || !state.playing) showChoices(about);
  if (described && (isNewRule || isNewEdges)) complain(byId("rule-error"));
  if ((isNewRule || isNewEdges) && !field.ariaInvalid) field.value = about.rule;
  if (isNewRule) {
    showOutcome();
    const name = presets.value ? presets.selectedOptions[0].text : about.rule;
    byId("rule-now").textContent = name.startsWith("MAP") ? "your own" : name;
  }
  if (isNewEdges) {
    byId("size-name").textContent = about.edges ? "Board" : "Canvas";
    ["width", "height"].forEach((id, i) => about.edges && (byId(id, HTMLInputElement).valueAsNumber = about.edges[2 + i]));
  }
  described = about;
});

byId("counts").addEventListener("change", ({ target }) => {
  const { value, checked } = /** @type {HTMLInputElement} */ (target);
  send("counts", { count: value, lives: checked });
});
explorer.addEventListener("change", showOutcome);
byId("flip-entry").addEventListener("click", () => send("flip-entry", { flip: block() }));
