"""The answer that was expected beside the one that came, with their differences marked."""

from typing import Any

from webapp.figures.bits import Squares
from webapp.figures.figure import Figure, Mark
from webapp.figures.table import Table
from webapp.teaching.own_code.drawing import Label, board
from webapp.teaching.own_code.spelling import IN_CELL, shortened
from webapp.tracing.replay import Place

MAX_ROWS, MAX_COLUMNS = 20, 24


def rows_of(value: Any) -> list[list[Any]] | None:
    """None for what is better written than drawn."""
    if not (isinstance(value, list) and value):
        return None
    rows = value if all(isinstance(row, list) and row for row in value) else [value]
    if any(not isinstance(cell, int) for row in rows for cell in row):
        return None
    return rows if len(rows) <= MAX_ROWS and max(map(len, rows)) <= MAX_COLUMNS else None


def cells_of(rows: list[list[Any]] | None) -> dict[Place, Any]:
    return {(r, c): value for r, row in enumerate(rows or ()) for c, value in enumerate(row)}


def label(value: Any) -> Label:
    return value if type(value) is int and abs(value) < 10**6 else shortened(repr(value), IN_CELL)


def side_by_side(path: str, expected: Any, got: Any) -> list[Figure | str]:
    """Each as a figure or else as text."""
    both = [rows_of(expected), rows_of(got)]
    right, wrong = map(cells_of, both)
    differ = {at for at in right.keys() | wrong.keys() if right.get(at, ...) != wrong.get(at, ...)}
    found: list[Figure | str] = []
    kinds: tuple[Mark, Mark] = "result", "wrong"
    for value, rows, mark in zip((expected, got), both, kinds, strict=True):
        marks = {at: mark for at in cells_of(rows) if at in differ and all(both)}
        found.append(drawn(path, rows, marks) if rows else shortened(repr(value), 120))
    return found


def drawn(path: str, rows: list[list[Any]], marks: dict[Place, Mark]) -> Figure:
    labels = [[*map(label, row)] for row in rows]
    return board(labels, marks) if path.startswith("/life/") else Table(rows=labels, marks=marks)


def squares(bits: int) -> Figure:
    return Squares(x=bits, o=0, caption=f"bits = {bits}")
