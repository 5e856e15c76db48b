"""A diff as people know it: each piece of text kept, removed or added."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from webapp.figures.figure import Figure
from webapp.figures.svg import ADVANCE, Box, glyph, rect, tag, text, width_of
from webapp.tracing.lazy import lazy
from webapp.tracing.replay import Place

LETTER, ROW = 15 * ADVANCE, 22
KINDS = {" ": "kept", "-": "removed", "+": "added"}
HIDDEN = regex.compile(r" (?= *+$)|[^\S ]|[\p{Cc}\ufeff\u200b]")


def shown(piece: str) -> str:
    """Two lines that differ only in their blanks must not look the same."""
    return HIDDEN.sub(lambda blank: glyph(blank[0]), piece)


def wrapped(piece: str, columns: int) -> list[str]:
    if piece.isascii():
        return [piece[start : start + columns] for start in range(0, len(piece) or 1, columns)]
    rows, used = [""], 0
    for character in regex.findall(r"\X", piece):
        if (used := used + width_of(character)) > columns:
            rows, used = [*rows, ""], width_of(character)
        rows[-1] += character
    return rows


@dataclass(kw_only=True)
class Edits(Figure):
    """A place is (index,). Those before `first` keep their room, but are not drawn."""

    edits: Sequence[tuple[str, str]]
    first: int = 0
    columns: int = 72
    is_flowing: bool = False  # several pieces to a row, as words are

    least_scale = 0.8

    @lazy
    def rows(self) -> list[list[str]]:
        return [wrapped(shown(piece), self.columns) for _, piece in self.edits]

    @lazy
    def boxes(self) -> list[Box]:
        widths = [max(map(width_of, rows)) for rows in self.rows]
        boxes: list[Box] = []
        x = y = 0.0
        if not self.is_flowing:
            widths = [max([12, *widths]) + 1] * len(widths)
        for (sign, _), rows, width in zip(self.edits, self.rows, widths, strict=True):
            wide = round((width + (sign != " " or not self.is_flowing)) * LETTER) + 10
            if boxes and (not self.is_flowing or x + wide > self.columns * LETTER):
                x, y = 0, max(box.y + box.height for box in boxes[-self.columns :])
            boxes.append(Box(x, y, wide, ROW * len(rows)))
            x += wide
        return boxes

    @property
    def size(self) -> tuple[float, float]:
        right = max((box.x + box.width for box in self.boxes), default=LETTER)
        return right, max((box.y + box.height for box in self.boxes), default=ROW)

    @property
    def description(self) -> str:
        signs = [sign for sign, _ in self.edits[self.first :]]
        return f"A diff. {', '.join(f'{signs.count(s)} {kind}' for s, kind in KINDS.items())}."

    def box(self, place: Place) -> Box:
        return self.boxes[place[0]]

    def draw(self) -> str:
        parts = []
        for index in range(self.first, len(self.edits)):
            sign, box = self.edits[index][0], self.boxes[index]
            gutter = sign.strip() if self.is_flowing else f"{sign} "
            body = rect(box, data_name=KINDS[sign])
            for number, row in enumerate(self.rows[index]):
                words = (" " * len(gutter) if number else gutter) + row
                body += text(box.x + 5, box.y + ROW * (number + 0.5), words.replace(" ", "\xa0"))
            parts.append(tag("g", f"edit {KINDS[sign]}", body))
        return "".join(parts) + self.draw_marks()
