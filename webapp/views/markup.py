"""Template filters, for markup that would be slow or unreadable in Jinja."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby
from unicodedata import category

from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from webapp.tracing.listing import Listing
from webapp.tracing.recorder import Place

Cell = int | str | None
UNCOLOURED = re.compile(r'<span class="[npow]">(.*?)</span>')
BLANKS = {" ": "␣", "\t": "⇥", "\n": "↵", "\r\n": "↵"}
SIZES = (4, 5, 6, 7, 8, 10, 12, 15, 18, 22, 27, 33)


def visible(characters: Iterable[object]) -> str:
    """Spaces count in a string, so they must be seen."""
    return "".join(map(glyph, map(str, characters)))


@lru_cache(maxsize=1024)
def glyph(character: str) -> str:
    is_blank = all(category(point) in ("Cc", "Cf", "Zs", "Zl", "Zp") for point in character)
    return BLANKS.get(character, "▯") if is_blank and character else character


@cache
def coloured(listing: Listing) -> list[Markup]:
    html = highlight(listing.source, PythonLexer(), HtmlFormatter(nowrap=True))
    html = UNCOLOURED.sub(r"\1", html)
    return [Markup(line) for line in html.splitlines()]


@cache
def cell(value: Cell, classes: str = "") -> str:
    # End tags are optional in a table, and a large one has ten thousand cells.
    if value is None:
        return f'<td class="{classes}">' if classes else "<td>"
    return f'<td class="v{escape(value)} {classes}">{escape(value)}'


def cells(rows: list[list[Cell]], marks: dict[Place, str], asked: Place, ask: str) -> list[Markup]:
    """Each row's <td>s. The one being `asked` about holds `ask`, if that is given."""
    html = [list(map(cell, row)) for row in rows]
    for (row, col), classes in marks.items():
        if row >= 0 and col >= 0:
            html[row][col] = cell(rows[row][col], classes)
    if asked:
        row, col = asked
        html[row][col] = cell(rows[row][col], "asked") + str(ask)
    return [Markup("".join(row)) for row in html]


def size_class(count: int) -> int:
    """The policy allows no inline style, so CSS learns a table's size from one of a few classes."""
    return next((size for size in SIZES if size >= count), SIZES[-1])


def squares(places: list[Place]) -> str:
    """An SVG path with a unit square at each (row, column)."""
    return "".join(f"M{col} {row}h1v1h-1z" for row, col in places)


def spans(characters: list[str], lit: set[int]) -> list[tuple[bool, str]]:
    """A string cut into its lit and unlit stretches."""
    stretches = groupby(enumerate(characters), lambda entry: entry[0] in lit)
    return [(is_lit, visible(char for _, char in group)) for is_lit, group in stretches]


def bits(number: int) -> str:
    return f"{number:09b}"


FILTERS = {
    f.__name__: f for f in (visible, glyph, coloured, cells, size_class, squares, spans, bits)
}
