"""Template filters, for markup that would be slow or unreadable in Jinja."""

import html
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby, product
from unicodedata import category

from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from webapp.tracing.listing import Listing
from webapp.tracing.recorder import Place

Cell = int | str | None
Point = tuple[float, float]
Centres = dict[Place | None, Point]  # None is the spare variable
Placed = tuple[Place, str, Place | None, str]
UNCOLOURED = re.compile(r'<span class="[npow]">(.*?)</span>')
BLANKS = {" ": "␣", "\t": "⇥", "\n": "↵", "\r\n": "↵"}
SIZES = (4, 5, 6, 7, 8, 10, 12, 15, 18, 22, 27, 33, 45, 65, 101)


def visible(characters: Iterable[object]) -> str:
    """Spaces count in a string, so they must be seen."""
    return "".join(map(glyph, map(str, characters)))


@lru_cache(maxsize=1024)
def glyph(character: str) -> str:
    is_blank = all(category(point) in ("Cc", "Cf", "Zs", "Zl", "Zp") for point in character)
    return BLANKS.get(character, "▯") if is_blank and character else character


@cache
def coloured(listing: Listing) -> list[Markup]:
    code = highlight(listing.source, PythonLexer(), HtmlFormatter(nowrap=True))
    return [Markup(line) for line in UNCOLOURED.sub(r"\1", code).splitlines()]


@cache
def cell(value: Cell, classes: str = "") -> str:
    # End tags are optional in a table, and a large one has ten thousand cells.
    if value is None:
        return f'<td class="{classes}">' if classes else "<td>"
    return f'<td class="v{escape(value)} {classes}">{escape(value)}'


def cells(rows: list[list[Cell]], marks: dict[Place, str], asked: Place, ask: str) -> list[Markup]:
    """Each row's <td>s. The one being `asked` about holds `ask`, if that is given."""
    table = [list(map(cell, row)) for row in rows]
    for (row, col), classes in marks.items():
        if row >= 0 and col >= 0:
            table[row][col] = cell(rows[row][col], classes)
    if asked:
        row, col = asked
        table[row][col] = cell(rows[row][col], f"{marks.get(asked, '')} asked") + str(ask)
    return [Markup("".join(row)) for row in table]


def grid_centres(side: int, across: int, down: int) -> Centres:
    places = product(range(side), repeat=2)
    return {(row, col): ((col + 0.5) * across, (row + 0.5) * down) for row, col in places}


def placed_tiles(tiles: list[Placed], width: int, centres: Centres, method: str) -> Markup:
    """Tiles keep their ids from step to step, so a changed transform makes them slide."""
    return Markup(
        "".join(
            tile_start(method, home, state, centres[slot], width)
            + f"{html.escape(label)}</text></g>"
            for home, label, slot, state in tiles
        )
    )


@lru_cache(maxsize=2**15)
def tile_start(method: str, home: Place, state: str, centre: Point, width: int) -> str:
    name = "-".join(map(str, (method, *home)))
    return (
        f'<g id="{name}" class="tile {state}" transform="translate({centre[0]:g} {centre[1]:g})">'
        f'<rect x="{-width / 2:g}" y="-28" width="{width}" height="56" rx="8"/><text>'
    )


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


FOR_TEXT = visible, glyph, spans, bits, coloured
FOR_FIGURES = cells, size_class, squares, grid_centres, placed_tiles
FILTERS = {function.__name__: function for function in (*FOR_TEXT, *FOR_FIGURES)}
