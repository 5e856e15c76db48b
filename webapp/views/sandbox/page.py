"""The sandbox page. It does not wait for the engine, so that a first start shows it at once."""

from contextlib import suppress
from functools import cache

from flask import render_template, request
from pydantic import ValidationError

from webapp.life import loader
from webapp.life.budget import OverBudgetError
from webapp.life.errors import LifeError
from webapp.life.formats import read_pattern
from webapp.life.library import LIBRARY, Classic
from webapp.life.limits import MAX_FILE_BYTES
from webapp.life.rules import PRESETS
from webapp.life.sandbox import jobs
from webapp.life.sandbox.board import MAX_GRID, Board

from .inputs import board_in_address
from .routing import blueprint, reasons


@blueprint.get("/life")
def page() -> tuple[str, int]:
    try:
        loader.require(0)
    except loader.EngineUnavailableError as error:
        return render_template("sandbox/unavailable.html", reason=error), 200
    except loader.EngineCompilingError:
        pass
    board, errors = _usable_board()
    html = render_template(
        "sandbox/page.html",
        board=board.model_dump_json(),
        errors=errors,
        typed=request.args if errors else {},
        largest_grid=MAX_GRID,
        largest_file=MAX_FILE_BYTES,
        presets=PRESETS,
        library=_library(),
    )
    return html, 422 if errors else 200


def _usable_board() -> tuple[Board, dict[str, str]]:
    """As much of the address's board as is valid, and what is wrong with the rest."""
    errors = {}
    try:
        board = board_in_address()
    except ValidationError as error:
        errors = reasons(error)
        board = board_in_address(without=errors)
    try:
        # If there is no time to check the pattern now, the request for its frames will.
        with suppress(jobs.BusyError, OverBudgetError):
            jobs.run(lambda budget: read_pattern(board.text, board.chosen_rule, budget))
    except LifeError as error:
        return Board(rle=""), errors | reasons(error)
    return board, errors


@cache
def _library() -> list[Classic]:
    """What moves comes first."""
    kinds = ["spaceship", "oscillator", "gun", "methuselah", "still life"]
    return sorted(LIBRARY, key=lambda classic: kinds.index(classic.kind))
