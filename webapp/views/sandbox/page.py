"""The sandbox page. It is served without the engine, so that a first start shows it at once."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from flask import current_app, render_template, request
from pydantic import ValidationError

from webapp.life.errors import LifeError
from webapp.life.library import LIBRARY, Classic
from webapp.life.rules import PRESETS
from webapp.life.sandbox.board import MAX_GRID, Board, Cell

from .refusals import reasons

# What the page's script may ask for; each is a view in actions.py.
ACTIONS = "frames read write soup amend identify census fate check carry".split()  # noqa: SIM905

# RLE as the sandbox and the lessons write it, which needs no engine to vouch for it.
_PLAIN_RLE = re.compile(
    r"(#CXRLE Pos=-?\d{1,9},-?\d{1,9} Gen=\d{1,9}\n)?(x = \d{1,4}, y = \d{1,4}\n)?"
    r"(?=[\db$]*+o)(([1-9]\d?)?[bo$]){1,9999}!",
    re.ASCII,
)


def board_in_request(without: Collection[str] = ()) -> Board:
    fields: dict[str, Any] = {**request.values.to_dict(), "edit": request.values.getlist("edit")}
    return Board.model_validate({name: fields[name] for name in fields.keys() - without})


def page() -> tuple[str, int]:
    errors = {}
    try:
        board = board_in_request()
    except ValidationError as error:
        errors = reasons(error)
        board = board_in_request(without=errors)
    try:
        _check_pattern(board)
    except LifeError as error:
        board, errors = Board(rle=""), errors | reasons(error)
    html = render_template(
        "sandbox/page.html",
        board=board.model_dump_json(),
        errors=errors,
        typed=request.args if errors else {},
        actions=ACTIONS,
        largest_grid=MAX_GRID,
        presets=PRESETS,
        library=_THUMBNAILS,
        modules=_modules(),
    )
    return html, 422 if errors else 200


def _check_pattern(board: Board) -> None:
    is_vouched_for = ":" not in board.rule and _PLAIN_RLE.fullmatch(board.rle)
    if board.rle and not is_vouched_for:
        from webapp.life.formats import read_pattern

        read_pattern(board.text, board.chosen_rule)


def _modules() -> list[str]:
    """Every script, for the browser to fetch at once and not import by import over slow wifi."""
    return sorted(path.name for path in Path(current_app.root_path, "static/js/life").glob("*.js"))


@dataclass(frozen=True)
class Thumbnail:
    classic: Classic
    cells: list[Cell]  # around the middle, where a stamp is held
    width: int
    height: int


def _thumbnail(classic: Classic) -> Thumbnail:
    """The library's RLE is of the plainest kind, and the real reader would load the engine."""
    spelt_out = re.sub(r"(\d+)(.)", lambda run: run[2] * int(run[1]), classic.rle.rstrip("!"))
    rows = spelt_out.split("$")
    width, height = max(map(len, rows)), len(rows)
    cells = [
        (x, y)
        for y, row in enumerate(rows, -(height // 2))
        for x, letter in enumerate(row, -(width // 2))
        if letter == "o"
    ]
    return Thumbnail(classic, cells, width, height)


_THUMBNAILS = [_thumbnail(classic) for classic in LIBRARY]
