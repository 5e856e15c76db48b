"""Edits as an address spells them.

`12 live 3,4 3,5` lists the cells painted at generation 12. `12 live 3,4 2o$bo!` gives them as RLE
whose top-left is at 3,4, which is far shorter for a stamped pattern.
"""

import re
from collections.abc import Iterable
from itertools import groupby

import numpy as np

from ..budget import Budget
from ..errors import LifeError, quoted
from ..formats import read_pattern, rle_body
from ..limits import MAX_COORDINATE, MAX_FILE_BYTES, MAX_FILE_SIZE
from ..pattern import Cells, Pattern, as_cells, bounds_of

Cell = tuple[int, int]

MAX_EDITS = 20_000

_CELL = r" -?\d{1,16},-?\d{1,16}"
_RLE = r" (?:\d{0,9}+[b$]|\d{0,3}+o){1,4000}+!"
_EDIT = re.compile(rf"\d{{1,16}} (?:live|dead)(?:{_CELL}{_RLE}|(?:{_CELL})++)", re.ASCII)


def checked(edits: list[str]) -> list[str]:
    """The edits, oldest first."""
    if len(edits) > MAX_EDITS or sum(map(len, edits)) > MAX_FILE_BYTES:
        raise LifeError(
            f"A board holds at most {MAX_EDITS:,} brush strokes and {MAX_FILE_SIZE} "
            "of them. Undo, save the board as a file, and open that to carry on."
        )
    for edit in edits:
        if not _EDIT.fullmatch(edit):
            raise LifeError(f"{quoted(edit)} is not an edit such as '12 live 3,4 3,5'.")
    return sorted(edits, key=edited_at)


def edited_at(edit: str) -> int:
    return int(edit[: edit.index(" ")])


def cells_in(text: str) -> Cells:
    """Read cells written as `3,4 3,5`."""
    if text and not re.fullmatch(f"(?:{_CELL})++", f" {text}", re.ASCII):
        raise LifeError(f"{quoted(text)} is not a list of cells such as 3,4 3,5.")
    return as_cells(np.array(text.replace(",", " ").split(), np.int64))


def as_set(cells: Cells) -> set[Cell]:
    return {(x, y) for x, y in cells.tolist()}


def read_edit(edit: str, budget: Budget) -> tuple[bool, Cells]:
    """Whether the edit brings cells to life, and which cells."""
    budget.check(len(edit))
    _, state, cells = edit.split(" ", 2)
    if not cells.endswith("!"):
        return state == "live", cells_in(cells)
    corner, rle = cells.split(" ")
    return state == "live", read_pattern(rle, None, budget).cells + cells_in(corner)


def merged(edits: Iterable[str], budget: Budget) -> list[str]:
    """Edits with the same effect: at most one `live` and one `dead` a generation."""
    result = []
    for gen, group in groupby(edits, edited_at):
        painted: dict[Cell, bool] = {}
        for edit in group:
            is_live, cells = read_edit(edit, budget)
            budget.check(10 * len(cells))
            painted |= dict.fromkeys(as_set(cells), is_live)
        for state in ("live", "dead"):
            if chosen := [cell for cell in painted if painted[cell] == (state == "live")]:
                result.append(_shortest(f"{gen} {state}", as_cells(chosen), budget))
    return result


def _shortest(prefix: str, cells: Cells, budget: Budget) -> str:
    listed = " ".join([prefix, *(f"{x},{y}" for x, y in sorted(cells.tolist()))])
    if abs(cells).max() > MAX_COORDINATE:
        return listed
    box = bounds_of(cells)
    packed = f"{prefix} {box.left},{box.top} {rle_body(Pattern(cells).cells, budget)}"
    return packed if len(packed) < len(listed) and _EDIT.fullmatch(packed) else listed
