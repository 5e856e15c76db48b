"""The tic-tac-toe game tree, opened a level at a time."""

from functools import cache

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from webapp.algorithms.minimax import alpha_beta, minimax, score
from webapp.algorithms.tictactoe import play
from webapp.lessons.game import Position, sign
from webapp.lessons.tictactoe import read_moves
from webapp.tracing.calls import count_calls
from webapp.tracing.listing import listing_of
from webapp.views.show import address

blueprint = Blueprint("game_tree", __name__)


@cache
def visits(position: Position) -> dict[str, int]:
    plain = count_calls(minimax, *position.sides)
    return {
        "Plain minimax": plain.total,
        "Alpha-beta": count_calls(alpha_beta, *position.sides, -1, 1).total,
        "Memoisation": plain.distinct,
    }


@blueprint.get("/tictactoe/tree")
def page() -> ResponseReturnValue:
    """`moves` reaches the root, and `open` is the line that has been opened below it."""
    typed = [request.args.get(name, "") for name in ("moves", "open")]
    try:
        moves, opened = map(read_moves, typed)
        is_legal = play(moves + opened)[2] != "refused"
    except ValueError:
        is_legal = False
    if not is_legal:
        # The game's own page says which move is wrong, and why.
        return redirect(address("/tictactoe", {"moves": ",".join(filter(None, typed))}))
    levels = [Position.after(moves + opened[:depth]) for depth in range(len(opened) + 1)]
    return render_template(
        "game_tree.html",
        moves=moves,
        opened=opened,
        levels=levels,
        value=sign(score(*levels[0].sides)),
        visits=visits(levels[0]),
        listing=listing_of((minimax, alpha_beta)),
    )
