// Commands are changes that the server works out: a file read, a soup mixed, a rule applied.
import { isSame } from "./board.js";
import { follow } from "./camera.js";
import { change } from "./history.js";
import { storeIfLong } from "./link.js";
import { rememberName } from "./server.js";
import { say, state, update } from "./state.js";

/**
 * Take the board that the server answers with. A refusal leaves the board as it was.
 * @param {() => Promise<any>} send asks about the current board
 */
export async function runCommand(send) {
  update({ pending: state.pending + 1 }, "play");
  try {
    let asked, reply, board;
    // If the user paints or steps meanwhile, an answer made from the old cells is out of date.
    do {
      asked = state.board;
      reply = await send();
      if (!reply.board) return reply;
      board = { ...reply.board, edit: [], gen: 0 };
      rememberName(board.rle, reply.board_name);
      await storeIfLong(board);
    } while (reply.keeps_cells && !isSame(asked, state.board));
    if (!reply.keeps_view) follow();
    change(board, !reply.keeps_view);
    say(reply.message ?? "");
    return reply;
  } finally {
    update({ pending: state.pending - 1 }, "play");
  }
}
