// What the sandbox adds to Share: notes on its link, and a choice of this generation or the start.
import { currentAddress } from "../../address.js";
import { byId } from "../../dom.js";
import { drawnAt } from "../model/board.js";
import { state } from "../model/state.js";

document.getElementById("share-links")?.before(byId("link-notes"));

document.getElementById("share")?.addEventListener("click", () => {
  const [address, start] = [currentAddress(), drawnAt(state.board)];
  byId("share-moment").hidden = start === state.board.gen;
  Object.assign(byId("share-now"), { value: address, checked: true });
  byId("share-start", HTMLInputElement).value = address.replace(/(?<=[?&])gen=[^&]*/, `gen=${start}`).replace("&gen=0", "");
});
