"""The tic-tac-toe game tree, opened a level at a time."""

from functools import cache

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from webapp.lessons.tictactoe.algorithm import play
from webapp.lessons.tictactoe.game import Position, read_moves, sign, spell_moves
from webapp.lessons.tictactoe.minimax import alpha_beta, minimax, score
from webapp.tracing.calls import count_calls
from webapp.tracing.listing import listing_of
from webapp.views.markup import address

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
    try:
        moves, opened = (read_moves(request.args.get(name, "")) for name in ("moves", "open"))
    except ValueError as error:
        abort(422, str(error))
    if play(moves + opened)[2] == "refused":
        # The game's own page says which move is wrong, and why.
        return redirect(address("/tictactoe", {"moves": spell_moves(moves + opened)}))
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
