// The Life sandbox. Each module wires up its own part of the page; state.js joins them.
import "./explore.js";
import "./graph.js";
import "./keyboard.js";
import "./picture.js";
import "./pointer.js";
import "./rules.js";
import "./teach.js";
import "./transport.js";
import { startProjector } from "./film.js";
import { followAddress } from "./link.js";

await followAddress();
startProjector();
