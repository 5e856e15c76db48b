"""The tic-tac-toe game tree, opened a row at a time."""

from functools import cache

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from webapp.figures.game_tree import VALUES, Board, OpenedLine
from webapp.lessons.game_search.algorithm import alpha_beta, minimax
from webapp.lessons.tictactoe.game import (
    FEWEST_MOVES_TO_SEARCH,
    Position,
    read_moves,
    refusal_of,
    spell_moves,
)
from webapp.tracing.calls import count_calls
from webapp.tracing.listing import listing_of
from webapp.views.markup import address
from webapp.views.pictures import picture

blueprint = Blueprint("game_tree", __name__)


@cache
def visits(position: Position) -> dict[str, int]:
    plain = count_calls(minimax, *position)
    return {
        "Plain minimax": plain.total,
        "Alpha-beta": count_calls(alpha_beta, *position, -1, 1).total,
        "Memoisation": plain.distinct,
    }


def opened_tree(moves: list[int], opened: list[int]) -> tuple[OpenedLine, list[list[int]]]:
    """The figure, and the moves that lead from its top to each of its boards."""
    lines: list[list[int]] = [[]]
    for depth in range(len(opened) + 1):
        squares = Position.after(moves + opened[:depth]).scores()
        lines += [[*opened[:depth], square] for square in squares]
    tree = OpenedLine(nodes=[])
    for index, line in enumerate(lines):
        position, parent = Position.after(moves + line), lines.index(line[:-1]) if line else -1
        board = Board(parent, (), VALUES[position.value], x=position.x, o=position.o)
        board.newest, board.has_moves = 1 << line[-1] if line else 0, bool(position.scores())
        tree.nodes.append(board)
        if line == opened[: len(line)]:
            tree.marks[(index,)] = "written" if line == opened else "read"
    return tree, lines


def requested() -> tuple[list[int], list[int]]:
    """`moves` reaches the root, and `open` is the line that has been opened below it."""
    try:
        moves, opened = (read_moves(request.args.get(name, "")) for name in ("moves", "open"))
    except ValueError as error:
        abort(422, str(error))
    return moves, opened


@blueprint.get("/tictactoe/tree.<any(svg, png):ending>")
def figure(ending: str) -> ResponseReturnValue:
    moves, opened = requested()
    if refusal := refusal_of(moves + opened):
        abort(422, refusal)
    return picture(ending, [[opened_tree(moves, opened)[0]]], {})


@blueprint.get("/tictactoe/tree")
def page() -> ResponseReturnValue:
    moves, opened = requested()
    played = {"moves": spell_moves(moves + opened), "embed": request.args.get("embed")}
    if refusal_of(moves + opened):
        # The game's own page says which move is wrong, and why.
        return redirect(address("/tictactoe", played))
    tree, lines = opened_tree(moves, opened)
    return render_template(
        "game_tree.html",
        moves=moves,
        opened=opened,
        tree=tree,
        lines=lines,
        search=played if len(moves + opened) >= FEWEST_MOVES_TO_SEARCH else {},
        visits=visits(Position.after(moves)),
        listing=listing_of((minimax, alpha_beta)),
    )
