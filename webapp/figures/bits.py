"""Numbers written in binary, one above another, and a board with a square for each bit."""

from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.figures.figure import Figure
from webapp.figures.svg import Box, rect, tag, text
from webapp.tracing.replay import Place

SQUARES = 9
LABEL, DIGIT, NOTE, ROW = 124, 20, 108, 27
SQUARE = 96


class BitRow(NamedTuple):
    label: str
    number: int
    note: str = ""
    width: int = SQUARES
    is_mask: bool = False
    name: str = ""  # by which a phrase lights it


def binary(number: int, width: int = SQUARES) -> str:
    return f"{number:0{width}b}"


def squares_of(number: int) -> list[int]:
    return [square for square in range(SQUARES) if number >> square & 1]


@dataclass(kw_only=True)
class Bits(Figure):
    """A place is (row,) or (row, bit). Pointing at a bit or a mask lights its squares."""

    rows: list[BitRow]
    masks_heading: tuple[str, str, str] = ("", "", "")

    least_scale = 0.75

    @property
    def size(self) -> tuple[float, float]:
        last = self.box((len(self.rows) - 1,))
        return last.width, last.y + ROW

    @property
    def description(self) -> str:
        return " ".join(f"{row.label}: {binary(row.number, row.width)}." for row in self.rows)

    def box(self, place: Place) -> Box:
        row = self.rows[place[0]]
        top = (place[0] + 1 + 1.2 * row.is_mask) * ROW
        if len(place) == 1:
            return Box(0, top, LABEL + SQUARES * DIGIT + NOTE, ROW)
        pitch = DIGIT * SQUARES / row.width
        return Box(LABEL + (row.width - 1 - place[1]) * pitch, top, pitch, ROW)

    def draw(self) -> str:
        def line(y: float, label: str, note: str, kind: str) -> str:
            right = LABEL + SQUARES * DIGIT + 10
            return text(6, y, label, f"start {kind}") + text(right, y, note, f"start {kind}")

        heads = [text(self.box((0, n)).centre[0], ROW / 2, n, "note") for n in range(SQUARES)]
        parts = [self.draw_marks(), line(ROW / 2, "square", "", "note"), *heads]
        for index, row in enumerate(self.rows):
            whole = self.box((index,))
            y, body = whole.centre[1], ""
            if row.is_mask and not self.rows[index - 1].is_mask:
                label, middle, note = self.masks_heading
                parts.append(line(y - ROW, label, note, "note"))
                parts.append(text(LABEL + SQUARES * DIGIT / 2, y - ROW, middle, "note"))
            for bit in reversed(range(row.width)):
                digit = row.number >> bit & 1
                kind = ("one" if digit else "zero") + " small" * (row.width > SQUARES)
                points = None if row.is_mask else f"square-{bit % SQUARES}"
                body += text(self.box((index, bit)).centre[0], y, digit, kind, data_points=points)
            points = " ".join(f"square-{square}" for square in squares_of(row.number))
            body = (
                rect(whole, "line", data_name=row.name or None)
                + line(y, row.label, row.note, "small")
                + body
            )
            parts.append(tag("g", "binary", body, data_points=points if row.is_mask else None))
        return "".join(parts)


@dataclass(kw_only=True)
class Squares(Figure):
    """A place is (square,)."""

    x: int
    o: int
    notes: dict[int, tuple[str, str]] = field(default_factory=dict)  # words, and their class

    @property
    def size(self) -> tuple[float, float]:
        return 3 * SQUARE, 3 * SQUARE

    @property
    def description(self) -> str:
        return (
            f"The board, row by row: {', '.join(self.owner(n) or 'free' for n in range(SQUARES))}."
        )

    def owner(self, square: int) -> str:
        return "X" * (self.x >> square & 1) + "O" * (self.o >> square & 1)

    def box(self, place: Place) -> Box:
        return Box(place[0] % 3 * SQUARE, place[0] // 3 * SQUARE, SQUARE, SQUARE).inset(2)

    def draw(self) -> str:
        boxes = [self.box((square,)) for square in range(SQUARES)]
        backs = [rect(box, "square", data_name=f"square-{n}") for n, box in enumerate(boxes)]
        words = []
        for square, box in enumerate(boxes):
            note, kind = self.notes.get(square, (self.owner(square), "owner"))
            words += [text(box.x + 13, box.y + 14, square, "note"), text(*box.centre, note, kind)]
        return "".join(backs) + self.draw_regions() + self.draw_marks() + "".join(words)
