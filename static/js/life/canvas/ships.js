// An arrow at the edge of the screen for the spaceships that have flown off it in each direction.
import { byId } from "../../dom.js";
import { camera, screenX, screenY } from "../model/camera.js";
import { context, setColour } from "./drawing.js";

/** @import { Frame } from "../model/frame.js" */

const INSET_PX = 16;
// The buttons lie along the top.
const TOP_PX = 58;
const LABEL_PX = [200, 22]; // room for two that face each other

/** @param {Frame} frame */
export function drawShipMarks({ ships }) {
  if (!ships.length) return;
  const size = [camera.width, camera.height];
  const note = byId("story"); // on a phone it can run to several lines
  const least = [INSET_PX, Math.max(TOP_PX, note.offsetTop + note.offsetHeight + INSET_PX)];
  /** @type {Map<string, {count: number, distance: number, place: number[], move: number[]}>} */
  const marks = new Map();
  for (const [x, y, ...move] of ships) {
    const place = [screenX(x + 1.5), screenY(y + 1.5)];
    /** How far it has come since it crossed the screen's edge on each axis. */
    const beyond = place.map((px, axis) => (move[axis] ? (px - (move[axis] > 0 ? size[axis] : 0)) / move[axis] : 0));
    const distance = Math.max(...beyond);
    if (distance <= 0) continue;
    const known = marks.get(`${move}`);
    const exit = place.map((px, axis) => Math.max(least[axis], Math.min(px - distance * move[axis], size[axis] - INSET_PX)));
    const nearest = known && known.distance < distance ? known : { distance, place: exit, move };
    marks.set(`${move}`, { ...nearest, count: (known?.count ?? 0) + 1 });
  }
  context.font = "600 0.8rem Inter, system-ui, sans-serif";
  context.textBaseline = "middle";
  /** @type {number[][]} */
  const taken = [];
  for (const { count, place, move: [across, down] } of marks.values()) {
    const inward = place[1] > camera.height / 2 ? -1 : 1;
    while (taken.some((other) => LABEL_PX.every((px, axis) => Math.abs(other[axis] - place[axis]) < px))) place[1] += inward;
    taken.push(place);
    const [x, y] = place;
    const kind = across && down ? "glider" : "spaceship";
    const label = count > 1 ? `${count} ${kind}s` : kind;
    const side = x > camera.width / 2 ? -1 : 1;
    context.textAlign = side < 0 ? "right" : "left";
    setColour("card", 1, 4);
    context.strokeText(label, x + 14 * side, y);
    setColour("result");
    context.fillText(label, x + 14 * side, y);
    context.save();
    context.translate(x, y);
    context.rotate(Math.atan2(down, across));
    context.fill(new Path2D("M10 0L-7 7L-3 0L-7 -7z"));
    context.restore();
  }
}
