// Keeps the address and the board in step, both ways.
import { currentAddress, onTraversal, pushAddress, replaceAddress } from "../../address.js";
import { buildsOn } from "./board.js";
import { camera, follow, lookAt } from "./camera.js";
import { change } from "./history.js";
import { say, setPlaying, state, update, when } from "./state.js";
import { retrieve, store } from "./storage.js";

/** @import { Board, Drawing } from "./board.js" */

// With a rule and a view added, this is within the 4 KB request line that servers allow by default.
const LONGEST_DRAWING = 3500;
// Until it is stored, a longer drawing is safer in the address than nowhere.
const LONGEST_UNSTORED = 8000;
const MISSING =
  "This browser does not have the drawing that this link names. It was kept in another browser, " +
  "or this one has cleared its storage or could not store it. If it was saved as a file, open that.";

const isEmbedded = new URLSearchParams(location.search).get("embed") === "1";
/** @type {(Drawing & {id: string})[]} */
const stored = [];

/**
 * Escape a value, leaving the punctuation of RLE and rules readable.
 * @param {string} text
 */
const escaped = (text) =>
  encodeURIComponent(text).replace(/%(24|2C|2F|3A)/g, decodeURIComponent).replaceAll("%20", "+");

/**
 * A drawing as a query: the part of it that is stored by id, and the rest in full.
 * @param {Drawing} drawing
 */
function queryOf(drawing) {
  const base = stored.findLast((entry) => buildsOn(drawing, entry));
  const edits = drawing.edit.slice(base?.edit.length).map((edit) => `edit=${escaped(edit)}`);
  return [base ? `kept=${base.id}` : `rle=${escaped(drawing.rle)}`, ...edits].join("&");
}

/**
 * @param {URLSearchParams} query
 * @returns {Promise<Drawing>}
 */
async function drawingOf(query) {
  const id = query.get("kept");
  if (!id) return { rle: query.get("rle") ?? "", edit: query.getAll("edit") };
  const base = await drawingOf(new URLSearchParams(await retrieve(id)));
  stored.push({ ...base, id });
  return { rle: base.rle, edit: [...base.edit, ...query.getAll("edit")] };
}

/** @type {Drawing | undefined} */
let lastTried;
let storageFails = false;

/**
 * Store a drawing in the browser if an address cannot hold it.
 * @param {Drawing} drawing
 */
export async function storeIfLong(drawing) {
  const isTried = lastTried && buildsOn(drawing, lastTried) && buildsOn(lastTried, drawing);
  const query = isTried ? "" : queryOf(drawing);
  if (query.length <= LONGEST_DRAWING) return;
  lastTried = drawing;
  const id = await store(query).catch(() => "");
  if (id) stored.push({ ...drawing, id });
  storageFails = !id;
  writeAddress(true);
}

/** @param {string} drawing */
function searchFor(drawing) {
  const { rule, gen } = state.board;
  const { x, y, scale, width, height, following } = camera;
  const view = [x.toFixed(2), y.toFixed(2), scale.toPrecision(4)].map(Number);
  const parts = [
    drawing,
    rule && `rule=${escaped(rule)}`,
    gen && `gen=${gen}`,
    !following && `screen=${width},${height}&view=${view}`,
    isEmbedded && "embed=1",
  ];
  return `?${parts.filter(Boolean).join("&")}`;
}

/** The state that the address stands for, in our spelling: one typed by hand is left as it is. */
let written = "";
let isReading = true;
let isNewEntry = false;
let isChange = false;

function writeAddress(isUrgent = isChange) {
  if (isReading) return;
  let drawing = queryOf(state.board);
  /** @type {typeof state.link} */
  let link = drawing.startsWith("kept=") ? "kept" : "whole";
  if (drawing.length > LONGEST_UNSTORED) link = storageFails ? "unsaved" : "saving";
  if (link === "unsaved") {
    // The address must not go on naming an earlier board. The browser's Back still finds that one.
    drawing = "kept=unsaved";
    isNewEntry = state.link !== link;
  }
  const search = searchFor(drawing);
  if (search !== written && link !== "saving") {
    (isNewEntry ? pushAddress : replaceAddress)(location.pathname + search);
    // Reading the address flushes it. A step can wait a moment; a brush stroke must not.
    if (isUrgent) currentAddress();
    written = search;
    isNewEntry = isChange = false;
  }
  if (link !== state.link) update({ link }, "status");
  storeIfLong(state.board);
}

/**
 * Look where the address says, zoomed out as far as it takes to show all that the sharer saw.
 * @param {URLSearchParams} query
 */
function readView(query) {
  const [[x, y, scale], [width, height]] = ["view", "screen"].map((name) =>
    (query.get(name) ?? "").split(",").map(Number),
  );
  const shrink = width > 0 && height > 0 ? Math.min(1, camera.width / width, camera.height / height) : 1;
  if (Number.isFinite(x + y) && scale > 0) lookAt(x, y, scale * shrink);
}

/**
 * @param {Board} board what the address says, apart from what is stored
 * @param {(board: Board) => void} adopt
 */
async function readAddress(board, adopt) {
  const query = new URLSearchParams(location.search);
  const drawing = query.has("kept") ? await drawingOf(query).catch(() => null) : board;
  isReading = true;
  follow();
  adopt(drawing ? { ...board, ...drawing } : { rle: "", rule: "", edit: [], gen: 0 });
  readView(query);
  if (!drawing) say(MISSING);
  update({ link: query.has("kept") ? "kept" : "whole" }, "status");
  written = searchFor(queryOf(state.board));
  isReading = isNewEntry = isChange = false;
}

/**
 * Show what the address holds, and from then on keep it up to date.
 * @param {Board} opening the address's board, as the server read it
 */
export async function followAddress(opening) {
  const openingSearch = location.search;
  await readAddress(opening, (board) => update({ board }, "board"));

  // A run of brush strokes or moves is one entry in the browser's history, or they would crowd out the rest.
  let wasStroke = false;
  when(["change"], () => {
    isChange = true;
    const isStroke = !!(state.stroke || state.selection);
    isNewEntry ||= !(isStroke && wasStroke);
    wasStroke = isStroke;
  });
  when(["board", "compact", "view"], () => writeAddress());

  onTraversal(() => {
    const query = new URLSearchParams(location.search);
    const gen = Number(query.get("gen"));
    const isOpening = location.search === openingSearch;
    // Only the server can make sense of an address that was not written here.
    if (!isOpening && (!(query.has("rle") || query.has("kept")) || Number.isNaN(gen))) return location.reload();
    const board = { rle: query.get("rle") ?? "", rule: query.get("rule") ?? "", edit: query.getAll("edit"), gen };
    setPlaying(false);
    readAddress(isOpening ? opening : board, (found) => change(found, true));
  });
}
