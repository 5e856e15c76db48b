"""The small square boards that a student taps, and how an address spells them.

A board is spelt as RLE with no header, counts or `!`, such as `bo$bbo$ooo`. The page's script can
write that in one line, and the sandbox can open it.
"""

import re
from dataclasses import dataclass

from ..errors import LifeError

Place = tuple[int, int]  # row, column
Shape = frozenset[Place]


def shape_of(text: str) -> Shape:
    rows = enumerate(text.split("$"))
    return frozenset((r, c) for r, row in rows for c, cell in enumerate(row) if cell == "o")


@dataclass(frozen=True)
class Board:
    side: int
    start: str = ""

    def read(self, text: str) -> Shape:
        row = f"[bo]{{0,{self.side}}}"
        if not re.fullmatch(rf"{row}(\${row}){{0,{self.side - 1}}}", text):
            raise LifeError(
                f"The link does not hold a {self.side} by {self.side} board here, "
                "so this one has started again."
            )
        return shape_of(text)
