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
  const query = queryOf(drawing);
  const isTried = lastTried && buildsOn(drawing, lastTried) && buildsOn(lastTried, drawing);
  if (query.length <= LONGEST_DRAWING || isTried) return;
  lastTried = drawing;
  try {
    shelved.push({ ...drawing, id: await store(query) });
    if (buildsOn(now.board, drawing)) writeAddress(true);
  } catch {
    byId("unkept").hidden = false;
  }
}

let isNewEntry = false;
let writtenEdits = 0;
let isReading = true;
let search = "";

function writeAddress(urgent = false) {
  if (isReading) return;
  const { rule, gen, edit } = now.board;
  const view = [camera.x.toFixed(2), camera.y.toFixed(2), camera.scale.toPrecision(4)].map(Number);
  const parts = [
    queryOf(now.board),
    rule && `rule=${escaped(rule)}`,
    gen && `gen=${gen}`,
    !camera.following && `view=${view}`,
    embedded && "embed=1",
  ];
  const address = `${location.pathname}?${parts.filter(Boolean).join("&")}`;
  byId("kept-note").hidden = !address.includes("?kept=");
  if (address.length <= LONGEST_ADDRESS) {
    (isNewEntry ? pushAddress : replaceAddress)(address);
    // Reading the address writes it now. A step can wait a moment; a brush stroke must not.
    if (urgent || edit.length !== writtenEdits) currentAddress();
    search = new URL(address, location.href).search;
    isNewEntry = false;
    writtenEdits = edit.length;
  }
  shelve(now.board);
}

/**
 * @param {Board} fromServer what the address says, if the shelf plays no part
 * @param {(board: Board) => void} adopt
 */
async function readAddress(fromServer, adopt) {
  const query = new URLSearchParams((search = location.search));
  let board = fromServer;
  let isLost = false;
  try {
    if (query.has("kept")) board = { ...board, ...(await drawingOf(query)) };
  } catch {
    board = { rle: "", rule: "", edit: [], gen: 0 };
    isLost = true;
  }
  isReading = camera.following = true;
  adopt(board);
  const [x, y, scale] = (query.get("view") ?? "").split(",").map(Number);
  if (Number.isFinite(x + y) && scale > 0) lookAt(x, y, scale);
  isReading = isNewEntry = false;
  if (isLost) say(byId("message").dataset.lost ?? "");
}

/** Show what the address holds, and from then on keep it up to date. */
export async function followAddress() {
  await readAddress(now.board, setBoard);
  // A run of brush strokes is one entry in the browser's history, or they would crowd out the rest.
  let wasStroke = false;
  when(["change"], () => {
    isNewEntry ||= !(now.stroke && wasStroke);
    wasStroke = !!now.stroke;
  });
  when(["board", "view"], () => writeAddress());
  addEventListener("popstate", () => {
    const query = new URLSearchParams(location.search);
    const gen = Number(query.get("gen"));
    if (location.search === search) return;
    // Only the server can make sense of an address that was not written here.
    if (!(query.has("rle") || query.has("kept")) || Number.isNaN(gen)) return location.reload();
    setPlaying(false);
    const board = { rle: query.get("rle") ?? "", rule: query.get("rule") ?? "", gen };
    readAddress({ ...board, edit: query.getAll("edit") }, (board) => change(board, true));
  });
  document.getElementById("share-links")?.before(byId("kept-note"));
}
