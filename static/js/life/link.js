// Keeps the address and the board in step, both ways.
import { currentAddress, pushAddress, replaceAddress } from "../address.js";
import { byId } from "../dom.js";
import { buildsOn } from "./board.js";
import { camera, lookAt } from "./camera.js";
import { retrieve, store } from "./shelf.js";
import { change, now, say, setBoard, setPlaying, when } from "./state.js";

/** @import { Board, Drawing } from "./board.js" */

// With a rule and a view added, this still fits in a QR code and passes every proxy.
const LONGEST_DRAWING = 2000;
// For the moment before it is shelved, a longer drawing is safer in the address than nowhere.
const LONGEST_ADDRESS = 8000;
const ELSEWHERE = "This link names a drawing that is kept in another browser. Ask for it as a file.";

const embedded = new URLSearchParams(location.search).get("embed") === "1";
/** @type {(Drawing & {id: string})[]} */
const shelved = [];

/**
 * Escape a value, leaving the punctuation of RLE and rules readable.
 * @param {string} text
 */
const escaped = (text) =>
  encodeURIComponent(text).replace(/%(24|2C|2F|3A)/g, decodeURIComponent).replaceAll("%20", "+");

/**
 * A drawing as a query: the part of it that is on the shelf by id, and the rest in full.
 * @param {Drawing} drawing
 */
function queryOf(drawing) {
  const base = shelved.findLast((entry) => buildsOn(drawing, entry));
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
  shelved.push({ ...base, id });
  return { rle: base.rle, edit: [...base.edit, ...query.getAll("edit")] };
}

/** @type {Drawing | undefined} */
let lastTried;

/**
 * Put a drawing on the shelf if an address cannot hold it.
 * @param {Drawing} drawing
 */
export async function shelve(drawing) {
  const isTried = lastTried && buildsOn(drawing, lastTried) && buildsOn(lastTried, drawing);
  const query = isTried ? "" : queryOf(drawing);
  if (query.length <= LONGEST_DRAWING) return;
  lastTried = drawing;
  try {
    shelved.push({ ...drawing, id: await store(query) });
    writeAddress(true);
  } catch {
    byId("unkept").hidden = false;
  }
}

function searchNow() {
  const { rule, gen } = now.board;
  const view = [camera.x.toFixed(2), camera.y.toFixed(2), camera.scale.toPrecision(4)].map(Number);
  const parts = [
    queryOf(now.board),
    rule && `rule=${escaped(rule)}`,
    gen && `gen=${gen}`,
    !camera.following && `view=${view}`,
    embedded && "embed=1",
  ];
  return `?${parts.filter(Boolean).join("&")}`;
}

/** The state that the address stands for, in our spelling: one typed by hand is left as it is. */
let written = "";
/** And its real spelling. */
let onShow = "";
let isReading = true;
let isNewEntry = false;
let isChange = false;

function writeAddress(isUrgent = isChange) {
  const search = isReading ? written : searchNow();
  if (search === written) return;
  if (search.length <= LONGEST_ADDRESS) {
    (isNewEntry ? pushAddress : replaceAddress)(location.pathname + search);
    // Reading the address writes it now. A step can wait a moment; a brush stroke must not.
    if (isUrgent) currentAddress();
    byId("kept-note").hidden = !search.startsWith("?kept=");
    written = onShow = search;
    isNewEntry = isChange = false;
  }
  shelve(now.board);
}

/**
 * @param {Board} board what the address says, apart from what is on the shelf
 * @param {(board: Board) => void} adopt
 */
async function readAddress(board, adopt) {
  const query = new URLSearchParams((onShow = location.search));
  const drawing = query.has("kept") ? await drawingOf(query).catch(() => null) : board;
  isReading = camera.following = true;
  adopt(drawing ? { ...board, ...drawing } : { rle: "", rule: "", edit: [], gen: 0 });
  const [x, y, scale] = (query.get("view") ?? "").split(",").map(Number);
  if (Number.isFinite(x + y) && scale > 0) lookAt(x, y, scale);
  if (!drawing) say(ELSEWHERE);
  byId("kept-note").hidden = !query.has("kept");
  written = searchNow();
  isReading = isNewEntry = isChange = false;
}

const opening = { search: location.search, board: now.board };

/** @param {Board} board */
const retrace = (board) => change(board, true);

function travel() {
  // The skip link makes an entry in the history too, but it is the same board.
  if (location.search === onShow) return;
  const query = new URLSearchParams(location.search);
  const gen = Number(query.get("gen"));
  setPlaying(false);
  if (location.search === opening.search) return readAddress(opening.board, retrace);
  // Only the server can make sense of an address that was not written here.
  if (!(query.has("rle") || query.has("kept")) || Number.isNaN(gen)) return location.reload();
  const board = { rle: query.get("rle") ?? "", rule: query.get("rule") ?? "", gen };
  readAddress({ ...board, edit: query.getAll("edit") }, retrace);
}

/** Show what the address holds, and from then on keep it up to date. */
export async function followAddress() {
  await readAddress(now.board, setBoard);
  // A run of brush strokes is one entry in the browser's history, or they would crowd out the rest.
  let wasStroke = false;
  when(["change"], () => {
    isChange = true;
    isNewEntry ||= !(now.stroke && wasStroke);
    wasStroke = !!now.stroke;
  });
  when(["board", "view"], () => writeAddress());
  addEventListener("popstate", travel);
  document.getElementById("share-links")?.before(byId("kept-note"));
}
