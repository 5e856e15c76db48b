// The Learn drawer: Predict, and the links that take the board to a lesson or a worksheet.
import { byId } from "../../dom.js";
import { copyBoard, markGuess, setPredicting } from "../model/predict.js";
import { state, when } from "../model/state.js";
import { discard, onReply, send } from "./requests.js";
import { closeSheet } from "./sheet.js";

const predict = byId("predict", HTMLInputElement);

predict.addEventListener("change", () => {
  setPredicting(predict.checked);
  closeSheet();
});
byId("copy-board").addEventListener("click", copyBoard);
byId("check").addEventListener("click", () => send("check", { guess: [...(state.guess?.cells ?? [])].join(" ") }));
onReply("check", markGuess);
byId("predict-done").addEventListener("click", () => {
  setPredicting(false);
  byId("board").focus();
});
when(["guess"], () => {
  predict.checked = !!state.guess;
  discard("check", "marking");
});

const drawer = byId("learn", HTMLDetailsElement);
const refreshLinks = () => drawer.open && !state.playing && state.shown?.board === state.board && send("carry");
when(["frame", "play"], refreshLinks);
drawer.addEventListener("toggle", refreshLinks);
// A link's own address may be a generation behind, so a click asks for it again.
onReply("carry", ({ href }) => href && location.assign(href));
