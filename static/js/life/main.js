// The Life sandbox. model/ holds the state and is the only code that changes it. canvas/ and
// panels/ show the state, and turn what the user does into calls on the model.
import "./canvas/keyboard.js";
import "./canvas/pointer.js";
import "./canvas/render.js";
import "./panels/explore.js";
import "./panels/files.js";
import "./panels/learn.js";
import "./panels/library.js";
import "./panels/rules.js";
import "./panels/selection.js";
import "./panels/share.js";
import "./panels/status.js";
import "./panels/transport.js";
import { byId } from "../dom.js";
import { startFetching } from "./model/frame-buffer.js";
import { followAddress } from "./model/link.js";

const { board = "", largestGrid } = byId("life").dataset;
await followAddress(JSON.parse(board));
startFetching(Number(largestGrid));
